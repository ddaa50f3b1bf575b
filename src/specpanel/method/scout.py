"""The scout: one call that reads the sources and suggests a panel."""

from collections.abc import Sequence

from pydantic import Field

from specpanel.frozen import Frozen
from specpanel.method.faults import unfound
from specpanel.method.prompts import authors_diff, prompt
from specpanel.model.client import Models
from specpanel.model.seat import Answer, Fault, Seat
from specpanel.review.facts import Evidence, Quote
from specpanel.review.panel import PRIMARY, Member
from specpanel.review.proposal import Conflict, ConflictKind, Constraint, Intake, Proposal, Research
from specpanel.review.remarks import Caveats, MissingContext
from specpanel.spec.document import parse
from specpanel.spec.quotes import find_quote


class ConstraintReply(Frozen):
    fact: Quote
    text: str = Field(description="What it means for this spec, in one sentence.")


class ConflictReply(Frozen):
    claim: str = Field(description="The spec's own words, copied exactly; a phrase or a sentence.")
    fact: Quote
    text: str = Field(description="The contradiction, in one sentence.")
    kind: ConflictKind


class UniqueFact(Frozen):
    delegate: str
    fact: Quote


class ScoutReply(Frozen):
    intake: Intake
    stack: str
    modules: tuple[str, ...]
    conventions: tuple[str, ...]
    prior_art: tuple[str, ...]
    conflicts: tuple[ConflictReply, ...]
    constraints: tuple[ConstraintReply, ...]
    unverified: tuple[str, ...]
    panel: tuple[Member, ...]
    balance: str = Field(
        description="Two or three sentences: what this panel covers, and what it leaves out."
    )
    unique_facts: tuple[UniqueFact, ...]
    caveats: Caveats = ()
    missing_context: MissingContext = ()


async def scout(models: Models, step: str, draft: Proposal, evidence: Evidence) -> Answer[ScoutReply]:
    def check(reply: ScoutReply) -> Sequence[Fault]:
        quotes = [c.fact for c in reply.constraints] + [c.fact for c in reply.conflicts]
        quotes += [unique.fact for unique in reply.unique_facts if draft.plan.bundles]
        misquoted = [
            Fault(f'These words are not in the spec. Copy the claim exactly: "{found.claim}"')
            for found in reply.conflicts
            if not find_quote(draft.subject.text, found.claim)
        ]
        return unfound(evidence.check_all(quotes)) + misquoted if evidence.sources else ()

    asked = prompt(
        "scout",
        text=draft.subject.text,
        diff=authors_diff(draft.subject),
        sources=evidence.sources,
        shown={source.ref.name for source in evidence.sources},
        plan=draft.plan,
        settled=draft.settled,
        feedback=draft.wishes.feedback,
        lenses=draft.lenses,
        team=draft.config.lenses,
        primary=PRIMARY,
        sitting=draft.panel,
    )
    seat = Seat(step, draft.config.models.support, ScoutReply, check, max_tokens=12_000)
    return await models.ask(seat, asked)


def research_of(reply: ScoutReply, spec_text: str, evidence: Evidence) -> Research:
    def line_of(claim: str) -> int:
        return next((parse(spec_text).line_at(start) for start, _ in find_quote(spec_text, claim)), 0)

    return Research(
        stack=reply.stack,
        modules=reply.modules,
        conventions=reply.conventions,
        prior_art=reply.prior_art,
        constraints=tuple(Constraint(text=c.text, fact=evidence.check(c.fact)) for c in reply.constraints),
        conflicts=tuple(
            Conflict(
                claim=c.claim, line=line_of(c.claim), kind=c.kind, text=c.text, fact=evidence.check(c.fact)
            )
            for c in reply.conflicts
        ),
        unverified=reply.unverified,
    )
