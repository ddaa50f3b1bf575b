"""From a spec and its sources to the proposal that a person approves."""

from specpanel.method.asymmetry import seat_delegates
from specpanel.method.estimate import estimate
from specpanel.method.scout import research_of, scout
from specpanel.method.sitting import Loader
from specpanel.model.client import Models
from specpanel.review.facts import Evidence
from specpanel.review.panel import select
from specpanel.review.proposal import Proposal, Seated
from specpanel.review.remarks import remarks_of


async def propose(models: Models, step: str, draft: Proposal, load: Loader, keep_panel: bool) -> Proposal:
    """Fill in a draft, which has the inputs and any earlier panel. With `keep_panel`, that panel stays."""
    evidence = Evidence(load(draft.plan.sources))
    answer = await scout(models, step, draft, evidence)
    picks = answer.reply.panel if answer.reply else ()
    if reply := answer.reply:
        proposal = draft.but(
            intake=reply.intake,
            research=research_of(reply, draft.subject.text, evidence) if evidence.sources else None,
            balance=draft.balance if keep_panel else reply.balance,
            remarks=tuple(remarks_of(step, reply)),
            thinking=answer.thinking,
        )
        if draft.route == "delegates":
            proposal = seat_delegates(proposal, reply.unique_facts, load)
    else:
        untested = tuple(Seated(bundle=bundle) for bundle in draft.plan.bundles)
        proposal = draft.but(gaps=(answer.gap,), delegates=untested)
    # A failed scout is no reason to give up a panel that a person has already seen.
    if not draft.panel or (answer.reply and not keep_panel):
        proposal = proposal.but(panel=select(picks, proposal.problem_type, draft.lenses, draft.config.lenses))
    proposal = proposal.with_swaps((), ())
    return proposal.but(estimate=estimate(proposal), spend=models.spend)
