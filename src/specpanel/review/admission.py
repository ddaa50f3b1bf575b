"""The rules that every proposed edit passes, whichever seat proposed it."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from string import ascii_lowercase

from specpanel.frozen import Frozen
from specpanel.review.edits import ALREADY_SETTLED, Dropped, Edit, Option, Origin, Question, Warrant
from specpanel.review.facts import verified
from specpanel.review.ledger import Ledger, Settled
from specpanel.spec.additions import new_markup, new_numbers
from specpanel.spec.anchors import Change, Misplaced, Placement, passage_of, place
from specpanel.spec.splices import Splice, conflict, fold, overlaps, removes_from

# How alike two wordings must be to count as one matter raised again.
SAME_MATTER = 0.8


class Draft(Frozen):
    origin: Origin
    change: Change
    reason: str
    warrant: Warrant
    answers: tuple[str, ...] = ()
    opinion: bool = False  # it adds scope or changes intent
    needs_author: str = ""  # why only the author can choose this, if so
    working_accepted: bool = False  # every delegate accepted how its figures were worked out


@dataclass(frozen=True)
class Desk:
    """The spec as one seat saw it, and the limits on what that seat may do to it."""

    base: str
    seen: tuple[Splice, ...]
    source_texts: Sequence[str] = ()
    changed_sections: frozenset[str] | None = None  # None if the whole spec is new
    settled: Sequence[Settled] = ()

    @property
    def text(self) -> str:
        return fold(self.base, self.seen)

    def place(self, change: Change, key: str = "trial") -> Placement:
        """Raises Misplaced, with words for the seat."""
        placement = place(self.base, self.seen, change, key)
        if markup := new_markup(placement.after, [self.base, placement.before, *self.source_texts]):
            raise Misplaced(f"it adds {markup[0]}, an image, HTML or URL that the spec and its sources lack")
        return placement

    def raised_before(self, placement: Placement) -> bool:
        stands = [passage_of(self.base, self.seen, text) for past in self.settled for text in past.stands]
        declined = [text for past in self.settled for text in past.declined]
        return any(overlaps(passage, placement.splice.spans) for passage in stands) or any(
            _alike(placement.after, text) for text in declined
        )


def admit(ledger: Ledger, desk: Desk, draft: Draft) -> Ledger:
    """Enter a draft as an applied edit, an offered edit or a question, or drop it and say why."""
    ledger, key = _issue_key(ledger)
    try:
        placement = desk.place(draft.change, key)
    except Misplaced as error:
        return _drop(ledger, draft, f"It could not be placed: {error}")
    if why := _why_dropped(ledger, desk, draft, placement):
        return _drop(ledger, draft, why)
    edit = _edit(draft, placement)
    if why := _why_asked(ledger, desk, draft, placement):
        option = Option(name="a", label=draft.reason, edits=(edit,))
        question = Question(key=key, origin=draft.origin, topic=draft.reason, why=why, recommended="a")
        question = question.but(facts=draft.warrant.facts, answers=draft.answers, options=(option,))
        return ledger.but(questions=(*ledger.questions, _located(question, placement)))
    why = _why_offered(desk, draft, placement)
    edit = edit.but(why_offered=why) if why else edit.but(state="applied")
    return ledger.but(edits=(*ledger.edits, edit))


def pose(ledger: Ledger, desk: Desk, question: Question, changes: Sequence[Sequence[Change]]) -> Ledger:
    """Enter a question. `changes` has a list for each of its options; one that cannot be made is left out."""
    ledger, key = _issue_key(ledger)
    options, placements = [], []
    for option, wanted in zip(question.options, changes, strict=True):
        try:
            placed = place_together(desk, wanted, f"{key}-{option.name}")
        except Misplaced:
            continue
        edits = [person_edit(placement, option.label, question) for placement in placed]
        options.append(option.but(edits=tuple(edits)))
        placements += placed
    topics = [past.topic for past in desk.settled]
    if any(map(desk.raised_before, placements)) or any(_alike(question.topic, topic) for topic in topics):
        dropped = Dropped(
            origin=question.origin, what=question.topic, why=ALREADY_SETTLED, answers=question.answers
        )
        return ledger.but(dropped=(*ledger.dropped, dropped))
    recommended = question.recommended if question.recommended in {option.name for option in options} else ""
    question = question.but(key=key, options=tuple(options), recommended=recommended)
    return ledger.but(questions=(*ledger.questions, _located(question, *placements[:1])))


def lettered(labels: Sequence[str]) -> tuple[Option, ...]:
    return tuple(Option(name=name, label=label) for name, label in zip(ascii_lowercase, labels, strict=False))


def place_together(desk: Desk, changes: Sequence[Change], key: str) -> list[Placement]:
    """Place changes that stand or fall as one. Raises Misplaced."""
    placed: list[Placement] = []
    for index, change in enumerate(changes):
        placement = desk.place(change, f"{key}{index}")
        if any(conflict(placement.splice, other.splice) for other in placed):
            raise Misplaced("two of its changes overlap; make them one")
        placed.append(placement)
    return placed


def person_edit(placement: Placement, reason: str, question: Question) -> Edit:
    """An edit that has no warrant until a person's decision applies it."""
    return Edit(
        origin="person",
        section=placement.section,
        before=placement.before,
        after=placement.after,
        reason=reason,
        warrant=Warrant(),
        state="offered",
        answers=question.answers,
        splice=placement.splice,
    )


def trespass(ledger: Ledger, placement: Placement) -> str:
    """Why a seat may not change this text on its own authority, if it may not."""
    removed = removes_from(placement.splice)
    for edit in ledger.applied:
        warrant = edit.warrant
        if edit.key in removed and (verified(warrant.facts) or warrant.acceptances or warrant.person):
            return "It would rewrite an edit that rests on a source, the delegates' agreement or a decision."
    if any(overlaps(dispute.passage, placement.splice.spans) for dispute in ledger.open_disputes):
        return "It touches text under dispute."
    return ""


def _why_dropped(ledger: Ledger, desk: Desk, draft: Draft, placement: Placement) -> str:
    if not draft.warrant.holds:
        return "It has no warrant: no quote was found, and no three lenses back it."
    if desk.raised_before(placement):
        return ALREADY_SETTLED
    if draft.origin == "editor" and (why := trespass(ledger, placement)):
        return why
    if any(conflict(placement.splice, other) for other in ledger.splices):
        return "It changes the same words as an earlier edit."
    return ""


def _why_asked(ledger: Ledger, desk: Desk, draft: Draft, placement: Placement) -> str:
    known = [desk.text, *(fact.quote for fact in verified(draft.warrant.facts))]
    if not draft.working_accepted and (numbers := new_numbers(placement.after, known)):
        return f"It needs a value that no source supplies ({', '.join(numbers)})."
    awaited = [edit.splice for q in ledger.open_questions for option in q.options for edit in option.edits]
    if any(conflict(placement.splice, other) for other in awaited):
        return "It changes text that another question is about."
    return draft.needs_author or trespass(ledger, placement)


def _why_offered(desk: Desk, draft: Draft, placement: Placement) -> str:
    if draft.opinion:
        return "It adds scope or changes intent."
    if desk.changed_sections is not None and placement.base_section_id not in desk.changed_sections:
        return "It lies outside the sections that the author changed."
    return ""


def _edit(draft: Draft, placement: Placement) -> Edit:
    return Edit(
        origin=draft.origin,
        section=placement.section,
        before=placement.before,
        after=placement.after,
        reason=draft.reason,
        warrant=draft.warrant,
        state="offered",
        answers=draft.answers,
        splice=placement.splice,
    )


def _located(question: Question, placement: Placement | None = None) -> Question:
    if not placement:
        return question
    return question.but(section=placement.section, before=placement.before, passage=placement.passage)


def _drop(ledger: Ledger, draft: Draft, why: str) -> Ledger:
    dropped = Dropped(origin=draft.origin, what=draft.reason, why=why, answers=draft.answers)
    return ledger.but(dropped=(*ledger.dropped, dropped))


def _issue_key(ledger: Ledger) -> tuple[Ledger, str]:
    return ledger.but(keys_issued=ledger.keys_issued + 1), f"k{ledger.keys_issued + 1}"


def _alike(one: str, other: str) -> bool:
    matcher = SequenceMatcher(None, one.casefold(), other.casefold(), autojunk=False)
    return bool(one and other) and matcher.quick_ratio() >= SAME_MATTER and matcher.ratio() >= SAME_MATTER
