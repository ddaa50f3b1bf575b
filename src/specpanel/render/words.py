"""Small phrases that many views share. All of it is plain text, still to be escaped."""

import re
import textwrap
from collections.abc import Iterable, Mapping, Sized

from specpanel.review.edits import Edit, Option, Question
from specpanel.review.proposal import Estimate
from specpanel.review.spend import Spend

_DIFF_WIDTH = 96


def count(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def listed(names: Iterable[str], last: str = "and") -> str:
    *rest, final = [*names] or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def span(low: object, high: object) -> str:
    return f"{low}" if low == high else f"{low}–{high}"


def clip(text: str, width: int) -> str:
    """At most about `width` characters, ending with a sentence if one ends late enough, else with a word."""
    text = " ".join(text.split())
    if len(text) <= width:
        return text
    head = text[: width + 1]
    stops = [stop.end() for stop in re.finditer(r"[.!?](?= [A-Z`])|[。！？]", head)]
    if stops and stops[-1] > width / 3:
        return head[: stops[-1]]
    words = head.rpartition(" ")[0]
    head = words if len(words) > width / 2 else head
    return head.rstrip(",;:") + ("`…" if head.count("`") % 2 else "…")


def sentence(text: str) -> str:
    """With a stop at its end, so that more may follow."""
    text = text.strip()
    return text if not text or text.rstrip("\"'”)")[-1:] in ".!?…。！？" else f"{text}."


def dollars(amount: float) -> str:
    return f"${amount:,.2f}"


def forecast(estimate: Estimate) -> str:
    minutes = f"{span(*estimate.minutes)} min"
    if estimate.usd:
        return f"${span(*(f'{amount:,.2f}' for amount in estimate.usd))} and {minutes}"
    return f"{span(*(f'{amount:,}' for amount in estimate.tokens))} tokens (no known price) and {minutes}"


def cost(spend: Spend) -> str:
    unpriced = f"{spend.unpriced_tokens:,} tokens with no known price" if spend.unpriced_tokens else ""
    priced = dollars(spend.usd) if spend.usd or not unpriced else ""
    return f"{listed(filter(None, [priced, unpriced]))} for {count(spend.calls, 'model call')}"


def edit_diff(edit: Edit) -> str:
    """For reading, not for applying: long lines are wrapped, since a fence would scroll."""
    sides = (("-", edit.before), ("+", edit.after))
    return "\n".join(
        f"{sign} {piece}"
        for sign, text in sides
        for line in text.strip("\r\n").splitlines()
        for piece in textwrap.wrap(line, _DIFF_WIDTH, break_long_words=False, break_on_hyphens=False) or [""]
    )


def option_text(question: Question, option: Option) -> str:
    """A label that only repeats the topic gives way to the wording that the option would put in."""
    if not option.edits:
        return f"Leave the text as it is. {option.label}"
    if option.label != question.topic or len(option.edits) > 1:
        return option.label
    [edit] = option.edits
    return f"Write “{edit.after.strip()}”" if edit.after.strip() else f"Delete “{edit.before.strip()}”"


def upper_first(text: str) -> str:
    return text[:1].upper() + text[1:]


def record_name(path: str) -> str:
    kinds = re.findall("deliberation|validation|tail", path.rpartition("/")[2])
    return f"{kinds[-1]} record" if kinds else "record"


def file_kinds(names: Iterable[str]) -> list[str]:
    """The run's files, with one pattern for all views and one for all summaries."""
    return list(dict.fromkeys(re.sub(r"^(iter|round)_.*", r"\1_*.md", name) for name in names))


def more(kinds: Mapping[str, Sized]) -> str:
    """Such as "3 more questions and 1 more edit"."""
    return listed(count(len(items), f"more {noun}") for noun, items in kinds.items() if items)
