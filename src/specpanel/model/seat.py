"""What a caller of the model client hands over, and what it gets back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, Literal, NamedTuple, TypeVar

from pydantic import BaseModel

from specpanel.review.spend import Gap

R = TypeVar("R", bound=BaseModel)
Effort = Literal["low", "medium", "high"]


class Fault(NamedTuple):
    """Something wrong with a reply, in words for the model. A fatal one makes the reply unusable."""

    message: str
    fatal: bool = False


def no_faults(_: object) -> Sequence[Fault]:
    return ()


@dataclass(frozen=True)
class Seat(Generic[R]):
    name: str  # of the step; unique in a journal
    model: str
    reply: type[R]
    check: Callable[[R], Sequence[Fault]] = no_faults
    max_tokens: int = 8000  # thinking included
    effort: Effort = "medium"


@dataclass(frozen=True)
class Prompt:
    system: str = ""
    # Blocks that other calls also begin with, the most widely shared first. They are cached.
    shared: tuple[str, ...] = ()
    own: str = ""
    # An earlier step whose conversation this one continues, with `own` as the new turn.
    after: str = ""
    # A later call may continue this one, so its end is worth caching.
    continued: bool = False


@dataclass(frozen=True)
class Answer(Generic[R]):
    """Holds either a reply or a gap."""

    reply: R | None = None
    gap: Gap | None = None
    thinking: float = 0  # the reply's hidden tokens for each written one
