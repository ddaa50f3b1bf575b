"""The gate: from a comment to events. It decides, and does nothing else."""

from collections.abc import Callable
from dataclasses import dataclass

from specpanel.app import ledger_commands, run_commands
from specpanel.app.commands import MOST_COMMANDS, NAMES, Command, nearest_name
from specpanel.app.events import Handled, Renamed
from specpanel.app.order import Order
from specpanel.app.situation import Situation
from specpanel.app.state import State
from specpanel.app.verdict import verdict
from specpanel.errors import BadInput


@dataclass(frozen=True)
class Comment:
    id: int
    author: str
    at: float
    commands: list[Command]
    edited: bool = False


def handle(state: State, situation: Situation, comment: Comment) -> None:
    """Carry out a comment's commands in order, and record what to answer."""
    answers: list[str] = []
    wants_help = False
    if comment.edited:
        answers = ["An edited comment gives no commands. Post the command as a new comment."]
    elif len(comment.commands) > MOST_COMMANDS:
        answers = [f"A comment may hold {MOST_COMMANDS} commands at most."]
    else:
        for command in comment.commands:
            try:
                answers += carry_out(Order(state, situation, command, comment.author, comment.at))
                wants_help |= command.name == "help"
            except BadInput as refusal:
                answers.append(str(refusal))
    unique = tuple(dict.fromkeys(answers))
    state.record(
        Handled(comment=comment.id, author=comment.author, at=comment.at, answers=unique, help=wants_help)
    )


def carry_out(order: Order) -> list[str]:
    """What to answer. Raises BadInput, having recorded nothing, if the command is refused."""
    name, situation = order.command.name, order.situation
    if name not in NAMES:
        near = nearest_name(name)
        advice = (
            f"Did you mean {situation.command(near)}?" if near else f"{situation.command('help')} lists them."
        )
        raise BadInput(f"There is no command `{name}`. {advice}")
    # `decide` looks more closely at what the author may do.
    if not (order.by == situation.author and name in ("status", "help", "decide")):
        order.require_write_access()
    if situation.closed and name not in ("status", "help", "cancel"):
        raise BadInput("This pull request is closed. Reopen it to go on.")
    return _HANDLERS[name](order)


def follow_renames(state: State, situation: Situation) -> None:
    """A spec keeps its history under a new path. GitHub shows no rename for a file that the PR added."""
    for path, file in situation.specs.items():
        gone = [spec for spec in state.specs.values() if spec.path not in situation.specs]
        same = next((spec for spec in gone if spec.path == file.renamed_from or spec.run_for(file)), None)
        if same and path not in state.specs:
            state.record(Renamed(spec=same.path, to=path))


def _status(order: Order) -> list[str]:
    state, situation = order.state, order.situation
    lines = [
        f"`{path}`: {verdict(state.spec(path), file, situation).words}"
        for path, file in situation.specs.items()
    ]
    spent, limit = sum(state.spent.values()), situation.config.budget.pull_request
    return [*lines, f"Spent on this pull request: ${spent:.2f} of ${limit:g}."] if lines else [order.no_specs]


_HANDLERS: dict[str, Callable[[Order], list[str]]] = {
    "approve": run_commands.approve,
    "reject": run_commands.reject,
    "panel": run_commands.panel,
    "validate": run_commands.validate,
    "tail": run_commands.tail,
    "waive": run_commands.waive,
    "cancel": run_commands.cancel,
    "decide": ledger_commands.decide,
    "apply": ledger_commands.apply,
    "revert": ledger_commands.revert,
    "status": _status,
    "help": lambda _: [],
}
