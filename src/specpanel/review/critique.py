"""The Delphi rounds: each lens's views, the summaries, and the report drawn from them."""

from collections.abc import Iterable, Sequence
from typing import Literal

from pydantic import Field

from specpanel.frozen import Frozen

ROUNDS = 3
QUORUM = 3  # lenses that make a round, a consensus, or a warrant

PointKind = Literal["strength", "weakness", "risk", "suggestion"]
Confidence = Literal["High", "Medium", "Low"]
RiskLevel = Literal["critical", "high", "medium"]
DIMENSIONS = {
    "merit": "Merit",
    "feasibility": "Feasibility",
    "risk_exposure": "Risk exposure",
    "readiness": "Readiness to proceed",
}


class Score(Frozen):
    reason: str = Field(description="A few words. If the score moved, why.")
    score: Literal[1, 2, 3, 4, 5]


class Scores(Frozen):
    merit: Score
    feasibility: Score
    risk_exposure: Score = Field(description="5 is safest.")
    readiness: Score

    def of(self, dimension: str) -> Score:
        score: Score = getattr(self, dimension)
        return score


class Reaction(Frozen):
    peer: str = Field(description="The other lens's name.")
    text: str = Field(description="One sentence.")


class Point(Frozen):
    id: str
    lens: str
    round: int
    kind: PointKind
    text: str
    continues: str = ""


class View(Frozen):
    lens: str
    round: int
    position: str
    points: tuple[Point, ...]
    scores: Scores
    confidence: Confidence
    confidence_reason: str
    reactions: tuple[Reaction, ...] = ()
    changelog: str = ""

    def of_kind(self, kind: PointKind) -> list[Point]:
        return [point for point in self.points if point.kind == kind]


class Claim(Frozen):
    """A statement that rests on points that exist. Its endorsers are derived from them."""

    text: str
    points: tuple[str, ...]
    endorsers: dict[str, int]  # each lens, with the latest round in which it is cited
    rounds: int  # in how many rounds these points, or the ones they continue, were made

    @property
    def has_quorum(self) -> bool:
        return len(self.endorsers) >= QUORUM


class Divergence(Frozen):
    topic: str
    sides: tuple[Claim, Claim]
    trade_off: str


class Recommendation(Claim):
    id: str


class Summary(Frozen):
    consensus: tuple[Claim, ...]
    divergence: tuple[Divergence, ...]
    tensions: tuple[Claim, ...]
    recommendations: tuple[Recommendation, ...]  # ranked
    gaps: tuple[str, ...]


class Spread(Frozen):
    dimension: str
    low: int
    high: int
    low_lenses: tuple[str, ...]
    high_lenses: tuple[str, ...]


class Round(Frozen):
    number: int
    views: tuple[View, ...] = ()
    summary: Summary | None = None

    def view_of(self, lens: str) -> View | None:
        return next((view for view in self.views if view.lens == lens), None)

    def spreads(self) -> list[Spread]:
        return [self._spread(dimension) for dimension in DIMENSIONS] if self.views else []

    def _spread(self, dimension: str) -> Spread:
        scores = {view.lens: view.scores.of(dimension).score for view in self.views}
        low, high = min(scores.values()), max(scores.values())
        return Spread(
            dimension=dimension,
            low=low,
            high=high,
            low_lenses=tuple(lens for lens, score in scores.items() if score == low),
            high_lenses=tuple(lens for lens, score in scores.items() if score == high),
        )


class Theme(Claim):
    theme: str


class Risk(Claim):
    level: RiskLevel


class Report(Frozen):
    executive_summary: str
    consensus: tuple[Claim, ...]
    divergence: tuple[Divergence, ...]
    strengths: tuple[Theme, ...]
    weaknesses: tuple[Theme, ...]
    risks: tuple[Risk, ...]  # worst first


class Move(Frozen):
    lens: str
    round: int
    dimension: str
    before: int
    after: int
    reason: str


class Points:
    """Every point made so far, by id."""

    def __init__(self, rounds: Iterable[Round]) -> None:
        self._by_id = {point.id: point for held in rounds for view in held.views for point in view.points}

    def find(self, cited: str) -> Point | None:
        return self._by_id.get(cited.strip(" []").lower())

    def claim(self, text: str, cited: Iterable[str]) -> Claim | None:
        """None if it cites no point that exists."""
        found = {point for name in cited if (point := self.find(name))}
        points = sorted(found, key=lambda point: (point.round, point.id))
        if not points or not text.strip():
            return None
        return Claim(
            text=text,
            points=tuple(point.id for point in points),
            endorsers={point.lens: point.round for point in points},
            rounds=len({round_number for point in points for round_number in self._rounds_of(point)}),
        )

    def _rounds_of(self, point: Point) -> list[int]:
        earlier = self._by_id.get(point.continues)
        return [point.round, *(self._rounds_of(earlier) if earlier else ())]


def rank(claims: Iterable[Claim]) -> tuple[Recommendation, ...]:
    ranked = sorted(claims, key=lambda claim: (-len(claim.endorsers), -claim.rounds))
    return tuple(Recommendation(id=f"R{place}", **dict(claim)) for place, claim in enumerate(ranked, 1))


def last_view(rounds: Sequence[Round], lens: str) -> View | None:
    return next((view for held in reversed(rounds) if (view := held.view_of(lens))), None)


def moves(rounds: Sequence[Round]) -> list[Move]:
    return [
        Move(
            lens=view.lens,
            round=view.round,
            dimension=name,
            before=old.score,
            after=new.score,
            reason=new.reason,
        )
        for index, held in enumerate(rounds)
        for view in held.views
        if (earlier := last_view(rounds[:index], view.lens))
        for name in DIMENSIONS
        if (old := earlier.scores.of(name)).score != (new := view.scores.of(name)).score
    ]
