"""What a panel's review puts before its author, and which seats each part came from."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from pydantic import ValidationError

from evals.case import Case
from evals.panel import REVIEW_FILE
from evals.result import Edit, Item, Result, cited, lines, tokens
from specpanel.errors import BadInput
from specpanel.journal.journal import Journal
from specpanel.journal.stores import FolderStore
from specpanel.model.steps import ATTEMPT_NAME, Attempt, spent
from specpanel.review import edits
from specpanel.review.facts import Fact, Quote
from specpanel.review.review import Review

# The first word of a step's name, and the group of seats that it is counted in.
SEATS = {
    "scout": "scout",
    "lens": "lenses",
    "synthesizer": "lenses",
    "delegate": "delegates",
    "editor": "editor",
    "skeptic": "skeptics",
    "grouping": "skeptics",
    "report": "report writer",
}


def read(case: Case, folder: Path) -> Result:
    file = folder / REVIEW_FILE
    try:
        review = Review.model_validate_json(file.read_bytes())
    except ValidationError as error:
        raise BadInput(f"{file} is no review of this version of specpanel. Record it again.") from error
    if review.ledger.base != case.spec:
        raise BadInput(f"{file} reviews another text than the case's spec. Record it again.")
    journal = Journal(FolderStore(folder / "journal"))
    return result_of(review).but(spend=spent(journal), seat_tokens=_seat_tokens(journal))


def result_of(review: Review) -> Result:
    return Result(
        revised=review.ledger.text,
        edits=tuple(_edit(review, edit) for edit in review.ledger.applied),
        raised=tuple(_raised(review)),
        quotes=_quotes(_facts(review)),
        gaps=len({*review.gaps, *review.proposal.gaps}),
    )


def _raised(review: Review) -> Iterator[Item]:
    for question in review.ledger.open_questions:
        options = [lines(option.label, *(edit.after for edit in option.edits)) for option in question.options]
        text = lines(question.before, question.topic, question.why, *options, cited(_quotes(question.facts)))
        yield Item(text=text, seats=_seats(review, question))
    for edit in review.ledger.offered:
        yield Item(text=_edit(review, edit).text, seats=_seats(review, edit))
    for conflict in review.proposal.research.conflicts if review.proposal.research else ():
        if conflict.kind != "intended_change" and conflict.fact.verified:
            text = lines(conflict.claim, conflict.text, cited(_quotes([conflict.fact])))
            yield Item(text=text, seats=("scout",))
    for finding in review.validation.confirmed if review.validation else ():
        best = finding.attacks[0]
        yield Item(
            text=lines(best.clause, finding.title, best.interpretation, best.harm), seats=("skeptics",)
        )
    for recommendation in review.recommendations:
        yield Item(text=recommendation.text, seats=("lenses",))


def _edit(review: Review, edit: edits.Edit) -> Edit:
    why = lines(edit.reason, cited(_quotes(edit.warrant.facts)))
    return Edit(before=edit.before, after=edit.after, why=why, seats=_seats(review, edit))


def _seats(review: Review, entry: edits.Edit | edits.Question) -> tuple[str, ...]:
    recommended = any(recommendation.id in entry.answers for recommendation in review.recommendations)
    return (entry.origin, "lenses") if recommended else (entry.origin,)


def _facts(review: Review) -> Iterator[Fact]:
    if research := review.proposal.research:
        yield from (conflict.fact for conflict in research.conflicts)
        yield from (constraint.fact for constraint in research.constraints)
    for turn in review.deliberation.turns if review.deliberation else ():
        yield from turn.disclosures
    yield from (fact for edit in review.ledger.edits for fact in edit.warrant.facts)
    yield from (fact for question in review.ledger.questions for fact in question.facts)


def _quotes(facts: Iterable[Fact]) -> tuple[Quote, ...]:
    return tuple(Quote(source=fact.source, quote=fact.quote) for fact in facts)


def _seat_tokens(journal: Journal) -> dict[str, int]:
    used: Counter[str] = Counter()
    for name in filter(ATTEMPT_NAME.search, journal.names()):
        word = name.partition("steps/")[2].partition("/")[0].partition("-")[0]
        if attempt := journal.get(name, Attempt):
            used[SEATS.get(word, word)] += tokens(attempt.spend)
    return dict(used)
