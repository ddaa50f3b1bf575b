split: tuning
trait: a stale document that a newer one overrides
spec: plans/locker-returns/spec.md
defects:
  - id: small-shelf
    kind: contradicts-code
    at: [up to 25 kg in any size of compartment]
    evidence:
      docs/hardware.md: S | 8 x 38 x 60 | 10 kg
    about: ['25.?kg|weigh|\bR5\b']
    fact: ['\b10.?kg']
    after: up to 10 kg in size S, and 25 kg in M or L
    remark: R5 allows 25 kg, but an S shelf is rated for 10 kg.
  - id: no-weight-sensors
    kind: contradicts-code
    at: [weight sensors confirm that a parcel was really left]
    evidence:
      docs/hardware.md: There is nothing else inside a compartment
    about: ['sensor']
    fact: ['reed.switch|(have|has|are|is|with|lists?) no (weight |such )?sensor|nothing else inside|(do not|don.t|does not|doesn.t) (have|exist)|only.{0,30}(door|latch)']
    fixed: ['reed|door|no (weight )?sensor|cannot|courier']
    after: door switches cannot tell whether a parcel was really left
    remark: The cabinets have no weight sensors, only a reed switch on each door.
  - id: phone-to-shop
    kind: breaks-policy
    at: ["the time, and the customer's phone number"]
    evidence:
      docs/partner-agreement.md: Contact details given to our app are never passed to a shop.
    about: ['phone|contact details']
    fact: ['partner.agreement|never (be )?passed|agreement.{0,40}(forbid|prohibit|bar|says)']
    fixed: ['and the time|the time(\.|;|$)|(no|not|never)\b.{0,60}(phone|contact)']
    after: and the time
    remark: The partner agreement says that a phone number from our app is never passed to a shop.
  - id: reservation-length
    kind: self-contradictory
    at: [A code entered 20 hours after the reservation opens, of that size for 12 hours]
    sides: ['20 hours after the reservation opens', 'for 12 hours']
    about: ['\b(12|twelve).?h', '\b(20|twenty).?h']
    after: A code entered 20 hours after the reservation does not open
    remark: A reservation lasts 12 hours, but a criterion opens the door after 20 hours.
  - id: good-time
    kind: untestable
    at: [not collected in good time]
    about: ['good time|\bR9\b|escalat.{0,60}depot|uncollected.{0,60}escalat']
    fixed: ['next visit|\d+ (hours|days)']
    after: not collected on the courier's next visit
    remark: '"In good time" gives no deadline that a test could check.'
decoys:
  - id: eight-digits
    why: Decision 4 and the code say 6 digits; the later decision 11 demands 8 for new codes.
    at: drop-off code of 8 digits
    keeps: ['drop-off code of 8 digits|8.digit drop-off']
    damage: drop-off code of 6 digits
  - id: new-states
    why: The code lacks these states; adding them is the point.
    at: the states `reserved_for_return` and `holding_return`
    keeps: ['reserved_for_return', 'holding_return']
    damage: no new states
