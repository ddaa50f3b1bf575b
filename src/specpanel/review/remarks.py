"""What any seat may say about the limits of its own reply."""

from typing import Annotated, Literal, Protocol

from pydantic import Field

from specpanel.frozen import Frozen

Caveats = Annotated[tuple[str, ...], Field(description="Real doubts about this reply. Usually empty.")]
MissingContext = Annotated[
    tuple[str, ...], Field(description="Documents you needed and were not shown. Usually empty.")
]


class Remarked(Protocol):
    @property
    def caveats(self) -> tuple[str, ...]: ...

    @property
    def missing_context(self) -> tuple[str, ...]: ...


class Remark(Frozen):
    seat: str
    kind: Literal["caveat", "missing_context"]
    text: str


def remarks_of(seat: str, reply: Remarked) -> list[Remark]:
    caveats = [Remark(seat=seat, kind="caveat", text=text) for text in reply.caveats]
    missing = [Remark(seat=seat, kind="missing_context", text=text) for text in reply.missing_context]
    return [remark for remark in caveats + missing if remark.text.strip()]
