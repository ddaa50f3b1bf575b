"""The records that are committed beside the spec."""

from collections.abc import Callable, Iterable
from itertools import count
from pathlib import PurePosixPath

from specpanel.render.context import Place
from specpanel.render.memory import RecordKind, memory_block, record_prefix
from specpanel.render.pages import page
from specpanel.render.reader import Reader
from specpanel.review.edits import Origin
from specpanel.review.review import Review
from specpanel.review.subject import milestone
from specpanel.spec.document import parse

_ORIGINS: dict[RecordKind, tuple[Origin, ...]] = {
    "deliberation": ("delegates", "editor", "person"),
    "validation": ("skeptics",),
    "tail": ("tail",),
}


def record_paths(
    spec_path: str, taken: Callable[[str], bool], kinds: Iterable[RecordKind]
) -> dict[RecordKind, str]:
    prefixes = {kind: record_prefix(spec_path, kind) for kind in kinds}
    suffixes = (f"-r{number}" if number > 1 else "" for number in count(1))
    choices = ({kind: f"{prefix}{suffix}.md" for kind, prefix in prefixes.items()} for suffix in suffixes)
    return next(paths for paths in choices if not any(map(taken, paths.values())))


def record_kinds(review: Review) -> list[RecordKind]:
    has: dict[RecordKind, object] = {
        "deliberation": "revision" in review.stages,
        "validation": review.validation,
        "tail": review.tail,
    }
    return [kind for kind, present in has.items() if present]


def record(kind: RecordKind, review: Review, place: Place, path: str) -> str:
    ledger, spec = review.ledger, review.proposal.subject.path
    questions = [question for question in ledger.questions if question.origin in _ORIGINS[kind]]
    # An edit that a person chose belongs with the question that it settles.
    settles = {key: q.origin for q in ledger.questions if q.decision for key in q.decision.edits}
    settles |= {edit.key: q.origin for q in ledger.questions for edit in q.option_edits}
    text = page(
        "records/validation" if kind == "validation" else "records/deliberation",
        Reader(place, spec=spec, record=path),
        review=review,
        tail=kind == "tail",
        talks=review.tail if kind == "tail" else review.deliberation,
        title=parse(ledger.base).title or PurePosixPath(spec).stem,
        milestone=milestone(spec),
        edits=[edit for edit in ledger.edits if settles.get(edit.key, edit.origin) in _ORIGINS[kind]],
        questions=questions,
        dropped=[draft for draft in ledger.dropped if draft.origin in _ORIGINS[kind]],
    )
    return f"{text}\n{memory_block(review)}\n"
