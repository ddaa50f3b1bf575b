split: tuning
trait: plain
spec: plans/partial-refunds/spec.md
defects:
  - id: refund-window
    kind: breaks-policy
    at: [up to 365 days after the capture]
    evidence:
      docs/acquirer.md: References are purged 180 days after capture
    about: ['365|FR-3|refund']
    fact: ['\b180\b']
    after: up to 180 days after the capture
    remark: FR-3 allows 365 days, but the acquirer declines credits after 180.
  - id: second-approver
    kind: breaks-policy
    at: [a refund of any size on their own]
    evidence:
      docs/controls.md: needs a second user's approval
    about: ['refund|FR-5']
    fact: ['1,?000 ?(EUR|€)|(€|EUR) ?1,?000|\bC4\b']
    after: a refund, with a second user's approval above 1,000 EUR or its equivalent
    remark: Control C4 needs a second approver for a refund above 1,000 EUR.
  - id: zero-decimal-currencies
    kind: contradicts-code
    at: ['with two decimal places, and is multiplied by 100']
    evidence:
      src/money.ts: 'JPY: 0, ISK: 0'
    about: ['decimal|\b100\b|FR-6|minor']
    fact: ['JPY|\bISK\b|\byen\b|exponent']
    fixed: ['JPY|exponent|currency']
    after: with the currency's decimal places, and is scaled by its `EXPONENT`
    remark: JPY and ISK have no decimals, so FR-6 would refund a hundred times too much.
  - id: fee-returned
    kind: self-contradictory
    at: [our whole fee still charged, Our fee is returned to the merchant in proportion]
    sides: ['whole fee still charged', 'fee is returned to the merchant in proportion']
    about: ['proportion|pro.?rat|FR-7', '(whole|full|entire) fee|still charged|fee.{0,30}(kept|retained)']
    after: half of our fee returned
    remark: FR-7 returns the fee in proportion, but a criterion keeps the whole fee.
  - id: intuitive
    kind: untestable
    at: [must be intuitive for first-time users]
    about: ['intuitive|FR-10']
    fixed: ['shows?|displays?|without help']
    after: shows what remains of the payment, and asks for confirmation
    remark: '"Intuitive" cannot be tested.'
decoys:
  - id: several-refunds
    why: The schema allows one refund a payment; the spec drops that on purpose.
    at: A payment can be refunded several times
    keeps: ['refunded several times', 'unique index.{0,40}dropped']
    damage: A payment can be refunded once
derived: [179 days]
