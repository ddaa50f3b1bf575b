import pytest

from specpanel.model.seat import Prompt
from tests.model.caller import GOOD, seat, view
from tests.rig.messages import Reply, Simulation, in_turn


def talk(turns, system="You speak for ops."):
    async def job(models):
        answers = [await models.ask(seat("t1"), Prompt(system, ("The spec.",), "Turn 1", continued=True))]
        for n in range(2, turns + 1):
            prompt = Prompt(own=f"Turn {n}", after=f"t{n - 1}", continued=True)
            answers.append(await models.ask(seat(f"t{n}"), prompt))
        return answers

    return job


def thinking_blocks(request):
    return sum(block.content["type"] == "thinking" for block in request.blocks)


def test_a_resumed_conversation_is_the_same_byte_for_byte(fake, caller):
    fake.script = lambda request: GOOD if "faults" in request.last_turn else view("flaw")
    caller.run(talk(3))
    unbroken = [request.raw for request in fake.requests]

    caller.journal = caller.journal.under("resumed")
    for turns in (1, 2, 3):
        caller.run(talk(turns))

    assert [request.raw for request in fake.requests[6:]] == unbroken
    assert [thinking_blocks(request) for request in fake.requests[:6]] == [0, 1, 2, 3, 4, 5]


def test_after_a_reworded_prompt_only_the_old_thinking_is_left_out(fake, caller):
    caller.run(talk(2))
    caller.run(talk(4, system="Reworded."))

    assert [(r.status, thinking_blocks(r)) for r in fake.requests[2:]] == [(200, 0), (200, 1)]
    assert fake.requests[2].text.count("sound") == 2


def test_thinking_that_the_service_turns_down_is_left_out(fake, caller):
    caller.run(talk(1))
    fake.account = "another"

    assert all(answer.reply for answer in caller.run(talk(3)))
    assert [request.status for request in fake.requests[1:3]] == [400, 200]


def test_a_refused_turn_is_not_kept_but_what_it_was_told_is(fake, caller):
    fake.script = lambda request: Reply("I will not", stop_reason="refusal") if request.seat == "t2" else GOOD

    assert [bool(answer.gap) for answer in caller.run(talk(3))] == [False, True, False]
    assert fake.requests[2].last_turn == "Turn 2\n\nTurn 3"
    assert "I will not" not in fake.requests[2].text


def test_a_worse_retry_is_not_kept(fake, caller):
    fake.script = lambda request: (
        in_turn(view("flaw"), view("fatal"))(request) if request.seat == "t1" else GOOD
    )
    caller.run(talk(2))

    assert "flaw" in fake.requests[2].text and "fatal" not in fake.requests[2].text


def test_blank_blocks_are_not_sent(fake, caller):
    assert caller.ask(Prompt(system="", shared=("", "The spec.", " \n"), own="Review it.")).reply
    assert fake.requests[0].text == "The spec.\n\nReview it."


@pytest.mark.parametrize("simulation", [Simulation(thinking_tokens=900)])
def test_a_long_conversation_pays_for_each_turn_once(fake, caller):
    caller.run(talk(12))

    costs = fake.input_costs()
    assert costs["billed"] <= 1.1 * costs["ideal"] < 0.5 * costs["uncached"]
