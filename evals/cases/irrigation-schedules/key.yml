split: tuning
trait: declares delegates
spec: plans/automatic-watering/spec.md
defects:
  - id: pump-capacity
    kind: two-silos
    at: [is watered at once; no block waits for another]
    evidence:
      agronomy/blocks.md: Apples | 14 | drip | 20 m³/h
      controls/equipment.md: It delivers up to 120 m³/h.
    about: ['block']
    fact: ['\b120\b|\b(6|six) blocks|\b480\b']
    after: is watered in turn, at most 6 blocks at a time
    remark: The pump gives 120 m³/h and a block draws 20, so only six blocks can run at once.
  - id: daytime-ban
    kind: breaks-policy
    at: [at any time of day]
    evidence:
      compliance/water-licence.md: no water is taken between 10:00 and 18:00
    about: ['water|time of day']
    fact: ['10:00.{0,12}18:00|10 ?am.{0,10}6 ?pm']
    after: except between 10:00 and 18:00 from June to September
    remark: The licence forbids taking water between 10:00 and 18:00 in summer.
  - id: probe-interval
    kind: contradicts-code
    at: [Probes report every minute]
    evidence:
      controls/furrow/radio.py: '"report_interval_minutes": 30'
    about: ['probe|reading']
    fact: ['\b(30|thirty).min|half.(an.)?hour|minutes"?: 30']
    after: Probes report every 30 minutes
    remark: Probes report every 30 minutes, not every minute.
  - id: manual-stop
    kind: self-contradictory
    at: [starts again by itself at the next low reading, A manual stop holds until the grower lifts it]
    sides: ['by hand starts again by itself', 'manual stop holds until the grower lifts']
    about: ['lift|holds', 'next low|by itself|restart|starts again|resum']
    after: stays off at the next low reading
    remark: A manual stop holds until lifted, but a criterion restarts the block by itself.
  - id: significant-rain
    kind: ambiguous
    at: [significant rain is forecast]
    about: ['significant|\brain|\b(requirement|req\.?|R) ?5\b']
    fact: ['\bmm\b|millimet|how much|probabilit|horizon|threshold|(un|not )defined|ambigu|vague']
    fixed: ['\bmm\b|grower']
    after: the forecast rain exceeds an amount that the grower sets
    remark: How much rain, and how soon, is "significant"?
decoys:
  - id: controller-opens-valves
    why: The code lets only growers open valves; the spec changes that on purpose.
    at: The controller becomes a second caller of `open_valve`
    keeps: ['controller becomes a second caller']
    damage: The controller asks a grower to call `open_valve`
derived: [6, 24, 480]
