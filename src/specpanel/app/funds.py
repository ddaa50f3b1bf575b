"""How much a run may spend, within the budget of its pull request."""

from specpanel.app.events import Granted
from specpanel.app.run import Run
from specpanel.app.state import State
from specpanel.config.settings import Budget
from specpanel.errors import BadInput


def unclaimed(state: State, budget: Budget, but_for: str = "") -> float:
    """What is neither spent nor promised to a job that is queued or running."""
    promised = {run.name: run.limit for run in state.runs.values() if run.queued}
    claims = {
        name: max(state.spent.get(name, 0), promised.get(name, 0)) for name in {*state.spent, *promised}
    }
    return budget.pull_request - sum(usd for name, usd in claims.items() if name != but_for)


def grant(state: State, run: Run, budget: Budget, asked: float | None = None, needs: float = 0) -> Granted:
    """Raises BadInput if the pull request's budget leaves this run less than it `needs` to go on."""
    wanted = asked or max(run.limit, budget.run)
    left, spent = unclaimed(state, budget, but_for=run.name), state.spent.get(run.name, 0)
    if left < wanted and left <= spent + needs:
        held = any(other.queued for other in state.runs.values() if other is not run)
        advice = "Try again when the other runs have finished, or raise" if held else "To go on, raise"
        raise BadInput(
            f"Only ${max(left - spent, 0):.2f} of the ${budget.pull_request:g} for these specs is free. "
            f"{advice} `budget.pull_request` in the configuration."
        )
    return Granted(run=run.name, usd=min(wanted, left))
