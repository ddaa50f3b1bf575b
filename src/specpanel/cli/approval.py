"""The gate at the prompt."""

from specpanel.app.arguments import wishes_of
from specpanel.app.events import Rejected
from specpanel.cli.session import Session
from specpanel.errors import BadInput
from specpanel.model.sdk import preload_sdk
from specpanel.render.context import Standing
from specpanel.review.proposal import Wishes

_HOW = (
    "y starts the review and n rejects it. Or revise the proposal with any of:\n"
    "  +LENS -LENS  scope:branch  route:delegates  doc:PATH  feedback in a sentence"
)
_YES, _NO = ("y", "yes", "approve", "ok"), ("n", "no", "reject", "q", "quit")


def approved(session: Session) -> bool:
    """If not, the run is left pending or rejected."""
    while True:
        session.state.save()
        _show_proposal(session)
        if session.options.yes:
            return True
        session.file()
        answer = _ask(session) if session.screen.interactive else None
        if isinstance(answer, Wishes):
            session.propose(answer)
            continue
        if answer is False:
            session.state.record(Rejected(run=session.name, by=session.person))
        return bool(answer)


def _show_proposal(session: Session) -> None:
    from specpanel.render.comments import proposal_comment

    standing = Standing(phase="proposed", budget=session.limit)
    session.screen.markdown(proposal_comment(session.run.proposal, standing, session.shown_place))


def _ask(session: Session) -> bool | Wishes | None:
    screen = session.screen
    screen.text(_HOW)
    preload_sdk()  # while the person reads; a stored proposal has not needed it yet
    while (typed := screen.ask("Start? [y/n]")) is not None:
        word = typed.lower().strip("/.!")
        if word in (*_YES, *_NO):
            return word in _YES
        try:
            return _wishes(session, typed.removeprefix("/panel"))
        except BadInput as refusal:
            screen.text(str(refusal))
    return None


def _wishes(session: Session, typed: str) -> Wishes:
    wishes = wishes_of(typed, session.run.proposal.lenses)
    # A slip of the finger should not pay for the scout.
    one_word = len(typed.split()) < 2 and typed.isascii()
    if wishes == Wishes() or (one_word and wishes.feedback):
        raise BadInput(_HOW)
    if wishes.scope:
        session.workspace.changed(wishes.scope)  # which refuses one that this folder cannot have
    return wishes
