import asyncio

import pytest

from specpanel.errors import BadInput, RunStopped
from specpanel.model.seat import Prompt
from specpanel.model.steps import spent
from tests.model.caller import GOOD, View, text, view, wave
from tests.rig.messages import KEY, Reply, Simulation, in_turn

MID_STREAM = [Reply(GOOD, sse_error="overloaded_error"), Reply(GOOD, drop=True), Reply(GOOD, end_early=True)]
PASSING = [*MID_STREAM, Reply(status=408), Reply(status=500), Reply(status=529), Reply(status=429)]


@pytest.mark.parametrize("fault", PASSING)
def test_a_passing_fault_does_not_use_up_the_retry(fake, caller, fault):
    fake.script = in_turn(fault, "{", fault, GOOD)

    assert caller.ask().reply == View(**GOOD)
    assert len(caller.slept) == 2


@pytest.mark.parametrize("fault", MID_STREAM)
def test_a_broken_stream_counts_as_spend(fake, caller, fault):
    fake.script = in_turn(fault, GOOD)
    caller.ask()

    spend = spent(caller.journal)
    assert spend.calls == 2
    assert spend.input_tokens == sum(request.usage["input_tokens"] for request in fake.requests)
    assert spend.output_tokens == sum(request.usage["output_tokens"] for request in fake.requests)


@pytest.mark.parametrize("fault", PASSING)
def test_a_service_that_stays_down_stops_the_run_and_leaves_no_gap(fake, caller, fault):
    fake.script = in_turn(fault)
    with pytest.raises(RunStopped, match="Resume"):
        caller.ask()
    assert 30 < sum(caller.slept) <= 900

    fake.script = in_turn(GOOD)
    assert caller.ask().reply == View(**GOOD)


@pytest.mark.parametrize(
    ("fault", "kind", "says"),
    [
        (Reply(status=401, message=f"bad key {KEY}"), BadInput, "ANTHROPIC_API_KEY"),
        (Reply(status=403), BadInput, "may not use claude-opus-5-6"),
        (Reply(status=404), BadInput, "does not know the model claude-opus-5-6"),
        (Reply(status=429, error_code="enforced_spend_limit_reached"), RunStopped, "spend limit"),
        (Reply(status=402), RunStopped, "out of credit"),
        (Reply(status=400, message="Your credit balance is too low"), RunStopped, "out of credit"),
        (Reply(status=400, message=f"odd\n::error::{KEY}"), RunStopped, "odd ::error::[redacted]"),
        (Reply(status=400, message="thinking is not supported"), RunStopped, "thinking is not supported"),
    ],
)
def test_what_fails_at_once_with_nothing_stored(fake, caller, fault, kind, says):
    fake.script = in_turn(fault)
    with pytest.raises(kind) as raised:
        caller.ask()

    assert says in str(raised.value) and KEY not in str(raised.value)
    assert (len(fake.requests), caller.journal.names()) == (1, [])


def echoed(fake, caller, words):
    """What is left of these words in a reply, and in the service's complaint."""
    fake.script = in_turn(view(words))
    (in_reply,) = caller.ask(name="first").reply.points
    fake.script = in_turn(Reply(status=400, message=words))
    with pytest.raises(RunStopped) as raised:
        caller.ask(name="second")
    return in_reply, str(raised.value).partition("(")[2].removesuffix(").")


@pytest.mark.parametrize("secret", ["sk-12345", "onlylettersbutlong"])
@pytest.mark.parametrize(
    "name",
    [
        "GITHUB_TOKEN",
        "SPECPANEL_SOURCES_TOKEN",
        "SPECPANEL_APP_PRIVATE_KEY",
        "ACTIONS_ID_TOKEN_REQUEST_TOKEN",
        "ACTIONS_RUNTIME_TOKEN",
        "ANTHROPIC_IDENTITY_TOKEN",
        "AWS_SECRET_ACCESS_KEY",
        "AWS_BEARER_TOKEN_BEDROCK",
    ],
)
def test_replies_and_errors_hide_the_same_secrets(fake, caller, setenv, name, secret):
    setenv(**{name: f"{secret}\n"})
    assert echoed(fake, caller, f"Use {secret} now") == ("Use [redacted] now",) * 2


def test_a_secret_that_holds_another_is_hidden_whole(fake, caller, setenv):
    setenv(GITHUB_TOKEN="a-token-012345", SPECPANEL_SOURCES_TOKEN="a-token-012345-and-more")
    assert echoed(fake, caller, "a-token-012345-and-more") == ("[redacted]",) * 2


@pytest.mark.parametrize(
    ("dummy", "in_error"),
    [
        ("none", "none"),
        ("placeholder", "[redacted]"),
        ("not-needed", "[redacted]"),
        ("10000000", "[redacted]"),
    ],
)
def test_a_dummy_key_that_is_an_ordinary_word_stays_in_a_reply(fake, caller, setenv, dummy, in_error):
    setenv(AWS_SECRET_ACCESS_KEY=dummy)
    assert echoed(fake, caller, dummy) == (dummy, in_error)


def test_retry_after_is_obeyed(fake, caller):
    fake.script = in_turn(*[Reply(status=429, headers={"retry-after": "42"})] * 10, GOOD)

    assert caller.ask().reply == View(**GOOD)
    assert caller.slept == [42] * 10


@pytest.mark.parametrize("simulation", [Simulation(input_tokens_per_minute=3000, minute=0.2)])
def test_a_low_rate_limit_only_slows_a_wave(fake, caller):
    caller.sleep = lambda seconds: asyncio.sleep(0.05)
    answers = caller.run(lambda models: wave(models, lambda name: Prompt(own=text(name, 2000))))

    assert all(answer.reply for answer in answers)
    assert 429 in [request.status for request in fake.requests]


@pytest.mark.parametrize("simulation", [Simulation(input_tokens_per_minute=3000)])
@pytest.mark.parametrize("tokens", [3100, 30_000])
def test_a_prompt_that_can_never_fit_the_rate_limit_names_the_setting(fake, caller, tokens):
    with pytest.raises(RunStopped, match=r"3,000 input tokens a minute. Lower `context.budget`"):
        caller.ask(Prompt(own=text("spec", tokens)))

    assert caller.slept == []
