"""The commands that change the ledger of a finished review."""

import re
from collections.abc import Callable
from typing import TypeVar

from specpanel.app.arguments import ids_of, named_specs
from specpanel.app.delivery import carry_over
from specpanel.app.events import Acted, Owed, Queued
from specpanel.app.funds import grant
from specpanel.app.order import Order, Unfit
from specpanel.app.run import Run, acted_on
from specpanel.app.situation import SpecFile
from specpanel.app.state import Spec
from specpanel.errors import BadInput
from specpanel.naming import as_code
from specpanel.review.arbitration import overruled_guards
from specpanel.review.edits import KEEP, OWN_WORDS, Edit, Question
from specpanel.review.ledger import Ledger

Found = TypeVar("Found", Edit, Question)
_SUGGESTED = " The change comes as a suggestion, or in the report's patch."


def decide(order: Order) -> list[str]:
    first, _, words = " ".join(order.command.arguments.split()).partition(" ")
    names = ids_of(first.rstrip(":"), "Q")
    if len(names) != 1:
        raise BadInput(f"Name one question and a choice, like {order.say('decide Q1 a')}.")
    run, question = _find(order, names[0], Ledger.question)
    _file(order, run)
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
    outcome = option.label.rstrip(".") if option else "the text stays as it is"
    suggested = option and option.edits and order.situation.suggest_because()
    return [f"{question.id} is settled: {outcome}.{_SUGGESTED if suggested else ''}"]


def apply(order: Order) -> list[str]:
    paths, rest = order.targets(order.command.arguments)
    if not rest:
        return order.for_each(paths, lambda spec, file: _commit_suggested(order, spec, file))
    found = _find_edits(order, rest)
    answers = []
    for run, edit in sorted(found, key=lambda pair: int(pair[1].id[1:])):
        try:
            if edit.state == "applied":
                _require_unsent(order, run, edit)
            else:
                _require_owner_of_option(order, run.ledger, edit)
            _act(order, run, Acted(run=run.name, act="apply", keys=(edit.key,), by=order.by))
            suggested = edit.state != "applied" and order.situation.suggest_because()
            answers.append(f"Accepted {edit.id}.{_SUGGESTED}" if suggested else f"Applied {edit.id}.")
        except BadInput as refusal:
            answers.append(str(refusal))
    return answers


def revert(order: Order) -> list[str]:
    answers: list[str] = []
    gone: set[str] = set()
    for run, edit in _find_edits(order, named_specs(order.command.arguments, order.situation.specs)[1]):
        if edit.id in gone:  # with one that it built on
            continue
        ledger = run.ledger
        keys = ledger.dependants([edit.key])
        going = [other.id for other in ledger.applied if other.key in keys]
        try:
            if not going:
                raise BadInput(f"{edit.id} is not applied.")
            _require_owner_of_decision(order, ledger, keys)
            note = _revert_note(order, run, edit)
            _act(order, run, Acted(run=run.name, act="revert", keys=(edit.key,), by=order.by))
            answers.append(f"Reverted {', '.join(going)}.{note}")
            gone.update(going)
        except BadInput as refusal:
            answers.append(str(refusal))
    return answers


def _commit_suggested(order: Order, spec: Spec, file: SpecFile) -> str:
    run = next((run for run in reversed(spec.runs) if run.review), None)
    unsent = run.unsent(file) if run else []
    if not run or not unsent:
        raise Unfit(f"No suggested edit is waiting. For an offered one, name it: {order.say('apply E3')}.")
    _require_commit(order)
    order.state.record(Acted(run=run.name, act="apply", keys=tuple(edit.key for edit in unsent), by=order.by))
    return f"Committing {', '.join(edit.id for edit in unsent)}."


def _revert_note(order: Order, run: Run, edit: Edit) -> str:
    if not order.situation.suggest_because():
        return ""
    return " Leave its suggestion unaccepted." if edit in run.unsent(_file(order, run)) else _SUGGESTED


def _act(order: Order, run: Run, act: Acted) -> None:
    """Record it, if it can be done to the spec as it is now."""
    ledger, file = run.ledger, _file(order, run)
    changed = acted_on(ledger, act)
    before, after = ledger.applied_keys, changed.applied_keys
    owed = Owed(add=tuple(after - before), remove=tuple(before - after))
    if before != after and (not file.text or carry_over(changed, file.text, owed, run.committed).overtaken):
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


def _find_edits(order: Order, arguments: str) -> list[tuple[Run, Edit]]:
    if names := ids_of(arguments, "E"):
        return [_find(order, name, Ledger.edit) for name in names]
    raise BadInput(f"Name the edits, like {order.say(f'{order.command.name} E3')}.")


def _file(order: Order, run: Run) -> SpecFile:
    path = order.state.spec_of(run).path
    if path not in order.situation.specs:
        raise BadInput(f"`{path}` is no longer part of this pull request.")
    return order.situation.specs[path]


def _require_words(order: Order, question: Question, words: str) -> None:
    """One short word is a mistyped option, more likely than a decision. A bare figure is a decision."""
    if re.fullmatch(r"(?i)(\S+ )?(Q\d+ \S+ ?)+", words):
        raise BadInput(f"Give each question a line of its own, starting with {order.say('decide')}.")
    short = len(words.split()) < 2 and words.isascii() and not any(map(str.isdigit, words))
    if short or words.lower() in ("own words", "your own words"):
        choices = as_code([*(option.name for option in question.options), KEEP])
        raise BadInput(f"{question.id} takes one of {choices}, or a sentence in your own words.")


def _require_standing(order: Order, question: Question, choice: str) -> None:
    settled_by_another = question.decision and question.decision.by != order.by
    takes_a_writer = question.kind == "dispute" or not question.option(choice) or settled_by_another
    if takes_a_writer and not order.situation.can_write(order.by):
        raise BadInput(
            "That needs write access. Without it, an author may choose among the options of an open "
            "question, but not of a dispute."
        )
    if order.situation.knows_logins and (guards := overruled_guards(question, choice, order.by)):
        delegate, owners = guards[0].delegate, as_code(guards[0].owners)
        raise BadInput(f"That would overrule a hard constraint of {delegate}, which only {owners} may do.")


def _require_owner_of_decision(order: Order, ledger: Ledger, keys: set[str]) -> None:
    """Reverting what a decision applied comes to the same as choosing to keep the text."""
    for question in ledger.questions:
        if question.decision and keys.intersection(question.decision.edits):
            _require_standing(order, question, KEEP)


def _require_owner_of_option(order: Order, ledger: Ledger, edit: Edit) -> None:
    """Applying what an earlier decision applied comes to the same as making that decision again."""
    for question in ledger.questions:
        options = [option for option in question.options if edit.key in {own.key for own in option.edits}]
        if options or edit.key.startswith(f"{question.key}-"):
            _require_standing(order, question, options[0].name if options else OWN_WORDS)


def _require_unsent(order: Order, run: Run, edit: Edit) -> None:
    if edit not in run.unsent(_file(order, run)):
        raise BadInput(f"{edit.id} is already in the spec.")
    _require_commit(order)


def _require_commit(order: Order) -> None:
    if why := order.situation.cannot_commit():
        raise BadInput(
            f"The edits cannot be committed, because {why}. Accept the suggestions, or use the patch."
        )
