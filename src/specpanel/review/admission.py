"""The rules that every proposed edit passes, whichever seat proposed it."""

from collections.abc import Sequence
from string import ascii_lowercase

from specpanel.frozen import Frozen
from specpanel.review.desk import Desk, clash, place_together, twins
from specpanel.review.edits import ALREADY_SETTLED, KEEP, Dropped, Edit, Option, Origin, Question, Warrant
from specpanel.review.facts import Fact, verified
from specpanel.review.ledger import Ledger
from specpanel.spec.additions import new_measures, new_numbers
from specpanel.spec.anchors import Change, Misplaced, Placement
from specpanel.spec.numbering import renumbered
from specpanel.spec.quotes import find_quote
from specpanel.spec.splices import conflict, fold, overlaps, removes_from


class Draft(Frozen):
    origin: Origin
    change: Change
    reason: str
    warrant: Warrant
    answers: tuple[str, ...] = ()
    opinion: bool = False  # it adds scope or changes intent
    needs_author: str = ""  # why only the author can choose this, if so
    working_accepted: bool = False  # every delegate accepted how its figures were worked out


def admit(ledger: Ledger, desk: Desk, draft: Draft) -> Ledger:
    """Enter a draft as an applied edit, an offered edit or a question, or drop it and say why."""
    ledger, key = _issue_key(ledger)
    try:
        placement = desk.place(_with_free_ids(draft.change, draft.warrant.facts, ledger, desk), key)
    except Misplaced as error:
        return _drop(ledger, draft, f"It could not be placed: {error}")
    if why := _why_dropped(ledger, desk, draft, placement):
        return _drop(ledger, draft, why)
    for twin in ledger.applied + ledger.offered:
        if twins(twin.splice, placement.splice):
            return ledger.with_edits(twin.also_answering(draft.answers))
    if any(conflict(placement.splice, other) for other in ledger.splices):
        return _drop(ledger, draft, "It changes the same words as an earlier edit.")
    edit = _edit(placement, draft.origin, draft.reason, draft.warrant, draft.answers)
    if why := _why_asked(ledger, desk, draft, placement):
        return _enter(ledger, _as_question(edit, why), [placement])
    why = _why_offered(desk, draft, placement)
    return _offer(ledger, edit.but(why_offered=why)) if why else _apply(ledger, edit)


def pose(ledger: Ledger, desk: Desk, question: Question, changes: Sequence[Sequence[Change]]) -> Ledger:
    """Enter a question. `changes` has a list for each of its options; one that cannot be made is left out."""
    ledger, key = _issue_key(ledger)
    options, placements, unmade = [], [], []
    for option, wanted in zip(question.options, changes, strict=True):
        try:
            free = [_with_free_ids(change, question.facts, ledger, desk) for change in wanted]
            placed = place_together(desk, free, f"{key}-{option.name}")
        except Misplaced as error:
            why = f"This option could not be placed: {error}"
            unmade.append(Dropped(origin=question.origin, what=option.label, why=why))
            continue
        options.append(option.but(edits=tuple(person_edit(each, option.label, question) for each in placed)))
        placements += placed
    if any(map(desk.raised_before, placements)) or desk.asked_before(question.topic):
        settled = Dropped(origin=question.origin, what=question.topic, why=ALREADY_SETTLED)
        return ledger.with_dropped(settled.but(answers=question.answers))
    recommended = question.recommended if question.recommended in {option.name for option in options} else ""
    question = question.but(key=key, options=tuple(options), recommended=recommended)
    return _enter(ledger.with_dropped(*unmade), question, placements)


def lettered(labels: Sequence[str]) -> tuple[Option, ...]:
    return tuple(Option(name=name, label=label) for name, label in zip(ascii_lowercase, labels, strict=False))


def person_edit(placement: Placement, reason: str, question: Question) -> Edit:
    """An edit that has no warrant until a person's decision applies it."""
    return _edit(placement, "person", reason, Warrant(), question.answers)


def trespass(ledger: Ledger, placement: Placement) -> str:
    """Why a seat may not change this text on its own authority, if it may not."""
    for edit in ledger.applied:
        warrant = edit.warrant
        if (verified(warrant.facts) or warrant.acceptances or warrant.person) and _undoes(placement, edit):
            return "The fix would rewrite a sourced, agreed or decided edit."
    if any(overlaps(dispute.passage, placement.splice.spans) for dispute in ledger.open_disputes):
        return "It touches text under dispute."
    return ""


def _offer(ledger: Ledger, edit: Edit) -> Ledger:
    """Two offers for the same words are one choice to the author, so the first speaks for both."""
    for rival in ledger.offered:
        if conflict(rival.splice, edit.splice):
            return ledger.with_edits(rival.also_answering(edit.answers))
    return ledger.but(edits=(*ledger.edits, edit))


def _apply(ledger: Ledger, edit: Edit) -> Ledger:
    """An offer that nobody has seen yet, and that could no longer be taken, is not made."""
    void = [offer for offer in ledger.offered if not offer.id and conflict(offer.splice, edit.splice)]
    why = "A later edit changed the same words."
    dropped = [
        Dropped(origin=offer.origin, what=offer.reason, why=why, answers=offer.answers) for offer in void
    ]
    kept = [other for other in ledger.edits if other not in void]
    return ledger.but(edits=(*kept, edit.but(state="applied"))).with_dropped(*dropped)


def _with_free_ids(change: Change, facts: Sequence[Fact], ledger: Ledger, desk: Desk) -> Change:
    quoted = "\n".join(fact.quote for fact in facts)
    entered = (*ledger.edits, *ledger.awaiting_decision)
    others = [edit.after for edit in entered if edit.after.split() != change.text.split()]
    return change.but(text=renumbered(change.text, desk.text, others, quoted))


def _undoes(placement: Placement, edit: Edit) -> bool:
    """It takes words out of the edit's passage, or brings back what the edit deleted."""
    splice = placement.splice
    reworded = bool(edit.before) and not splice.is_insertion and overlaps(edit.passage, splice.spans)
    restored = not edit.after and bool(find_quote(splice.text, edit.before))
    return edit.key in removes_from(splice) or reworded or restored


def _splits_delegates_edit(ledger: Ledger, placement: Placement) -> bool:
    point = placement.splice.spans[0]
    theirs = [edit for edit in ledger.applied if edit.origin == "delegates" and edit.key == point.owner]
    return any(
        edit.splice.text[: point.start].strip() and edit.splice.text[point.end :].strip() for edit in theirs
    )


def _why_dropped(ledger: Ledger, desk: Desk, draft: Draft, placement: Placement) -> str:
    if not draft.warrant.holds:
        return "It has no warrant: no quote was found, and no three lenses back it."
    if desk.raised_before(placement):
        return ALREADY_SETTLED
    if draft.origin != "editor":
        return ""
    if why := trespass(_as_seen(ledger, desk), placement):
        return why
    return "It would alter an edit of the delegates." if _splits_delegates_edit(ledger, placement) else ""


def _unsupplied_numbers(desk: Desk, draft: Draft, placement: Placement) -> list[str]:
    spec = desk.text
    known = [spec, *(fact.quote for fact in verified(draft.warrant.facts))]
    if numbers := new_numbers(placement.after, known):
        return numbers
    return new_measures(spec, fold(desk.base, (*desk.seen, placement.splice)), known)


def _why_asked(ledger: Ledger, desk: Desk, draft: Draft, placement: Placement) -> str:
    if not draft.working_accepted and (numbers := _unsupplied_numbers(desk, draft, placement)):
        return f"It needs a value that no source supplies ({', '.join(numbers)})."
    if desk.undoes_intent(placement, draft.warrant.facts):
        return "The spec may differ from the source here on purpose."
    if any(clash(placement.splice, edit.splice) for edit in ledger.awaiting_decision):
        return "It changes text that another question is about."
    return draft.needs_author or trespass(_as_seen(ledger, desk), placement)


def _why_offered(desk: Desk, draft: Draft, placement: Placement) -> str:
    if draft.opinion:
        return "It adds scope or changes intent."
    if desk.changed_sections is not None and placement.base_section_id not in desk.changed_sections:
        return "It lies outside the sections that the author changed."
    return ""


def _as_seen(ledger: Ledger, desk: Desk) -> Ledger:
    """Without the edits entered since the seat read the spec, which it cannot have meant to undo."""
    seen = {splice.key for splice in desk.seen}
    return ledger.but(edits=tuple(edit for edit in ledger.edits if edit.key in seen))


def _edit(
    placement: Placement, origin: Origin, reason: str, warrant: Warrant, answers: tuple[str, ...]
) -> Edit:
    return Edit(
        origin=origin,
        section=placement.section,
        before=placement.before,
        after=placement.after,
        reason=reason,
        warrant=warrant,
        state="offered",
        answers=answers,
        splice=placement.splice,
        passage=placement.passage,
    )


def _as_question(edit: Edit, why: str) -> Question:
    return Question(
        key=edit.key,
        origin=edit.origin,
        topic=edit.reason,
        why=why,
        facts=edit.warrant.facts,
        options=(Option(name="a", label=edit.reason, edits=(edit,)),),
        recommended="a",
        answers=edit.answers,
    )


def _enter(ledger: Ledger, question: Question, placements: Sequence[Placement]) -> Ledger:
    if placements:
        first = placements[0]
        question = question.but(section=first.section, before=first.before, passage=first.passage)
    # Another question on disputed text must be no way round the owners of a hard constraint.
    inherited = [
        guard.but(choice=KEEP)
        for dispute in ledger.open_disputes
        if any(overlaps(dispute.passage, placement.splice.spans) for placement in placements)
        for guard in dispute.guards
    ]
    guards = question.guards if question.kind == "dispute" else tuple(dict.fromkeys(inherited))
    return ledger.but(questions=(*ledger.questions, question.but(guards=guards)))


def _drop(ledger: Ledger, draft: Draft, why: str) -> Ledger:
    dropped = Dropped(origin=draft.origin, what=draft.reason, why=why, answers=draft.answers)
    return ledger.with_dropped(dropped)


def _issue_key(ledger: Ledger) -> tuple[Ledger, str]:
    return ledger.but(keys_issued=ledger.keys_issued + 1), f"k{ledger.keys_issued + 1}"
