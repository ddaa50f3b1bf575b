"""What a review gave its author, in one shape for the panel and the baselines."""

from pydantic import Field

from specpanel.frozen import Frozen
from specpanel.review.facts import Quote
from specpanel.review.spend import Spend


class Edit(Frozen):
    before: str
    after: str
    why: str = ""  # the reason and quotes shown with it
    seats: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return lines(self.before, self.after, self.why)


class Item(Frozen):
    """One question, offered edit, conflict, finding or recommendation."""

    text: str
    seats: tuple[str, ...] = ()


class Result(Frozen):
    revised: str
    edits: tuple[Edit, ...] = ()
    raised: tuple[Item, ...] = ()
    quotes: tuple[Quote, ...] = ()
    spend: Spend = Field(default_factory=Spend)
    seat_tokens: dict[str, int] = Field(default_factory=dict)
    gaps: int = 0


def tokens(spend: Spend) -> int:
    return spend.input_tokens + spend.cache_write_tokens + spend.cache_read_tokens + spend.output_tokens


def lines(*parts: str) -> str:
    return "\n".join(part for part in parts if part)


def cited(quotes: tuple[Quote, ...]) -> str:
    return lines(*(f"{quote.source}: {quote.quote}" for quote in quotes))
