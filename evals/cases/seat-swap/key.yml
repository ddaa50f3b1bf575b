split: held-out
trait: a sound spec
spec: plans/change-seats/spec.md
decoys:
  - id: new-barcode
    why: The code sets a barcode once; the spec changes that on purpose.
    at: From now on a move replaces it
    keeps: ['a move replaces it']
    damage: A move keeps it too
  - id: free-moves
    why: The house rules' fee is for exchanges to another performance.
    at: Moves are free
    keeps: ['Moves are free']
    damage: Moves cost £2
  - id: cutoff
    why: Scanners work from a list, but they fetch it after moves have closed.
    at: Moves close 2 hours before
    keeps: ['close 2 hours before']
    damage: Moves close 90 minutes before
derived: [120 minutes]
