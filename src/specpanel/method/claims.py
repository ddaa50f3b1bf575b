"""Claims as the synthesizer and the report writer make them, and what code keeps of them."""

from collections.abc import Iterable

from pydantic import Field

from specpanel.frozen import Frozen
from specpanel.review.critique import Claim, Divergence, Points


class ClaimReply(Frozen):
    text: str
    points: tuple[str, ...] = Field(description="Ids of the points that make this claim.")


class DivergenceReply(Frozen):
    topic: str
    one_side: ClaimReply
    other_side: ClaimReply
    trade_off: str


def grounded(points: Points, replies: Iterable[ClaimReply]) -> tuple[Claim, ...]:
    return tuple(claim for reply in replies if (claim := points.claim(reply.text, reply.points)))


def consensus(points: Points, replies: Iterable[ClaimReply]) -> tuple[Claim, ...]:
    return tuple(claim for claim in grounded(points, replies) if claim.has_quorum)


def divergences(points: Points, replies: Iterable[DivergenceReply]) -> tuple[Divergence, ...]:
    return tuple(
        Divergence(topic=reply.topic, sides=(sides[0], sides[1]), trade_off=reply.trade_off)
        for reply in replies
        if len(sides := grounded(points, (reply.one_side, reply.other_side))) == 2
    )
