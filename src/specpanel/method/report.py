"""The report writer, who reads the whole critique."""

from typing import get_args

from specpanel.frozen import Frozen
from specpanel.method.claims import ClaimReply, DivergenceReply, consensus, divergences
from specpanel.method.prompts import prompt
from specpanel.method.sitting import Sitting
from specpanel.model.seat import Fault, Seat
from specpanel.review.critique import Points, Report, Risk, RiskLevel, Theme
from specpanel.review.remarks import Caveats, MissingContext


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
    seat = Seat(sitting.step("report"), sitting.proposal.config.models.support, ReportReply, _faults, 10_000)
    reply = await sitting.ask(
        seat, prompt("report", text=sitting.review.ledger.base, diff=sitting.diff, rounds=rounds)
    )
    sitting.finish("report", report=_report(reply, Points(rounds)) if reply else None)


def _faults(reply: ReportReply) -> list[Fault]:
    return [] if reply.executive_summary.strip() else [Fault("The executive summary is empty.", fatal=True)]


def _report(reply: ReportReply, points: Points) -> Report:
    def themes(replies: tuple[ThemeReply, ...]) -> tuple[Theme, ...]:
        return tuple(
            Theme(theme=t.theme, **dict(claim)) for t in replies if (claim := points.claim(t.text, t.points))
        )

    risks = [
        Risk(level=r.level, **dict(claim)) for r in reply.risks if (claim := points.claim(r.text, r.points))
    ]
    return Report(
        executive_summary=reply.executive_summary,
        consensus=consensus(points, reply.consensus),
        divergence=divergences(points, reply.divergence),
        strengths=themes(reply.strengths),
        weaknesses=themes(reply.weaknesses),
        risks=tuple(sorted(risks, key=lambda risk: get_args(RiskLevel).index(risk.level))),
    )
