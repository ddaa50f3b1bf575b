"""Making a proposal: first everything that needs no model, then the scout."""

import hashlib
from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import count

from specpanel.app.events import Declined, Event, Proposed, Spent
from specpanel.app.situation import SpecFile
from specpanel.app.state import Spec, State
from specpanel.app.workspace import Workspace, scope_of
from specpanel.config.settings import Config
from specpanel.errors import BadInput, BudgetSpent, SpecpanelError
from specpanel.journal.journal import Journal
from specpanel.method.catalogue import catalogue
from specpanel.method.estimate import estimate
from specpanel.method.proposal import propose
from specpanel.method.sitting import Loader
from specpanel.model.budget import Limit
from specpanel.model.client import Models
from specpanel.model.connect import Client, connect
from specpanel.review.proposal import Proposal, Wishes
from specpanel.review.subject import Subject, slug, spec_slug
from specpanel.spec.checks import check
from specpanel.spec.document import decode, parse, refuse_oversize

IMAGES_NOTE = "The text has images, and the panel does not read them."


class TooThin(BadInput):
    def __init__(self, name: str) -> None:
        super().__init__(f"`{name}` is empty or a one-liner, which gives a panel nothing to work on.")


@dataclass(frozen=True)
class Scouting:
    """A proposal that lacks only what the scout adds."""

    draft: Proposal
    journal: Journal
    step: str  # empty if swaps alone were asked for, which need no scout
    keep_panel: bool
    load: Loader
    workspace: Workspace

    async def finish(
        self,
        usd: float,
        on_step: Callable[[], None] = lambda: None,
        connect: Callable[[], Client] = connect,
        limit_key: str = "",
    ) -> list[Event]:
        """The events to record. They end with a proposal, or with why there is none.

        `limit_key` is the setting that `usd` comes from.
        """
        draft = proposal = self.draft
        models = Models(
            self.journal, Limit(usd, draft.config.budget.tokens), on_step=on_step, connect=connect
        )
        outcome: Event
        try:
            if self.step:
                proposal = await propose(models, self.step, draft, self.load, self.keep_panel)
            if proposal.route != draft.route:  # the delegates fell away, and the scout saw only a sample
                proposal = proposal.but(plan=self.workspace.plan_again(proposal))
                proposal = proposal.but(estimate=estimate(proposal))
            file = self.journal.put_once("proposal", proposal)
            outcome = Proposed(spec=draft.subject.path, run=draft.run, blob=draft.subject.blob, file=file)
        except SpecpanelError as error:
            outcome = failure(draft.subject.path, draft.subject.blob, error)
            if limit_key and isinstance(error, BudgetSpent):
                outcome = outcome.but(
                    note=f"{error} The limit comes from `{limit_key}` in the configuration."
                )
        finally:
            await models.aclose()
        return [Spent(run=draft.run, usd=models.spend.usd), outcome]


def failure(path: str, blob: str, error: SpecpanelError) -> Declined:
    return Declined(spec=path, blob=blob, why="failed", note=str(error), exit_code=error.exit_code)


def read_subject(file: SpecFile, workspace: Workspace) -> Subject:
    """Raises BadInput for a file that is no spec."""
    tree = workspace.tree
    if tree.is_symlink(file.path):
        raise BadInput(
            f"`{file.path}` is a symbolic link, and those are never followed. Review the file itself."
        )
    refuse_oversize(tree.files().get(file.path, 0), file.path)
    data = tree.read(file.path)
    if data is None:
        raise BadInput(f"`{file.path}` is not a regular file.")
    text = decode(data, file.path)
    if parse(text).is_thin:
        raise TooThin(file.path)
    previous = workspace.previous(file.path)
    return Subject(
        path=file.path, text=text, previous=None if previous == text else previous, commit=tree.commit
    )


def run_name(subject: Subject, taken: Collection[str]) -> str:
    name = spec_slug(subject.path) if subject.path else slug(" ".join(subject.text.split()[:6]))
    first = f"{_today().replace('-', '_')}_{name}"
    versions = (f"{first}_v{number}" if number > 1 else first for number in count(1))
    return next(version for version in versions if version not in taken)


def prepare(
    state: State,
    subject: Subject,
    config: Config,
    workspace: Workspace,
    name: str,
    critique_only: bool = False,
) -> Scouting:
    """`name` is for a new run. A proposal that nobody has acted on is revised in its own run instead."""
    spec = state.spec(subject.path)
    last = spec.runs[-1] if spec.runs else None
    earlier = last.proposal if last else None
    revising = last if last and last.blob == subject.blob and not (last.jobs or last.rejected_by) else None
    asked, run = spec.requested or Wishes(), revising.name if revising else name
    sound = earlier if earlier and earlier.intake and earlier.config.lenses == config.lenses else None
    if revising and sound and sound.config == config and asked.only_swaps:
        swapped = sound.with_swaps(asked.add, asked.remove).but(wishes=spec.wishes)
        return Scouting(
            swapped, revising.journal, step="", keep_panel=True, load=lambda _: (), workspace=workspace
        )
    draft = _draft(spec, subject, config, workspace, run, critique_only)
    if sound:
        draft = draft.but(panel=sound.panel, balance=sound.balance).with_swaps(asked.add, asked.remove)
    # Named by what it is asked, so that a stored reply is used again for the same question and no other.
    question = f"{revising.proposals if revising else 0} {subject.blob} {spec.wishes.model_dump_json()}"
    step = f"scout-{hashlib.sha256(question.encode()).hexdigest()[:8]}"
    keep_panel = bool(sound) and not asked.feedback
    return Scouting(draft, state.journal(run), step, keep_panel, workspace.loader(draft), workspace)


def _draft(
    spec: Spec, subject: Subject, config: Config, workspace: Workspace, run: str, critique_only: bool
) -> Proposal:
    wishes, tree = spec.wishes, workspace.tree
    plan = workspace.plan(subject, config, wishes.but(route="central") if critique_only else wishes)
    memories = workspace.memories(subject.path) if subject.path else []
    settled = [past for memory in memories for past in memory.settled]
    settled += [past for own in spec.runs if own.review for past in own.review.ledger.settled()]
    return Proposal(
        run=run,
        date=_today(),
        subject=subject,
        config=config,
        wishes=wishes,
        scope=scope_of(subject, config, wishes),
        critique_only=critique_only,
        settled=tuple(dict.fromkeys(settled)),
        problems=tuple(check(subject.text, subject.path, tree.read, tree.exists)) if subject.path else (),
        plan=plan,
        lenses=catalogue(config.lenses),
        panel=(),
        route=plan.route,
        route_reason=plan.reason,
        notes=(IMAGES_NOTE,) if parse(subject.text).has_images else (),
    )


def _today() -> str:
    return datetime.now(UTC).date().isoformat()
