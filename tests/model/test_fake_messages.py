"""Other tests lean on the fake's strictness and on its simulated cache, so both are shown to work."""

import threading
from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest

from tests.model.caller import MODEL, text
from tests.rig.messages import KEY, FakeMessages, Reply, Simulation


def block(words, marked=False):
    return {"type": "text", "text": words} | ({"cache_control": {"type": "ephemeral"}} if marked else {})


def user(*blocks):
    return {"role": "user", "content": list(blocks)}


def schema(**fields):
    shape = {"type": "object", "properties": fields, "additionalProperties": False}
    return {"format": {"type": "json_schema", "schema": shape | {"$defs": {"Self": shape}}}}


SPEC = text("spec", 1000)
FORGED = {"role": "assistant", "content": [{"type": "thinking", "thinking": "", "signature": "x:0"}]}


def post(fake, **changes):
    body = {"model": MODEL, "max_tokens": 99, "stream": True, "messages": [user(block(SPEC, marked=True))]}
    headers = {"authorization": f"Bearer {KEY}"}
    return httpx2.post(f"{fake.url}/v1/messages", json=body | changes, headers=headers, verify=False)


@pytest.mark.parametrize(
    ("changes", "says"),
    [
        ({"temperature": 0}, "temperature"),
        ({"messages": [user(*[block("a", marked=True)] * 5)]}, "maximum of 4"),
        ({"messages": [user(block(" "))]}, "non-whitespace"),
        ({"messages": [user(block("a")), {"role": "assistant", "content": "{"}]}, "end with a user"),
        ({"messages": [user(block("a")), FORGED, user(block("b"))]}, "signature"),
        ({"output_config": schema(a={"type": "integer", "minimum": 1})}, "minimum"),
        ({"output_config": schema(**{f"f{n}": {"type": "string"} for n in range(25)})}, "optional"),
        ({"output_config": schema(a={"$ref": "#/$defs/Self"})}, "recursive"),
    ],
)
def test_what_the_fake_rejects(fake, changes, says):
    response = post(fake, **changes)

    assert response.status_code == 400 and says in response.text


@pytest.mark.parametrize(
    ("simulation", "changes", "is_read"),
    [
        (None, {}, True),
        (None, {"messages": [user(block(SPEC), *[block("a")] * 19, block("b", marked=True))]}, True),
        (None, {"messages": [user(block(SPEC), *[block("a")] * 20, block("b", marked=True))]}, False),
        (None, {"messages": [user(block(SPEC))]}, False),
        (None, {"model": "claude-sonnet-5-6"}, False),
        (None, {"output_config": {"effort": "low"}}, False),
        (None, {"system": "Other."}, False),
        (Simulation(cache_seconds=0), {}, False),
        (Simulation(smallest_cached=4096), {}, False),
    ],
)
def test_when_the_cache_is_read(fake, changes, is_read):
    post(fake)
    post(fake, **changes)

    assert bool(fake.requests[1].usage["cache_read_input_tokens"]) == is_read


def test_calls_that_start_together_each_pay_for_a_write(fake):
    together = threading.Barrier(3)
    fake.script = lambda request: Reply(hold=together)
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(post, [fake] * 3))

    once = 1001 * 4 / 1e6
    assert fake.input_costs() == pytest.approx(
        {"billed": 3 * 1.25 * once, "ideal": (1.25 + 2 * 0.05) * once, "uncached": 3 * once}
    )


def test_a_mistake_in_a_script_reaches_the_test():
    with pytest.raises(KeyError), FakeMessages(lambda request: {}["unscripted"]) as fake:
        assert post(fake).status_code == 400
