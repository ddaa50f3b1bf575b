"""A review, valid while partial. Comments, records, run files and the terminal are all views of it."""

from collections.abc import Sequence
from typing import Literal, get_args

from pydantic import Field

from specpanel.frozen import Frozen
from specpanel.review.critique import Recommendation, Report, Round
from specpanel.review.deliberation import Deliberation
from specpanel.review.edits import Edit, Question
from specpanel.review.findings import WORST_FIRST, Finding, Validation
from specpanel.review.ledger import Ledger
from specpanel.review.proposal import Proposal
from specpanel.review.remarks import Remark
from specpanel.review.spend import Gap, Spend

Stage = Literal["critique", "deliberation", "revision", "validation", "report", "tail"]
# The stages of every job but a review, which runs the `whole_method`.
FOLLOW_UP_STAGES: dict[str, tuple[Stage, ...]] = {
    "validate": ("validation",),
    "tail": ("tail",),
    "decide": (),
}


class Review(Frozen):
    proposal: Proposal
    stages: tuple[Stage, ...]  # those asked for
    done: tuple[Stage, ...] = ()
    rounds: tuple[Round, ...] = ()
    report: Report | None = None
    deliberation: Deliberation | None = None
    verdict: str | None = None  # the editor's; None until it has answered
    already_met: tuple[str, ...] = ()  # recommendations that the text met before the editor began
    validation: Validation | None = None
    earlier_findings: int = 0  # of validations that a later one replaced; their ids are not reused
    tail: Deliberation | None = None
    ledger: Ledger
    gaps: tuple[Gap, ...] = ()
    remarks: tuple[Remark, ...] = ()
    spend: Spend = Field(default_factory=Spend)

    @property
    def remaining(self) -> list[Stage]:
        return [stage for stage in self.stages if stage not in self.done]

    @property
    def recommendations(self) -> tuple[Recommendation, ...]:
        """Those of the last round that was summed up."""
        return next((held.summary.recommendations for held in reversed(self.rounds) if held.summary), ())

    @property
    def inconclusive(self) -> str:
        """Why this review cannot count as one, if it cannot."""
        if "revision" in self.done and self.verdict is None:
            return "the editor gave no usable reply"
        if self.deliberation and set(self.deliberation.failed) == set(self.deliberation.delegates):
            return "no delegate gave a usable reply"
        if self.validation and not self.validation.conclusive:
            return "the skeptics' findings could not be put to a vote"
        return ""

    def edits_for(self, answered: str) -> list[Edit]:
        """The edits that deal with a recommendation or a finding, by its id."""
        return [edit for edit in self.ledger.edits if answered in edit.answers]

    def questions_for(self, answered: str) -> list[Question]:
        return [question for question in self.ledger.questions if answered in question.answers]

    def failing_findings(self, fail_on: Sequence[str]) -> list[Finding]:
        """Confirmed findings as severe as `fail_on` says, with no edit applied and no decision made."""
        limits = [WORST_FIRST.index(level) for level in WORST_FIRST if level in fail_on]
        return [
            finding
            for finding in (self.validation.confirmed if self.validation else ())
            if WORST_FIRST.index(finding.severity) <= max(limits, default=-1)
            and not any(edit.state == "applied" for edit in self.edits_for(finding.id))
            and not any(draft.settled and finding.id in draft.answers for draft in self.ledger.dropped)
            and not any(question.decision for question in self.questions_for(finding.id))
        ]


def begin(proposal: Proposal, earlier: Review | None = None, stages: Sequence[Stage] = ()) -> Review:
    """The review at the start of a job that runs these stages, going on from any earlier job's."""
    review = earlier or Review(proposal=proposal, stages=(), ledger=Ledger(base=proposal.subject.text))
    return review.but(
        proposal=proposal,
        stages=tuple(stage for stage in get_args(Stage) if stage in (*review.stages, *stages)),
        done=tuple(stage for stage in review.done if stage not in stages),
        gaps=tuple(dict.fromkeys(proposal.gaps + review.gaps)),
        remarks=tuple(dict.fromkeys(proposal.remarks + review.remarks)),
        spend=review.spend if earlier else proposal.spend,
    )


def whole_method(proposal: Proposal) -> tuple[Stage, ...]:
    if proposal.critique_only:
        return "critique", "report"
    talks: tuple[Stage, ...] = ("deliberation",) if proposal.delegates else ()
    return "critique", *talks, "revision", "validation", "report"
