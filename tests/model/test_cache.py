import asyncio
import threading

import pytest

from specpanel.model import cache
from specpanel.model.seat import Prompt
from tests.model.caller import GOOD, seat, text, wave
from tests.rig.messages import Reply, Simulation

SPEC = text("spec", 10_000)
WRITE, READ = "cache_creation_input_tokens", "cache_read_input_tokens"


def lens_wave(models, *shared, names="abcde"):
    return wave(models, lambda name: Prompt("Review.", shared, text(name, 300)), names)


def test_one_call_leads_and_the_wave_is_still_in_flight_together(fake, caller):
    together = threading.Barrier(5)
    fake.script = lambda request: Reply(GOOD, delay=0.03, wait=together)
    caller.run(lambda models: lens_wave(models, SPEC))

    leader, *followers = fake.requests
    assert [request.usage[READ] for request in followers] == [leader.usage[WRITE]] * 4
    assert leader.usage[WRITE] > 10_000 and fake.peak_in_flight == 5


@pytest.mark.parametrize("simulation", [Simulation(first_token_seconds=0.03)])
@pytest.mark.parametrize("summary_tokens", [100, 1500])
def test_three_rounds_cost_about_what_an_ideal_cache_would(fake, caller, summary_tokens):
    async def rounds(models):
        for n in (1, 2, 3):
            summary = [text(f"summary {n}", summary_tokens)] if n > 1 else []
            await lens_wave(models, SPEC, *summary, names=[f"{lens}{n}" for lens in "abcde"])

    caller.run(rounds)

    costs = fake.input_costs()
    assert costs["ideal"] <= costs["billed"] <= 1.1 * costs["ideal"]


def test_nobody_waits_for_a_short_tail_and_nobody_writes_it(fake, caller):
    async def rounds(models):
        await lens_wave(models, SPEC, names="a")
        together = threading.Barrier(4)
        fake.script = lambda request: Reply(GOOD, hold=together)
        await lens_wave(models, SPEC, text("summary", 600), names="bcde")

    caller.run(rounds)

    assert [(r.usage[WRITE], r.usage[READ] > 10_000) for r in fake.requests[1:]] == [(0, True)] * 4


def test_a_short_prefix_is_written_once_without_a_wait(fake, caller):
    together = threading.Barrier(5)
    fake.script = lambda request: Reply(GOOD, hold=together)
    caller.run(lambda models: lens_wave(models, text("spec", 700)))

    assert sum(request.usage[WRITE] > 0 for request in fake.requests) == 1


def test_calls_that_cannot_share_do_not_wait(fake, caller):
    together = threading.Barrier(3)
    fake.script = lambda request: Reply(GOOD, hold=together)
    seats = [seat("a"), seat("b", effort="low"), seat("c", model="claude-sonnet-5-6")]
    prompt = Prompt(shared=(SPEC,), own="Go.")
    caller.run(lambda models: asyncio.gather(*(models.ask(each, prompt) for each in seats)))

    assert fake.peak_in_flight == 3


def test_when_the_leader_fails_another_leads(fake, caller):
    fake.script = lambda request: Reply(GOOD, delay=0.02, status=529 if request is fake.requests[0] else 200)
    answers = caller.run(lambda models: lens_wave(models, SPEC))

    assert all(answer.reply for answer in answers)
    assert sum(request.usage.get(WRITE, 0) > 0 for request in fake.requests) == 1


def test_a_silent_leader_is_not_awaited_for_ever(fake, caller, monkeypatch):
    monkeypatch.setattr(cache, "LONGEST_WAIT_SECONDS", 0.02)
    together = threading.Barrier(5)
    fake.script = lambda request: Reply(GOOD, hold=together)
    caller.run(lambda models: lens_wave(models, SPEC))

    assert sum(request.usage[WRITE] > 0 for request in fake.requests) == 1


def test_the_last_turn_reads_the_conversation_and_writes_nothing(fake, caller):
    async def talk(models):
        shared = tuple(text(f"block {n}", 600) for n in range(6))
        await models.ask(seat("t1"), Prompt("Talk.", shared, text("bundle", 2000), continued=True))
        await models.ask(seat("t2"), Prompt(own=text("last", 2000), after="t1"))

    caller.run(talk)

    first, last = fake.requests
    assert (last.usage[READ], last.usage[WRITE]) == (first.input_tokens, 0)


def test_a_prompt_that_shares_nothing_writes_nothing(fake, caller):
    caller.ask(Prompt(system=SPEC, own=SPEC))

    assert fake.requests[0].breakpoints == []
