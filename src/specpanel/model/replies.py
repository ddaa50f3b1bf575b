"""Reading a reply, judging it, and telling the model what to put right."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError
from pydantic_core import from_json

from specpanel.model.seat import Fault, R, Seat
from specpanel.model.steps import Attempt, Outcome

TOO_LONG = "the prompt does not fit the model's context window; lower `context.budget`"
CUT_OFF_NOTE = "Your first reply to this was cut off at the length limit. Give fewer and shorter items."
MOST_FAULTS_NAMED = 20


@dataclass(frozen=True)
class Verdict:
    flaws: int = 0
    unusable: str = ""  # why, in words for a person
    note: str | None = None  # what a retry is told; none if there is to be no retry


def judge(seat: Seat[R], attempt: Attempt) -> Verdict:
    match attempt.stop_reason:
        case "end_turn":
            return _judge_faults(_faults(seat, attempt.text))
        case "refusal":
            return Verdict(unusable=f"the model refused ({attempt.refusal or 'no category given'})")
        case "model_context_window_exceeded":
            return Verdict(unusable=TOO_LONG)
        case "max_tokens":
            return Verdict(unusable="the reply was cut off at the length limit", note=CUT_OFF_NOTE)
        case other:
            return Verdict(unusable=f"the service ended the reply with `{other}`", note="")


def best(verdicts: Sequence[Verdict]) -> Outcome:
    """The usable attempt with the fewest flaws, the later on a tie; or else a gap."""
    usable = [number for number, verdict in enumerate(verdicts) if not verdict.unusable]
    if not usable:
        return Outcome(gap=verdicts[-1].unusable)
    return Outcome(accepted=min(reversed(usable), key=lambda number: verdicts[number].flaws))


def parse(kind: type[R], text: str) -> R:
    """Raises ValidationError. The letter case of a fixed choice is style, and is put right."""
    try:
        return kind.model_validate_json(text)
    except ValidationError as error:
        if error.errors()[0]["type"] == "json_invalid":
            raise
    schema = kind.model_json_schema()
    return kind.model_validate_json(json.dumps(_recased(from_json(text), schema, schema.get("$defs", {}))))


def _recased(value: Any, schema: dict[str, Any], definitions: dict[str, Any]) -> Any:
    if "$ref" in schema:
        schema = definitions[schema["$ref"].rpartition("/")[2]]
    for option in schema.get("anyOf", schema.get("oneOf", ())):
        value = _recased(value, option, definitions)
    if isinstance(value, dict):
        fields = schema.get("properties", {})
        return {key: _recased(item, fields.get(key, {}), definitions) for key, item in value.items()}
    if isinstance(value, list):
        return [_recased(item, schema.get("items", {}), definitions) for item in value]
    choices = schema.get("enum", [schema.get("const")])
    if isinstance(value, str) and value not in choices:
        return {c.casefold(): c for c in choices if isinstance(c, str)}.get(value.casefold(), value)
    return value


def _faults(seat: Seat[R], text: str) -> Sequence[Fault]:
    try:
        reply = parse(seat.reply, text)
    except ValidationError as error:
        return [
            Fault(f"{'.'.join(map(str, problem['loc'])) or 'reply'}: {problem['msg']}", fatal=True)
            for problem in error.errors()
        ]
    return seat.check(reply)


def _judge_faults(faults: Sequence[Fault]) -> Verdict:
    if not faults:
        return Verdict()
    worst, *_ = named = sorted(faults, key=lambda fault: not fault.fatal)[:MOST_FAULTS_NAMED]
    listed = "".join(f"- {fault.message}\n" for fault in named)
    return Verdict(
        flaws=len(faults),
        unusable=f"the reply was malformed: {worst.message}" if worst.fatal else "",
        note=f"Your reply has these faults:\n{listed}Send the whole reply again with them put right, "
        "and keep the rest as it was.",
    )
