import asyncio
import subprocess
import sys
import threading

import pytest

from specpanel.errors import BadInput, RunStopped
from specpanel.frozen import Frozen
from specpanel.journal.journal import Journal
from specpanel.journal.stores import FolderStore, MemoryStore
from specpanel.model.seat import Prompt
from specpanel.model.steps import spent
from tests.model.caller import GOOD, PROMPT, View, seat, text, view
from tests.rig.messages import KEY, Reply, in_turn


def test_a_typed_reply_is_stored_and_priced(fake, caller):
    answer = caller.ask(effort="high")

    [request] = fake.requests
    assert (answer.reply, answer.gap, caller.steps) == (View(**GOOD), None, 1)
    assert (request.seat, request.body["output_config"]["effort"]) == ("lens", "high")
    dollars = (request.usage["input_tokens"] * 4 + request.usage["output_tokens"] * 20) / 1e6
    assert spent(caller.journal).usd == pytest.approx(dollars)


def test_the_journal_holds_neither_prompt_nor_key(fake, caller):
    fake.script = in_turn("{", GOOD)
    caller.ask(Prompt("private system", ("private source",), "private question"))

    stored = b"".join(caller.store.unsaved().values())
    assert b"sound" in stored and b"private" not in stored and KEY.encode() not in stored


def test_a_stored_outcome_needs_no_call_check_or_same_prompt(fake, caller):
    first = caller.ask()

    assert caller.ask(Prompt(own="Reworded."), check=lambda reply: 1 / 0) == first
    assert (len(fake.requests), caller.steps) == (1, 1)


def test_a_replay_imports_no_sdk(fake, caller, tmp_path):
    caller.journal = Journal(FolderStore(tmp_path))
    caller.ask()
    replay = (
        "import pathlib, sys; from tests.model.caller import *;"
        "from specpanel.journal.stores import FolderStore;"
        "caller = Caller(); caller.journal = Journal(FolderStore(pathlib.Path(sys.argv[1])));"
        "print(caller.ask().reply.points, {'anthropic', 'genai_prices'} & sys.modules.keys())"
    )
    assert (
        subprocess.check_output([sys.executable, "-c", replay, tmp_path], text=True) == "('sound',) set()\n"
    )


@pytest.mark.parametrize("files_kept", range(4))
def test_killed_after_any_write_it_pays_only_for_what_was_lost(fake, caller, files_kept):
    fake.script = lambda request: GOOD if "faults" in request.last_turn else view("flaw")
    whole = caller.ask()
    written = list(caller.store.unsaved().items())
    caller.journal = Journal(MemoryStore(dict(written[:files_kept])))

    assert caller.ask() == whole
    assert len(fake.requests) - 2 == max(2 - files_kept, 0)


def test_a_gap_is_final_until_reopened_and_its_cost_stays(fake, caller):
    fake.script = in_turn("{", "{", GOOD)
    gap = caller.ask().gap
    assert (gap.seat, caller.ask().gap, len(fake.requests)) == ("lens", gap, 2)

    async def reopen(models):
        models.reopen(["lens", "lens", "never-asked"])

    async def spend(models):
        return models.spend

    caller.run(reopen)
    assert caller.ask().reply == View(**GOOD)
    caller.run(reopen)
    assert caller.ask().reply == View(**GOOD)
    assert len(fake.requests) == caller.run(spend).calls == 3


def test_spend_covers_every_run_under_a_journal(fake, caller):
    root = caller.journal
    for run in ("runs/1", "runs/2"):
        caller.journal = root.under(run)
        caller.ask()

    assert (spent(root).calls, spent(caller.journal).calls) == (2, 1)


def test_a_stored_reply_of_another_shape_is_named(fake, caller):
    class Other(Frozen):
        score: int

    caller.ask()
    with pytest.raises(BadInput, match="stored reply of lens"):
        caller.ask(reply=Other)


def test_a_second_process_on_the_same_step_is_stopped(fake, caller):
    async def race(models):
        return await asyncio.gather(*(models.ask(seat(), PROMPT) for _ in "ab"), return_exceptions=True)

    [error] = [result for result in caller.run(race) if isinstance(result, RunStopped)]
    assert "Another process" in str(error)


@pytest.mark.parametrize("gate", ["hold", "wait"])
def test_a_cancelled_call_is_counted_and_its_step_stays_open(fake, caller, gate):
    release = threading.Event()
    fake.script = in_turn(Reply(GOOD, **{gate: release}), GOOD)
    prompt = Prompt(shared=(text("spec", 2000),), own="Review it.")

    async def cancel(models):
        task = asyncio.create_task(models.ask(seat(), prompt))
        while not fake.requests:
            await asyncio.sleep(0.005)
        if gate == "wait":  # a follower starts only once the leader has had its first event
            await models.ask(seat("follower"), prompt)
        task.cancel()
        await asyncio.wait([task])
        return models.spend

    if gate == "wait":
        fake.script = lambda request: Reply(GOOD, wait=release if request.seat == "lens" else None)
    spend = caller.run(cancel)
    release.set()

    assert spend == spent(caller.journal)
    assert spend.input_tokens + spend.cache_write_tokens >= 2000
    assert caller.ask(prompt).reply == View(**GOOD)
