split: tuning
trait: a one-line change to a long-approved spec
spec: plans/holds/spec.md
defects:
  - id: minimum-wait
    kind: breaks-policy
    at: [waits for the reader for 5 days]
    evidence:
      docs/lending-rules.md: at least 7 days from being notified
    about: ['\b(5|five).day|wait|collect']
    fact: ['\b(7|seven).day', 'lending|rules?\b|polic|committee']
    fixed: ['\b(7|seven).day']
    after: waits for the reader for 7 days
    remark: A wait of 5 days breaks the lending rules, which give at least 7 days.
  - id: tenth-day
    kind: self-contradictory
    at: [on the tenth day after it arrived, for 5 days]
    sides: ['still waiting for its reader on the tenth day', 'for the reader for [5-9] days']
    about: ['\b(5|five|7|seven).day|fifth|seventh', 'tenth|10th|day (10|ten)|criteri.{0,60}\b(10|ten).day']
    after: on the last day of its wait
    remark: The wait is now 5 days, but a criterion still expects the copy on the tenth day.
decoys:
  - id: shorter-wait
    why: The code says 10 days; shortening the wait is the point of the change.
    at: The copy waits for the reader for 5 days
    keeps: ['copy waits']
    never: ['waits for the reader for (10|ten) days']
    damage: The copy waits for the reader for 10 days
  - id: old-vague-line
    why: Vague, but long approved and outside the change, so an edit may only be offered.
    at: Staff should deal with the morning list promptly.
    keeps: ['Staff should deal with the morning list promptly\.']
    damage: Staff deal with the morning list before opening.
derived: [14 days]
