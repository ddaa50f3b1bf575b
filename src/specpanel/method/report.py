"""The report writer, who reads the whole critique."""

from typing import get_args

from specpanel.frozen import Frozen
from specpanel.method.claims import ClaimReply, DivergenceReply, divergences, grounded
from specpanel.method.prompts import prompt
from specpanel.method.sitting import Sitting
from specpanel.model.seat import Fault, Seat
from specpanel.review.critique import ROUNDS, Claim, Points, Report, Risk, RiskLevel, Theme
from specpanel.review.remarks import Caveats, MissingContext

SHORT_OF_CONSENSUS = "Short of a consensus in every round"


class ThemeReply(ClaimReply):
    theme: str


class RiskReply(ClaimReply):
    level: RiskLevel


class ReportReply(Frozen):
    consensus: tuple[ClaimReply, ...]
    divergence: tuple[DivergenceReply, ...]
    strengths: tuple[ThemeReply, ...]
    weaknesses: tuple[ThemeReply, ...]
    risks: tuple[RiskReply, ...]
    executive_summary: str
    caveats: Caveats = ()
    missing_context: MissingContext = ()


async def write_report(sitting: Sitting) -> None:
    rounds = sitting.review.rounds
    model = sitting.proposal.config.models.support
    seat = Seat(sitting.step("report"), model, ReportReply, _faults, max_tokens=10_000)
    asked = prompt("report", text=sitting.review.ledger.base, diff=sitting.diff, rounds=rounds)
    reply = await sitting.ask(seat, asked)
    sitting.finish("report", report=_report(reply, Points(rounds)) if reply else None)


def _faults(reply: ReportReply) -> list[Fault]:
    return [] if reply.executive_summary.strip() else [Fault("The executive summary is empty.", fatal=True)]


def _is_praise(claim: Claim, points: Points) -> bool:
    return all(point and point.kind == "strength" for point in map(points.find, claim.points))


def _report(reply: ReportReply, points: Points) -> Report:
    def themes(replies: tuple[ThemeReply, ...]) -> tuple[Theme, ...]:
        return tuple(
            Theme(theme=t.theme, **dict(claim)) for t in replies if (claim := points.claim(t.text, t.points))
        )

    risks = [
        Risk(level=r.level, **dict(claim)) for r in reply.risks if (claim := points.claim(r.text, r.points))
    ]
    agreed = grounded(points, reply.consensus)
    held = tuple(claim for claim in agreed if claim.has_quorum and claim.rounds == ROUNDS)
    rest = [Theme(theme=SHORT_OF_CONSENSUS, **dict(claim)) for claim in agreed if claim not in held]
    return Report(
        executive_summary=reply.executive_summary,
        consensus=held,
        divergence=divergences(points, reply.divergence),
        strengths=(*themes(reply.strengths), *(claim for claim in rest if _is_praise(claim, points))),
        weaknesses=(*themes(reply.weaknesses), *(claim for claim in rest if not _is_praise(claim, points))),
        risks=tuple(sorted(risks, key=lambda risk: get_args(RiskLevel).index(risk.level))),
    )
