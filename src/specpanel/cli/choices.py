"""What a pull request leaves to comments, asked at the prompt: questions, offered edits and reverts."""

from specpanel.app.gate import carry_out
from specpanel.cli.handover import hand_over
from specpanel.cli.session import Session
from specpanel.errors import BadInput
from specpanel.method.decision import NotDrafted
from specpanel.render import words
from specpanel.review.edits import KEEP, Edit, Question
from specpanel.review.ledger import Ledger

_SKIP = ("", "skip", "s", "n", "no", "q", "quit", "done")
_MORE = "revert E1, apply E1, decide Q1 CHOICE, or Enter to finish:"


def offer_choices(session: Session) -> None:
    if session.run.deliveries[-1].how == "offered":
        if not _agrees(session, "Apply the edits that still fit to your new text?"):
            return
        _obey(session, "apply")
    if session.run.deliveries[-1].how != "file":
        return
    for question in _ledger(session).open_questions:
        _decide(session, question)
    for edit in _ledger(session).offered:
        _offer(session, edit)
    if _ledger(session).edits or _ledger(session).questions:
        _take_commands(session)


def _decide(session: Session, question: Question) -> None:
    screen = session.screen
    screen.text(f"\n{question.id}{', a dispute' if question.kind == 'dispute' else ''}: {question.topic}")
    for option in question.options:
        mark = " (recommended)" if option.name == question.recommended else ""
        screen.text(f"  {option.name}{mark}: {words.option_text(question, option)}")
    choices = ", ".join([*(option.name for option in question.options), KEEP])
    while typed := screen.ask(f"{choices}, your own words, or Enter to skip:"):
        skips = typed.lower() in _SKIP and not question.option(typed.lower())
        if skips or _obey(session, "decide", f"{question.id} {typed}"):
            return


def _offer(session: Session, edit: Edit) -> None:
    session.screen.text(f"\n{edit.id}, offered: {edit.reason}")
    session.screen.diff(words.edit_diff(edit))
    if _agrees(session, f"Apply {edit.id}?"):
        _obey(session, "apply", edit.id)


def _take_commands(session: Session) -> None:
    screen = session.screen
    screen.text(f"\nApplied: {', '.join(edit.id for edit in _ledger(session).applied) or 'nothing'}.")
    while (typed := screen.ask(f"Anything else? {_MORE}") or "").lower() not in _SKIP:
        name, _, arguments = typed.removeprefix("/").partition(" ")
        if name.lower() in ("revert", "apply", "decide"):
            _obey(session, name.lower(), arguments)


def _agrees(session: Session, question: str) -> bool:
    return (session.screen.ask(f"{question} [y/N]") or "").lower() in ("y", "yes")


def _obey(session: Session, name: str, arguments: str = "") -> bool:
    """False if it was refused."""
    try:
        answers = carry_out(session.order(name, arguments))
    except BadInput as refusal:
        session.screen.text(_without_slashes(str(refusal)))
        return False
    try:
        if session.run.queued:
            session.work()
    except NotDrafted as refusal:
        session.screen.text(str(refusal))
        return False
    hand_over(session)
    session.screen.text(_without_slashes(" ".join(answers)))
    return True


def _without_slashes(answer: str) -> str:
    return answer.replace("`/", "`").replace("Committing", "Applied").replace("will be settled", "is settled")


def _ledger(session: Session) -> Ledger:
    assert session.run.review
    return session.run.review.ledger
