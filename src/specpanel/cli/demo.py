"""`specpanel demo`: the worked example through the real pipeline, replayed from recorded steps."""

import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NoReturn

from specpanel.app.proposing import run_name
from specpanel.cli import runs
from specpanel.cli.checkout import workspace
from specpanel.cli.handover import hand_over
from specpanel.cli.opening import subject_at
from specpanel.cli.options import Options
from specpanel.cli.project import Project
from specpanel.cli.session import Session
from specpanel.errors import RunStopped
from specpanel.render import outcomes, words
from specpanel.render.comments import proposal_comment, report_comment
from specpanel.render.context import Place, Standing
from specpanel.render.escape import code, inline
from specpanel.resources import EXAMPLES
from specpanel.review.findings import SKEPTICS
from specpanel.review.proposal import Wishes
from specpanel.review.review import Review
from specpanel.spec.hunks import unified_diff

RECORDED = EXAMPLES / "export-recorded" / "steps"
SPEC = "plans/export/spec.md"

_OPENING = """\
### A review of the worked example

The replies are **recorded and model-written**: a model once answered these prompts, and nothing is sent \
or paid for now. The rest runs as it would on your spec: finding sources, checking quotes, counting votes \
and making the edits.
"""
_NEXT = """\
Try it on a spec of your own:
  specpanel check SPEC      the instant checks; no key
  specpanel context SPEC    what the panel would read; no key
  specpanel review SPEC     all of this, with ANTHROPIC_API_KEY set; it shows the cost and asks first
  specpanel init            set it up for your pull requests"""


def run_demo(steps: Path) -> int:
    if not steps.is_dir():
        raise RunStopped(f"The demo's recorded replies are missing from {steps}. Install specpanel again.")
    session = _replay(steps)
    screen, review = session.screen, session.run.review
    assert review
    screen.markdown("\n".join([_OPENING, *_critique(review), *_delegates(review), *_skeptics(review)]))
    screen.markdown("#### The revised spec\n")
    screen.diff(unified_diff(SPEC, review.ledger.base, review.ledger.text))
    screen.markdown("\n".join(_outcome(session, review)))
    screen.text(f"To read, in {session.project.root}:")
    for path, what in _leave_files(session, review).items():
        screen.text(f"  {path}  ({what})")
    screen.text(f"\n{_NEXT}")
    return 0


def _replay(steps: Path) -> Session:
    project = Project(Path(tempfile.mkdtemp(prefix="specpanel-demo-")).resolve())
    _copy(EXAMPLES / "export", project.root)
    sources = workspace(project.root)
    subject = subject_at(SPEC, sources)
    name = run_name(subject, ())
    state = runs.open_state(project, name)
    session = Session(project, sources, subject, name, state, Options(), connect=_no_model, quiet=True)
    with runs.claim(project, name):
        _copy(steps, project.root / session.folder / "journal" / "steps")
        session.propose(Wishes())
        session.queue("review")
        session.work()
        hand_over(session)
    return session


def _copy(source: Path, target: Path) -> None:
    """Without the modes, since an installed copy may be read-only."""
    for file in source.rglob("*"):
        if file.is_file() and "__pycache__" not in file.parts:
            copy = target / file.relative_to(source)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)


def _no_model() -> NoReturn:
    raise RunStopped(
        "The demo's recording lacks a step, and the demo never asks a model. Install specpanel again; "
        "if you changed the example, it needs a new recording."
    )


def _critique(review: Review) -> Iterator[str]:
    proposal = review.proposal
    yield f"**The draft**, {code(SPEC)}: {inline(proposal.intake.brief if proposal.intake else '')}\n"
    lenses = words.listed(member.lens for member in proposal.panel)
    yield f"#### Five lenses critique it in {words.count(len(review.rounds), 'round')}\n"
    yield f"{inline(words.upper_first(lenses))} recommend, above all:\n"
    for made in review.recommendations[:3]:
        yield f"- {inline(words.clip(made.text, 240))} ({words.count(len(made.endorsers), 'lens', 'lenses')})"


def _delegates(review: Review) -> Iterator[str]:
    if talks := review.deliberation:
        yield "\n#### Meanwhile delegates, each with sources that only it can see, take turns\n"
        for turn in talks.turns:
            yield f"- **Round {turn.round}, {inline(turn.delegate)}** {inline(outcomes.turn(turn))}:"
            yield f"  “{inline(words.clip(turn.utterance, 320))}”"
        yield f"\nOutcome: **{outcomes.talks(talks)}**."


def _skeptics(review: Review) -> Iterator[str]:
    if validation := review.validation:
        yield f"\n#### Skeptics attack the result: {outcomes.vote(validation)}\n"
        for found in validation.confirmed:
            title, fate = words.sentence(found.title), words.upper_first(outcomes.fate(review, found.id))
            weight = f"{found.severity}, {found.votes}/{SKEPTICS} votes"
            yield f"- **{found.id}** ({weight}) {inline(title)} {inline(fate)}."


def _outcome(session: Session, review: Review) -> Iterator[str]:
    yield f"#### {inline(outcomes.headline(review, session.run.deliveries[-1], 'review'))}\n"
    for question in review.ledger.open_questions:
        yield f"- **{question.id}** {inline(words.clip(question.topic, 200))}"
    yield ""


def _leave_files(session: Session, review: Review) -> dict[str, str]:
    """Writes the comments that a pull request would get. Returns each file to read, with what it is."""
    run, place = session.run, Place(run_url=session.folder)
    standing = Standing(phase="proposed", budget=run.limit)
    sent = run.deliveries[-1].but(how="commit", records=tuple((path, path) for path in run.records.values()))
    session.project.write("comment-1-proposal.md", proposal_comment(run.proposal, standing, place))
    session.project.write("comment-2-report.md", report_comment(review, sent, place))
    return {
        "comment-1-proposal.md": "what a pull request gets first",
        "comment-2-report.md": "and after /approve",
        SPEC: "revised",
        **{path: f"the {words.record_name(path)}" for path in run.records.values()},
        f"{session.folder}/": "every view, the transcript and the full report",
    }
