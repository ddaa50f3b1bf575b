"""The commands that change the ledger of a finished review."""

from collections.abc import Callable
from typing import TypeVar

from specpanel.app.arguments import ids_of
from specpanel.app.delivery import carry_over
from specpanel.app.events import Acted, Owed, Queued
from specpanel.app.funds import grant
from specpanel.app.order import Order, Unfit
from specpanel.app.run import Run, acted_on
from specpanel.app.situation import SpecFile
from specpanel.app.state import Spec
from specpanel.errors import BadInput
from specpanel.review.arbitration import overruled_guards
from specpanel.review.edits import KEEP, OWN_WORDS, Edit, Question
from specpanel.review.ledger import Ledger

Found = TypeVar("Found", Edit, Question)


def decide(order: Order) -> list[str]:
    first, _, words = " ".join(order.command.arguments.split()).partition(" ")
    if not first:
        raise BadInput(f"Name a question and a choice, like {order.say('decide Q1 a')}.")
    run, question = _find(order, ids_of(first.rstrip(":"), "Q")[0], Ledger.question)
    choice = words.strip("`\"'().").lower()
    if choice != KEEP and not question.option(choice):
        choice, words = OWN_WORDS, f"{words} {order.command.more}".strip()
        _require_words(order, question, words)
    _require_standing(order, question, choice)
    if choice == OWN_WORDS:
        order.state.record(
            grant(order.state, run, order.situation.config.budget),
            Queued(run=run.name, job="decide", by=order.by, question=question.key, words=words),
        )
        return [f"{question.id} will be settled in your words."]
    if question.decision and question.decision.choice == choice:
        raise BadInput(f"{question.id} is already settled that way.")
    _act(order, run, Acted(run=run.name, act="decide", keys=(question.key,), choice=choice, by=order.by))
    option = question.option(choice)
    return [f"{question.id} is settled: {option.label if option else 'the text stays as it is.'}"]


def apply(order: Order) -> list[str]:
    paths, rest = order.targets(order.command.arguments)
    if not rest:
        return order.for_each(paths, lambda spec, file: _commit_suggested(order, spec, file))
    found = [_find(order, name, Ledger.edit) for name in ids_of(rest, "E")]
    answers = []
    for run, edit in sorted(found, key=lambda pair: int(pair[1].id[1:])):
        try:
            if edit.state == "applied":
                _require_unsent(order, run, edit)
            _act(order, run, Acted(run=run.name, act="apply", keys=(edit.key,), by=order.by))
            answers.append(f"Applied {edit.id}.")
        except BadInput as refusal:
            answers.append(str(refusal))
    return answers


def revert(order: Order) -> list[str]:
    names = ids_of(order.command.arguments, "E")
    if not names:
        raise BadInput(f"Name the edits to take back, like {order.say('revert E3')}.")
    answers = []
    for run, edit in [_find(order, name, Ledger.edit) for name in names]:
        ledger = _ledger(run)
        going = [other.id for other in ledger.applied if other.key in ledger.dependants([edit.key])]
        try:
            if not going:
                raise BadInput(f"{edit.id} is not applied.")
            _require_owner_of_decision(order, ledger, edit)
            _act(order, run, Acted(run=run.name, act="revert", keys=(edit.key,), by=order.by))
            answers.append(f"Reverted {', '.join(going)}.")
        except BadInput as refusal:
            answers.append(str(refusal))
    return answers


def _commit_suggested(order: Order, spec: Spec, file: SpecFile) -> str:
    run = next((run for run in reversed(spec.runs) if run.review), None)
    unsent = _unsent(run, file) if run else []
    if not run or not unsent:
        raise Unfit(f"No suggested edit is waiting. For an offered one, name it: {order.say('apply E3')}.")
    _require_commit(order)
    order.state.record(Acted(run=run.name, act="apply", keys=tuple(edit.key for edit in unsent), by=order.by))
    return f"Committing {', '.join(edit.id for edit in unsent)}."


def _unsent(run: Run, file: SpecFile) -> list[Edit]:
    ledger = _ledger(run)
    there = ledger.edits_in(file.text) if file.text else None
    return [edit for edit in ledger.applied if edit.key not in (run.committed if there is None else there)]


def _act(order: Order, run: Run, act: Acted) -> None:
    """Record it, if it can be done to the spec as it is now."""
    ledger, file = _ledger(run), _file(order, run)
    changed = acted_on(ledger, act)
    before, after = ({edit.key for edit in version.applied} for version in (ledger, changed))
    owed = Owed(add=tuple(after - before), remove=tuple(before - after))
    if (owed.add or owed.remove) and (
        not file.text or carry_over(changed, file.text, owed, run.committed).overtaken
    ):
        raise BadInput(
            "The author has since changed the text that this is about, so change it by hand."
            + (f" Then close the question with {KEEP}." if act.act == "decide" else "")
        )
    order.state.record(act)


def _find(order: Order, name: str, look: Callable[[Ledger, str], Found | None]) -> tuple[Run, Found]:
    for run in order.state.runs.values():
        if run.review and (found := look(run.review.ledger, name)):
            return run, found
    raise BadInput(f"There is no {name} in any report here.")


def _file(order: Order, run: Run) -> SpecFile:
    path = order.state.spec_of(run).path
    if path not in order.situation.specs:
        raise BadInput(f"`{path}` is no longer part of this pull request.")
    return order.situation.specs[path]


def _ledger(run: Run) -> Ledger:
    assert run.review
    return run.review.ledger


def _require_words(order: Order, question: Question, words: str) -> None:
    """One short word is a mistyped option, more likely than a decision. A bare figure is a decision."""
    if len(words.split()) < 2 and words.isascii() and not any(map(str.isdigit, words)):
        choices = ", ".join(f"`{name}`" for name in (*(option.name for option in question.options), KEEP))
        raise BadInput(f"{question.id} takes one of {choices}, or a sentence in your own words.")


def _require_standing(order: Order, question: Question, choice: str) -> None:
    settled_by_another = question.decision and question.decision.by != order.by
    if question.kind == "dispute" or not question.option(choice) or settled_by_another:
        order.require_write_access()
    for guard in overruled_guards(question, choice, order.by) if order.situation.knows_logins else ():
        owners = ", ".join(f"`{owner}`" for owner in guard.owners)
        raise BadInput(
            f"That would overrule a hard constraint of {guard.delegate}, which only {owners} may do."
        )


def _require_owner_of_decision(order: Order, ledger: Ledger, edit: Edit) -> None:
    """Reverting what a decision applied comes to the same as choosing to keep the text."""
    for question in ledger.questions:
        if question.decision and edit.key in question.decision.edits:
            _require_standing(order, question, KEEP)


def _require_unsent(order: Order, run: Run, edit: Edit) -> None:
    if edit.key not in {unsent.key for unsent in _unsent(run, _file(order, run))}:
        raise BadInput(f"{edit.id} is already in the spec.")
    _require_commit(order)


def _require_commit(order: Order) -> None:
    if why := order.situation.cannot_commit():
        raise BadInput(
            f"The edits cannot be committed, because {why}. Accept the suggestions, or use the patch."
        )
