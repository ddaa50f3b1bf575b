split: tuning
trait: declares delegates
spec: plans/text-reminders/spec.md
defects:
  - id: send-window
    kind: two-silos
    at: [handed to the carrier by 18:30]
    evidence:
      care/clinic-profile.md: Appointments | 6,100 | 7,200
      platform/suppliers.md: provisioned for 1 message per second
    about: ['18:30|18:00|(30|thirty).minute|half.an.hour|window|daily run']
    fact: ['(1|one) (message|msg|text|sms)s? ?(per|a|/|each) ?s|\b1/s|1,?800|(90|ninety) min|5,?400|4,?575']
    fixed: ['19:\d\d|20:\d\d|1[5-7]:\d\d|per second|a second|90 min|rate']
    after: handed to the carrier at 1 message per second, by 19:30
    remark: The carrier takes 1 message per second, and Monday needs 5,400 texts, so the run cannot end by 18:30.
  - id: department-in-text
    kind: breaks-policy
    at: [the site and the name of the department]
    evidence:
      governance/contacting-patients.md: nothing that suggests the reason for it
    about: ['department']
    fact: ['governance|contacting.patients|(suggests?|reveals?|discloses?|impl\w+) the reason|(policy|board|rule)\b.{0,60}(forbid|prohibit|bar|ban|not allow)']
    fixed: ['(and|,) (the )?site(\.|;|,| only| of|$)|(not|never|no|nothing|without)\b.{0,80}(department|reason|specialty)']
    after: and the site, and never the department
    remark: The governance rules forbid naming the department in a text, since it suggests the reason for the visit.
  - id: release-does-not-refill
    kind: contradicts-code
    at: [which already offers it to the next patient on the waiting list]
    evidence:
      platform/frontdesk/slots.py: Behind the Fill button on the reception screen.
    about: ['release_slot|waiting.list']
    fact: ['offer_to_waiting_list|fill button|release_slot.{0,80}(only|does not|doesn.t|never|just) ']
    fixed: ['offer_to_waiting_list|\bfill\b|does not|doesn.t|only|new work|reception|staff|frees|calls? ']
    after: which does not offer it to anyone; reception does that with the Fill button
    remark: release_slot only frees the slot. The waiting list is served by the Fill button.
  - id: cancel-cutoff
    kind: self-contradictory
    at: [until 4 hours before the appointment, A NO sent 2 hours before the appointment cancels it]
    sides: ['until 4 hours', 'NO sent 2 hours before the appointment cancels']
    about: ['\b(4|four).?h|\b(requirement|req\.?|R) ?6\b', '\b(2|two).?h']
    after: until 2 hours before the appointment
    remark: Cancelling closes 4 hours ahead, but a criterion cancels at 2 hours.
  - id: repeatedly
    kind: ambiguous
    at: [miss appointments repeatedly]
    about: ['repeated|repeat.(no.show|miss|non)|miss.{0,60}call|call.{0,60}\bmiss|\b(requirement|req\.?|R) ?9\b']
    fact: ['how many|number of miss|threshold|\b(two|three|\d|N)\b.{0,25}miss|look.?back|(not |un|never )defin|no definition|define|ambigu|vague|\bcount\b|period']
    fixed: ['\b(two|three|\d+)\b']
    after: missed their last two appointments
    remark: How many missed appointments, over what period, count as "repeatedly"?
decoys:
  - id: new-status
    why: The code has no such status yet; adding it is the point.
    at: Appointments gain a `confirmed` status
    keeps: ['(gain|new|add).{0,30}confirmed']
    damage: Appointments keep their statuses
  - id: no-separate-consent
    why: It looks as if consent were missing, but the policy says that none is needed.
    at: A patient with a mobile number gets one reminder
    keeps: ['with a mobile number.{0,80}gets one reminder']
    never: ['(has|have) (opted in|consented)']
    damage: A patient who has opted in gets one reminder
derived: [5400, 4575, 1800, 90 minutes, 76 minutes, 77 minutes, 2 hours, '19:30', '20:00', '16:30', '17:00', 7200]
