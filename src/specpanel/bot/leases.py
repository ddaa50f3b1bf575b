"""Who works on a spec. A lease is saved before any model is paid, and renewed at every checkpoint."""

import time
from contextlib import suppress

from specpanel.app.events import Leased, Stopped
from specpanel.app.run import Run
from specpanel.app.run_commands import start
from specpanel.app.state import Spec, State
from specpanel.bot.venue import Venue
from specpanel.errors import BadInput

LEASE_SECONDS = 300
DIED = "The job ended before the run did: it was cancelled, timed out or lost its runner."


def attempt_name(venue: Venue) -> str:
    return f"{venue.runner.run_id}/{venue.runner.attempt}"


def waiting(venue: Venue) -> list[int]:
    """The specs with unfinished work that no live job holds."""
    return [
        spec.number
        for spec in venue.state.specs.values()
        if (spec.working or spec.lease or _failed_in_earlier_attempt(venue, spec))
        and not venue.held_by_another(spec)
    ]


def take(venue: Venue, state: State, number: int) -> bool:
    if number not in waiting(venue):
        return False
    spec = venue.spec(number)
    if (run := _failed_in_earlier_attempt(venue, spec)) and run.stopped and not spec.working:
        with suppress(BadInput):  # no budget is left, as the stop has said
            start(state, venue.situation, run, "review", run.stopped.by)
    renew(venue, state, spec)
    return True


def renew(venue: Venue, state: State, spec: Spec) -> None:
    runner = venue.runner
    state.record(
        Leased(
            spec=spec.path, holder=runner.run_id, attempt=runner.attempt, until=time.time() + LEASE_SECONDS
        )
    )


def news(venue: Venue, number: int) -> object:
    """Changes whenever a gate has done something that the spec's comments may have to show."""
    spec = venue.spec(number)
    return len(venue.state.handled), spec.path, spec.proposals, spec.declined


def release(venue: Venue, number: int, seen: object, state: State) -> bool:
    """False if a gate has meanwhile left more to do or to show, for which it counted on us."""
    spec = venue.spec(number)
    if not venue.holds_lease(spec):
        return True
    if spec.working or spec.undelivered or news(venue, number) != seen:
        return False
    state.record(Leased(spec=spec.path))
    return True


def hand_on(venue: Venue, state: State) -> None:
    """Drop our claims, so that the clean-up after a failed gate leaves them to the rounds jobs."""
    for spec in state.specs.values():
        if venue.holds_lease(spec):
            state.record(Leased(spec=spec.path))


def give_up(venue: Venue, state: State) -> None:
    """Mark as failed what this workflow run held, had claimed or was about to take, when it died."""
    job = venue.runner.job
    for spec in state.specs.values():
        never_began = spec.number == job and spec.working and not venue.held_by_another(spec)
        if never_began or (venue.holds_lease(spec) and job in (0, spec.number)):
            while run := spec.working:
                state.record(Stopped(run=run.name, how="failed", reason=DIED, by=attempt_name(venue)))
            state.record(Leased(spec=spec.path))


def _failed_in_earlier_attempt(venue: Venue, spec: Spec) -> Run | None:
    """Re-running a failed job resumes it."""
    earlier = {f"{venue.runner.run_id}/{attempt}" for attempt in range(1, venue.runner.attempt)}
    file = venue.situation.specs.get(spec.path)
    run = spec.run_for(file) if file and earlier else None
    return run if run and run.stopped and run.stopped.stop and run.stopped.stop.by in earlier else None
