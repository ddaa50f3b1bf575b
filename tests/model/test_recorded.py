"""The client against replies recorded from a real model: SmolLM2 behind llama.cpp's Messages endpoint.

To record them again, serve a model that enforces `output_config.format` at RECORDED_AT, and run this
file with `--record-mode=rewrite`.
"""

import asyncio
from typing import Literal

import pytest

from specpanel.frozen import Frozen
from specpanel.model.seat import Prompt, Seat
from specpanel.model.steps import spent

RECORDED_AT = "http://127.0.0.1:8710"
SYSTEM = "Answer in JSON, in a word or two."

pytestmark = pytest.mark.vcr


@pytest.fixture(scope="module")
def vcr_config():
    def without_headers(request):
        request.headers = {"content-type": "application/json"}
        return request

    return {"match_on": ["method", "path", "body"], "before_record_request": without_headers}


@pytest.fixture(autouse=True)
def local_model(setenv):
    setenv(ANTHROPIC_BASE_URL=RECORDED_AT, ANTHROPIC_API_KEY="none")


class Capital(Frozen):
    city: str
    confidence: Literal["High", "Low"]


def seat(name, max_tokens=200):
    return Seat(name, "smollm2", Capital, max_tokens=max_tokens)


def capital_of(country, **more):
    return Prompt(SYSTEM, ("This is a geography quiz.",), f"Which city is the capital of {country}?", **more)


def test_a_typed_reply(caller):
    answer = caller.run(lambda models: models.ask(seat("france"), capital_of("France")))

    spend = spent(caller.journal)
    assert answer.reply.city == "Paris"
    assert spend.calls == 1 and spend.unpriced_tokens > spend.output_tokens > 0


def test_concurrent_seats_get_their_own_replies(caller):
    asks = {"Italy": "Rome", "Japan": "Tokyo", "Spain": "Madrid"}
    answers = caller.run(lambda models: asyncio.gather(*(models.ask(seat(c), capital_of(c)) for c in asks)))

    assert [answer.reply.city for answer in answers] == list(asks.values())


def test_a_conversation_is_continued_in_a_later_process(caller):
    def first(models):
        return models.ask(seat("first"), capital_of("France", continued=True))

    async def both(models):
        await first(models)
        return await models.ask(seat("second"), Prompt(own="And of Germany?", after="first"))

    caller.run(first)

    assert caller.run(both).reply.city == "Berlin"
    assert spent(caller.journal).calls == 2


def test_a_reply_that_is_cut_off_twice_is_a_gap(caller):
    answer = caller.run(lambda models: models.ask(seat("cramped", max_tokens=3), capital_of("France")))

    assert "cut off" in answer.gap.reason
    assert spent(caller.journal).output_tokens == 3 + 6
