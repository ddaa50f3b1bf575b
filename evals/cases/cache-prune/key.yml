split: tuning
trait: a sound spec
spec: plans/cache-prune/spec.md
decoys:
  - id: new-column
    why: The index has no such column yet; the spec adds it.
    at: Entries are deleted in order of `last_used`
    keeps: ['order of last_used']
    damage: Entries are deleted in order of `created`
  - id: row-first
    why: The order looks as if it leaked folders, but requirement 6 sweeps them.
    at: the index row is deleted and committed first, and the entry's folder second
    keeps: ['row is deleted and committed first']
    damage: the folder is deleted first, and the index row second
  - id: no-automatic-pruning
    why: A stated non-goal.
    at: Pruning automatically, during or after builds.
    keeps: ['Non-goals.*Pruning automatically']
    damage: Pruning on Windows.
