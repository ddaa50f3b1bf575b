"""What a record remembers for later runs: the text that was reviewed, and what people settled."""

import re
from pathlib import PurePosixPath
from typing import Literal

from pydantic import ValidationError

from specpanel.frozen import Frozen
from specpanel.git import blob_id
from specpanel.review.ledger import Settled
from specpanel.review.review import Review

RecordKind = Literal["deliberation", "validation", "tail"]

_OPENING, _CLOSING = "<!-- specpanel:memory v1 ", " -->"
_NAMES: dict[RecordKind, str] = {
    "deliberation": "deliberations/{}-deliberation",
    "validation": "adversarial-reviews/{}-validation",
    "tail": "deliberations/{}-deliberation-tail",
}


class Memory(Frozen):
    reviewed: str = ""  # a blob id
    settled: tuple[Settled, ...] = ()


def memory_block(review: Review) -> str:
    whole = "critique" in review.done and not review.inconclusive
    reviewed = blob_id(review.ledger.text.encode()) if whole else ""
    data = Memory(reviewed=reviewed, settled=tuple(review.ledger.settled())).model_dump_json()
    # As JSON escapes, these can neither end the comment nor break its line.
    inert = re.sub(r"[<>\x7f-\x9f\u2028\u2029]|-(?=-)", lambda found: f"\\u{ord(found[0]):04x}", data)
    return f"{_OPENING}{inert}{_CLOSING}"


def read_memory(record_text: str) -> Memory:
    """Empty if the block is absent or damaged. People may have added notes below it."""
    blocks = re.findall(rf"^{_OPENING}(.*){_CLOSING}\s*?$", record_text, re.MULTILINE)
    try:
        return Memory.model_validate_json(blocks[-1]) if blocks else Memory()
    except ValidationError:
        return Memory()


def record_prefix(spec_path: str, kind: RecordKind) -> str:
    spec = PurePosixPath(spec_path)
    return str(spec.parent / _NAMES[kind].format(spec.stem))


def record_prefixes(spec_path: str) -> tuple[str, ...]:
    """Every record of this spec has a path that starts with one of these, the tail's too."""
    return record_prefix(spec_path, "deliberation"), record_prefix(spec_path, "validation")
