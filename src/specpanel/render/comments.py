"""What the bot posts. With no command prefix, the same views are fit for a terminal."""

from collections.abc import Sequence

from specpanel.render.context import Delivered, JobKind, Place, Standing
from specpanel.render.escape import code, exact_fence, inline, link
from specpanel.render.pages import fit, page
from specpanel.render.reader import Reader
from specpanel.render.words import clip
from specpanel.review.edits import Edit
from specpanel.review.proposal import Proposal
from specpanel.review.review import Review
from specpanel.spec.checks import Problem

_CUT = "_This is too long for a comment, so parts are left out._"


def proposal_comment(proposal: Proposal, standing: Standing, place: Place) -> str:
    reader = Reader(place, spec=proposal.subject.path)
    return _comment("proposal", reader, place.run_url, proposal=proposal, standing=standing)


def report_comment(
    review: Review, delivered: Delivered, place: Place, job: JobKind = "review", path: str = ""
) -> str:
    reader = Reader(place, spec=path or review.proposal.subject.path)
    return _comment("report", reader, reader.run_url("report.md"), review=review, sent=delivered, job=job)


def note_comment(path: str, message: str) -> str:
    return fit(f"### No panel for {code(path)}\n\n{inline(clip(message, 4000))}\n", _CUT)


def superseded_comment(path: str, url: str) -> str:
    return fit(f"The proposal for {code(path)} has been {link('posted anew', url)}.\n", _CUT)


def answer_comment(lines: Sequence[str], to: str) -> str:
    return _comment("answer", Reader(Place()), lines=[clip(line, 2000) for line in lines], to=to)


def help_comment(commands: Sequence[tuple[str, str]], place: Place) -> str:
    """A command may come with or without its prefix."""
    bare = [(usage.strip("`").removeprefix("/").removeprefix("specpanel "), does) for usage, does in commands]
    return _comment("help", Reader(place), commands=bare)


def suggestion_comment(text: str, edits: Sequence[Edit], place: Place) -> str:
    suggestion = exact_fence(text, "suggestion")
    return _comment("suggestion", Reader(place), edits=edits, suggestion=suggestion)


def suggestions_review(path: str, count: int) -> str:
    return _comment("suggestions", Reader(Place(), spec=path), number=count)


def checks_summary(path: str, problems: Sequence[Problem], note: str = "") -> str:
    return _comment("checks", Reader(Place(), spec=path), problems=problems, note=note)


def _comment(template: str, reader: Reader, whole: str = "", **values: object) -> str:
    text = page(f"comments/{template}", reader, **values)
    if reader.terminal:
        return text
    return fit(text, f"{_CUT} {link('Read the whole', whole)}." if whole else _CUT)
