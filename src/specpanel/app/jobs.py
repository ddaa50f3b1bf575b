"""Running a queued job, from its start or from where it stopped."""

from collections.abc import Callable
from dataclasses import dataclass

from specpanel.app.events import Event, Finished, Spent, Started, Stopped
from specpanel.app.run import Job, Run
from specpanel.app.state import State
from specpanel.app.workspace import Workspace
from specpanel.errors import BudgetSpent, SpecpanelError
from specpanel.method import pipeline
from specpanel.method.decision import NotDrafted, draft_decision
from specpanel.method.sitting import Sitting
from specpanel.method.tail import hold_tail
from specpanel.method.validation import validate
from specpanel.model.budget import Limit
from specpanel.model.client import Models
from specpanel.model.connect import Client, connect
from specpanel.review.edits import OWN_WORDS, Decision
from specpanel.review.proposal import Proposal
from specpanel.review.review import FOLLOW_UP_STAGES, Review, begin, whole_method


def start(state: State, run: Run, workspace: Workspace) -> None:
    """Freeze the inputs of the queued job, if it is new. `workspace` is at the commit that was approved."""
    if (job := run.queued) and not job.started:
        proposal = run.proposal
        if job.kind == "review" and workspace.tree.commit != proposal.subject.commit:
            proposal = _with_sources_of_today(proposal, workspace, state.spec_of(run).path)
        state.record(Started(run=run.name, file=run.journal.put_once("proposal", proposal)))


@dataclass
class Work:
    """A started job. It touches only its own steps in the journal, so state may change while it runs."""

    run: Run
    job: Job
    sitting: Sitting

    @classmethod
    def on(
        cls,
        run: Run,
        workspace: Workspace,
        tokens: int,
        on_step: Callable[[], None] = lambda: None,
        on_progress: Callable[[Review], None] = lambda _: None,
        connect: Callable[[], Client] = connect,
    ) -> "Work":
        job, proposal = run.queued, run.proposal
        assert job
        stages = whole_method(proposal) if job.kind == "review" else FOLLOW_UP_STAGES[job.kind]
        sitting = Sitting(
            review=begin(proposal, job.earlier, stages),
            models=Models(run.journal, Limit(run.limit, tokens), on_step=on_step, connect=connect),
            load=workspace.loader(proposal) if job.kind == "review" else lambda _: (),
            on_progress=on_progress,
            suffix=f"-j{job.number}" if job.number > 1 else "",
        )
        return cls(run, job, sitting)

    @property
    def spent(self) -> Spent:
        return Spent(run=self.run.name, usd=self.sitting.models.spend.usd)

    async def finish(self) -> Finished:
        """Raises a SpecpanelError if the job cannot; `stopped` then gives the event for it."""
        sitting, asked = self.sitting, self.job.asked
        try:
            if asked.job == "decide":
                question = next(q for q in sitting.review.ledger.questions if q.key == asked.question)
                await draft_decision(
                    sitting, question, Decision(choice=OWN_WORDS, by=asked.by, words=asked.words)
                )
            else:
                await {"review": pipeline.review, "validate": validate, "tail": hold_tail}[asked.job](sitting)
        finally:
            await sitting.models.aclose()
        return Finished(run=self.run.name, file=self.run.journal.put_once("review", sitting.review))

    def stopped(self, error: SpecpanelError, by: str = "") -> Event:
        stop = Stopped(run=self.run.name, how="failed", reason=str(error), by=by)
        if isinstance(error, BudgetSpent):
            return stop.but(cause="budget")
        return stop.but(how="dropped") if isinstance(error, NotDrafted) else stop


def _with_sources_of_today(proposal: Proposal, workspace: Workspace, path: str) -> Proposal:
    """A push that left the text alone cost no new proposal, but may have moved it or changed the sources."""
    proposal = proposal.but(subject=proposal.subject.but(path=path))
    plan = workspace.plan_again(proposal)
    bundles = {bundle.name: bundle for bundle in plan.bundles}
    if proposal.delegates and bundles.keys() != {seated.bundle.name for seated in proposal.delegates}:
        return proposal  # other delegates than those approved
    return proposal.but(
        subject=proposal.subject.but(commit=workspace.tree.commit),
        plan=plan,
        delegates=tuple(seated.but(bundle=bundles[seated.bundle.name]) for seated in proposal.delegates),
    )
