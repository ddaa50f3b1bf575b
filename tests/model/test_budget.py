import asyncio
import random

import pytest

from specpanel.errors import BudgetSpent, TokensSpent
from specpanel.model.budget import Limit
from specpanel.model.prices import cost
from specpanel.model.seat import Prompt
from specpanel.model.steps import spent
from tests.model.caller import GOOD, PROMPT, seat, text, wave
from tests.rig.messages import Reply, Simulation


def test_a_call_that_could_pass_the_limit_is_not_sent_and_can_be_resumed(fake, caller):
    caller.limit = Limit(usd=0.1, tokens=1)
    with pytest.raises(BudgetSpent, match=r"\$0.00 of the \$0.10 budget .* \(lens\) could cost \$0.20"):
        caller.ask(max_tokens=10_000)
    assert fake.requests == []

    caller.limit = Limit(usd=1, tokens=1)
    assert caller.ask(max_tokens=10_000).reply
    assert fake.requests[0].body["max_tokens"] == 10_000


def test_calls_wait_when_only_reservations_are_in_the_way(fake, caller):
    fake.script = lambda request: Reply(GOOD, delay=0.02)
    caller.limit = Limit(usd=0.5, tokens=1)
    answers = caller.run(lambda models: wave(models, lambda name: PROMPT, max_tokens=10_000))

    assert all(answer.reply for answer in answers) and fake.peak_in_flight <= 2


@pytest.mark.parametrize("simulation", [Simulation(thinking_tokens=980)])
@pytest.mark.parametrize("seed", range(5))
def test_the_bill_never_passes_the_limit_across_faults_and_processes(fake, caller, seed):
    dice = random.Random(seed)
    replies = [GOOD, "{", Reply(GOOD, stop_reason="max_tokens"), Reply(status=529)]
    fake.script = lambda request: dice.choice(replies)
    caller.limit = Limit(usd=dice.uniform(0.05, 0.3), tokens=1)
    prompt = Prompt(shared=(text("spec", 3000),), own="Go.")

    for _ in range(2):
        results = caller.run(
            lambda models: asyncio.gather(
                *(models.ask(seat(f"s{n}"), prompt) for n in range(16)), return_exceptions=True
            )
        )
        assert any(isinstance(result, BudgetSpent) for result in results)

    output = sum(request.usage.get("output_tokens", 0) for request in fake.requests)
    billed = fake.input_costs()["billed"] + output * 20 / 1e6
    assert 0 < billed <= caller.limit.usd
    assert spent(caller.journal).usd == pytest.approx(billed)


def test_chinese_is_reserved_at_three_tokens_a_character(fake, caller):
    caller.limit = Limit(usd=5, tokens=30_000)
    assert caller.ask(Prompt(own="a" * 30_000), name="english", model="local").reply
    caller.journal = caller.journal.under("other")
    with pytest.raises(TokensSpent, match="could take 31,"):
        caller.ask(Prompt(own="需" * 10_000), model="local")


def test_an_unpriced_model_is_capped_in_tokens(fake, caller):
    caller.limit = Limit(usd=0.0001, tokens=5000)
    prompt = Prompt(own=text("spec", 1500))
    caller.ask(prompt, name="first", model="local")

    with pytest.raises(TokensSpent, match=r"of 5,000 tokens .* `budget.tokens`"):
        caller.ask(prompt, name="second", model="local")
    assert spent(caller.journal).usd == 0


@pytest.mark.parametrize(
    "model", ["claude-sonnet-5-6", "global.anthropic.claude-sonnet-5-6", "anthropic/claude-sonnet-5-6"]
)
def test_each_kind_of_token_has_its_price(model):
    usd = cost(model, input=1000, cache_write=2000, cache_read=30_000, output=400)

    assert usd == pytest.approx((1000 * 2 + 2000 * 2.5 + 30_000 * 0.1 + 400 * 10) / 1e6)
