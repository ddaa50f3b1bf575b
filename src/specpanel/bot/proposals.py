"""Proposing a panel for each spec that needs one."""

import asyncio
from collections.abc import Collection, Sequence
from contextlib import suppress

from specpanel.app.events import Declined, Event, Proposed, Spent
from specpanel.app.funds import unclaimed
from specpanel.app.proposing import Scouting, TooThin, failure, prepare, read_subject, run_name
from specpanel.app.run_commands import start
from specpanel.app.situation import SpecFile
from specpanel.app.state import State
from specpanel.bot.venue import Venue
from specpanel.errors import BadInput


def prepare_all(venue: Venue, paths: Collection[str]) -> list[Scouting | Declined]:
    prepared: list[Scouting | Declined] = []
    taken = set(venue.state.runs)
    for path in paths:
        prepared.append(one := _prepare(venue, venue.situation.specs[path], taken))
        if isinstance(one, Scouting):
            taken.add(one.draft.run)
    return prepared


async def scout_all(venue: Venue, prepared: Sequence[Scouting | Declined]) -> list[list[Event]]:
    """Side by side, each with an equal share of what the pull request's budget leaves."""
    budget, spent = venue.config.budget, dict(venue.state.spent)
    share = unclaimed(venue.state, budget) / len(prepared)

    async def finish(one: Scouting | Declined) -> list[Event]:
        if isinstance(one, Declined):
            return [one]
        usd = max(spent.get(one.draft.run, 0) + share, 0)
        key = "budget.run" if budget.run <= usd else "budget.pull_request"
        return await one.finish(min(budget.run, usd), limit_key=key)

    return await asyncio.gather(*map(finish, prepared))


def record_all(venue: Venue, outcomes: Sequence[Sequence[Event]]) -> None:
    def record(state: State) -> None:
        for *spending, outcome in outcomes:
            assert isinstance(outcome, Proposed | Declined)
            state.record(*(e for e in spending if isinstance(e, Spent) and e.usd > state.spent.get(e.run, 0)))
            _record(venue, state, outcome)

    venue.ref.change(record)
    for *_, outcome in outcomes:
        if isinstance(outcome, Declined) and outcome.exit_code:
            venue.runner.fail(outcome.note, outcome.exit_code)


def _prepare(venue: Venue, file: SpecFile, taken: Collection[str]) -> Scouting | Declined:
    workspace = venue.workspace()
    try:
        subject = read_subject(file, workspace)
    except TooThin as error:
        return Declined(spec=file.path, blob=file.blob, why="thin", note=str(error))
    except BadInput as error:
        return failure(file.path, file.blob, error).but(why="unreadable")
    try:
        return prepare(venue.state, subject, venue.config, workspace, run_name(subject, taken))
    except BadInput as error:
        return failure(file.path, file.blob, error)


def _record(venue: Venue, state: State, outcome: Proposed | Declined) -> None:
    """Another gate may have been quicker, with this spec or with the run's name."""
    spec, situation = state.spec(outcome.spec), venue.situation
    asked = spec.requested is not None
    file = situation.specs.get(outcome.spec)
    if not file or not spec.wants_proposal(file, situation):
        return
    if isinstance(outcome, Declined):
        if asked or outcome != spec.declined:
            state.record(outcome)
        return
    run = state.runs.get(outcome.run)
    if run and (run not in spec.runs or run.blob != outcome.blob or run.jobs):
        return
    state.record(outcome)
    if not asked and (approver := venue.standing_approver()):
        with suppress(BadInput):  # out of budget: the proposal waits for a person, who is then told so
            start(state, situation, state.runs[outcome.run], "review", approver)
