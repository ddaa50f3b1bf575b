"""One lens in one round."""

from collections.abc import Sequence

from pydantic import Field

from specpanel.frozen import Frozen
from specpanel.method.prompts import prompt
from specpanel.method.sitting import Sitting
from specpanel.model.seat import Fault, Seat
from specpanel.review.critique import (
    DIMENSIONS,
    Confidence,
    Point,
    PointKind,
    Points,
    Reaction,
    Round,
    Scores,
    View,
    last_view,
)
from specpanel.review.remarks import Caveats, MissingContext


class PointReply(Frozen):
    text: str
    continues: str = Field("", description="The id of your earlier point that this one carries on, if any.")


class LensReply(Frozen):
    """One schema serves all three rounds, so that they share the prompt cache."""

    strengths: tuple[PointReply, ...]
    weaknesses: tuple[PointReply, ...]
    risks: tuple[PointReply, ...]
    suggestions: tuple[PointReply, ...]
    position: str = Field(description="Where you stand, in one or two sentences.")
    scores: Scores
    confidence: Confidence
    confidence_reason: str = Field(description="One sentence.")
    reactions: tuple[Reaction, ...]
    changelog: str
    caveats: Caveats = ()
    missing_context: MissingContext = ()

    def by_kind(self) -> dict[PointKind, tuple[PointReply, ...]]:
        return {
            "strength": self.strengths,
            "weakness": self.weaknesses,
            "risk": self.risks,
            "suggestion": self.suggestions,
        }


def lens_step(sitting: Sitting, name: str, number: int) -> str:
    return sitting.step(f"lens-{name}-r{number}")


async def ask_lens(sitting: Sitting, name: str, earlier: Sequence[Round]) -> View | None:
    number, previous = len(earlier) + 1, last_view(earlier, name)
    asked = prompt(
        "lens",
        text=sitting.review.ledger.base,
        diff=sitting.diff,
        proposal=sitting.proposal,
        name=name,
        number=number,
        last_round=earlier[-1] if earlier else None,
        previous=previous,
    )
    model = sitting.proposal.config.models.panel
    seat = Seat(lens_step(sitting, name, number), model, LensReply, lambda reply: _faults(reply, previous))
    reply = await sitting.ask(seat, asked)
    return _view(reply, name, number, Points(earlier)) if reply else None


def _faults(reply: LensReply, previous: View | None) -> list[Fault]:
    if not any(point.text.strip() for points in reply.by_kind().values() for point in points):
        return [Fault("The view makes no point at all.", fatal=True)]
    return [
        Fault(f"Your score for {name} moved, and you do not say why.", fatal=True)
        for name in DIMENSIONS
        if previous
        and previous.scores.of(name).score != reply.scores.of(name).score
        and not (reply.scores.of(name).reason + reply.changelog).strip()
    ]


def _view(reply: LensReply, name: str, number: int, earlier: Points) -> View:
    def continued(point: PointReply) -> str:
        found = earlier.find(point.continues)
        return found.id if found and found.lens == name else ""

    points = [
        Point(
            id=f"{name}.r{number}.{kind}{place}",
            lens=name,
            round=number,
            kind=kind,
            text=point.text,
            continues=continued(point),
        )
        for kind, made in reply.by_kind().items()
        for place, point in enumerate(made, 1)
        if point.text.strip()
    ]
    return View(
        lens=name,
        round=number,
        position=reply.position,
        points=tuple(points),
        scores=reply.scores,
        confidence=reply.confidence,
        confidence_reason=reply.confidence_reason,
        reactions=reply.reactions if number > 1 else (),
        changelog=reply.changelog if number > 1 else "",
    )
