"""Three Delphi rounds: five lenses side by side, then a neutral summary."""

from specpanel.errors import RunStopped
from specpanel.frozen import Frozen
from specpanel.method.claims import ClaimReply, DivergenceReply, consensus, divergences, grounded
from specpanel.method.lens import ask_lens, lens_step
from specpanel.method.prompts import prompt
from specpanel.method.sitting import Sitting, together
from specpanel.model.seat import Seat
from specpanel.review.critique import QUORUM, ROUNDS, Points, Round, Summary, View, rank
from specpanel.review.remarks import Caveats, MissingContext
from specpanel.spec.document import parse


class SummaryReply(Frozen):
    consensus: tuple[ClaimReply, ...]
    divergence: tuple[DivergenceReply, ...]
    tensions: tuple[ClaimReply, ...]
    recommendations: tuple[ClaimReply, ...]
    gaps: tuple[str, ...]
    caveats: Caveats = ()
    missing_context: MissingContext = ()


async def critique(sitting: Sitting) -> None:
    rounds: tuple[Round, ...] = ()
    for _ in range(ROUNDS):
        held = await _hold_round(sitting, rounds)
        rounds = (*rounds, held.but(summary=await _summarise(sitting, (*rounds, held))))
        sitting.update(rounds=rounds)
    sitting.finish("critique")


async def _hold_round(sitting: Sitting, earlier: tuple[Round, ...]) -> Round:
    number = len(earlier) + 1
    views: dict[str, View | None] = {member.lens: None for member in sitting.proposal.panel}

    def so_far() -> Round:
        return Round(number=number, views=tuple(view for view in views.values() if view))

    async def hear(name: str) -> None:
        views[name] = await ask_lens(sitting, name, earlier)
        sitting.update(rounds=(*earlier, so_far()))

    sitting.update(rounds=(*earlier, so_far()))
    await together(*map(hear, views))
    silent = [name for name, view in views.items() if not view]
    if len(views) - len(silent) < QUORUM:
        sitting.models.reopen(lens_step(sitting, name, number) for name in silent)
        raise RunStopped(
            f"Only {len(views) - len(silent)}/{len(views)} lenses answered in round {number}, which needs "
            f"{QUORUM}. No usable reply came from {', '.join(silent)}; resuming asks them again."
        )
    return so_far()


async def _summarise(sitting: Sitting, rounds: tuple[Round, ...]) -> Summary | None:
    proposal, held = sitting.proposal, rounds[-1]
    brief = proposal.intake.brief if proposal.intake else parse(proposal.subject.text).title
    model = proposal.config.models.support
    seat = Seat(sitting.step(f"synthesizer-r{held.number}"), model, SummaryReply, effort="low")
    reply = await sitting.ask(seat, prompt("synthesizer", brief=brief, held=held))
    if not reply:
        return None
    points = Points(rounds)
    return Summary(
        consensus=consensus(points, reply.consensus),
        divergence=divergences(points, reply.divergence),
        tensions=grounded(points, reply.tensions),
        recommendations=rank(grounded(points, reply.recommendations)),
        gaps=reply.gaps,
    )
