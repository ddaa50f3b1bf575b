import enum
import json
from typing import Annotated, Literal

import pytest
from pydantic import Field

from specpanel.frozen import Frozen
from specpanel.model.replies import parse
from tests.model.caller import GOOD, View, view
from tests.rig.messages import Reply, in_turn

REFUSED = Reply("", stop_reason="refusal", refusal="cyber")
CUT = Reply('{"confid', stop_reason="max_tokens")
UNENFORCED = Reply("stray words", stop_reason="schema_enforcement_failed")


@pytest.mark.parametrize(
    ("first", "named"),
    [
        ("Looks fine to me.", "Invalid JSON"),
        ("", "Invalid JSON"),
        ("[]", "reply: Input should be an object"),
        ({"confidence": "High"}, "points: Field required"),
        ({"confidence": "Sure", "points": []}, "confidence: Input should be 'High' or 'Low'"),
        (view("fatal one"), "fatal one is wrong"),
        (view("flaw one"), "flaw one is wrong"),
    ],
)
def test_the_retry_continues_the_conversation_and_names_the_fault(fake, caller, first, named):
    fake.script = in_turn(first, GOOD)

    assert caller.ask().reply == View(**GOOD)
    asked, again = fake.requests
    assert named in again.last_turn and again.text.startswith(asked.text)


@pytest.mark.parametrize(
    ("first", "retry", "kept"),
    [
        (view("flaw 1", "flaw 2"), view("flaw 3"), ("flaw 3",)),
        (view("flaw 1"), view("flaw 2"), ("flaw 2",)),
        (view("flaw 1"), view("flaw 2", "flaw 3"), ("flaw 1",)),
        (view("flaw 1", "flaw 2"), view("fatal"), ("flaw 1", "flaw 2")),
        (view("fatal"), view("flaw 1", "flaw 2"), ("flaw 1", "flaw 2")),
        (view("flaw 1"), REFUSED, ("flaw 1",)),
        (view("flaw 1"), Reply(status=413), ("flaw 1",)),
    ],
)
def test_the_better_usable_reply_is_kept(fake, caller, first, retry, kept):
    fake.script = in_turn(first, retry)

    assert caller.ask().reply.points == caller.ask().reply.points == kept
    assert len(fake.requests) == 2


@pytest.mark.parametrize(
    ("reply", "calls", "reason"),
    [
        ("{", 2, "malformed"),
        (view("flaw", "fatal one"), 2, "fatal one is wrong"),
        (CUT, 2, "cut off"),
        (UNENFORCED, 2, "schema_enforcement_failed"),
        (Reply(GOOD, stop_reason="pause_turn"), 2, "pause_turn"),
        (REFUSED, 1, "refused (cyber)"),
        (Reply(GOOD, stop_reason="refusal"), 1, "refused (no category"),
        (Reply("{", stop_reason="model_context_window_exceeded"), 1, "`context.budget`"),
        (Reply(status=400, message="prompt is too long: 9 tokens > 8 maximum"), 1, "`context.budget`"),
        (Reply(status=413), 1, "`context.budget`"),
    ],
)
def test_what_ends_as_a_gap(fake, caller, reply, calls, reason):
    fake.script = in_turn(reply)
    answer = caller.ask()

    assert answer.reply is None and reason in answer.gap.reason
    assert (len(fake.requests), caller.steps) == (calls, 1)


def test_a_cut_off_reply_is_asked_for_again_shorter_and_with_more_room(fake, caller):
    fake.script = in_turn(CUT, GOOD)

    assert caller.ask().reply == View(**GOOD)
    again = fake.requests[1]
    assert (again.body["max_tokens"], len(again.body["messages"])) == (2000, 1)
    assert "shorter" in again.last_turn


def test_a_failed_enforcement_is_sent_again_unchanged(fake, caller):
    fake.script = in_turn(UNENFORCED, GOOD)

    assert caller.ask().reply == View(**GOOD)
    assert fake.requests[0].raw == fake.requests[1].raw


class Severity(enum.Enum):
    HIGH = "high"


class Accept(Frozen):
    stance: Literal["accept"]


class Object(Frozen):
    stance: Literal["object"]
    severity: Severity | None
    words: str


class Turns(Frozen):
    turns: list[Annotated[Accept | Object, Field(discriminator="stance")]]


def test_only_fixed_choices_have_their_letter_case_put_right():
    turns = [{"stance": "Accept"}, {"stance": "OBJECT", "severity": "High", "words": "High"}]

    assert parse(Turns, json.dumps({"turns": turns})).turns == [
        Accept(stance="accept"),
        Object(stance="object", severity=Severity.HIGH, words="High"),
    ]
