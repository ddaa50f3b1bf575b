"""The deliberation engine: delegates speak in turn until all accept one version, or the rounds run out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from specpanel.method.prompts import prompt
from specpanel.method.sitting import Sitting
from specpanel.method.turns import TurnReply, faults_of, turn_of
from specpanel.model.seat import Fault, Seat
from specpanel.review.arbitration import arbitrate
from specpanel.review.deliberation import Deliberation, Turn
from specpanel.review.facts import Evidence
from specpanel.review.sources import Source

LAST_ROUND = 4


@dataclass(frozen=True)
class Delegate:
    name: str
    concerns: str
    sources: tuple[Source, ...] = ()
    owners: tuple[str, ...] = ()
    briefing: str = ""
    quotable: tuple[Source, ...] = ()  # in its prompt already, so not shown again


async def deliberate(sitting: Sitting) -> None:
    bundles = [seated.bundle for seated in sitting.proposal.delegates]
    delegates = [Delegate(b.name, b.concerns, sitting.load(b.sources), b.owners) for b in bundles]
    await Table(sitting, "deliberation", delegates, LAST_ROUND).sit()


@dataclass
class Table:
    sitting: Sitting
    stage: Literal["deliberation", "tail"]
    delegates: Sequence[Delegate]
    last_round: int
    agenda: tuple[str, ...] = ()

    async def sit(self) -> None:
        names = tuple(delegate.name for delegate in self.delegates)
        talks = Deliberation(delegates=names, agenda=self.agenda)
        for number in range(1, self.last_round + 1):
            for delegate in self.delegates:
                if not talks.at_rest and talks.should_ask(delegate.name):
                    self.sitting.update(**{self.stage: talks})
                    turn = await self._hear(delegate, number, talks)
                    talks = talks.after(turn) if turn else talks.but(failed=(*talks.failed, delegate.name))
            if talks.rubber_stamped:
                talks = talks.but(challenged=True)
        sources = tuple(source for delegate in self.delegates for source in delegate.sources)
        desk = self.sitting.desk(Evidence(sources).texts())
        origin: Literal["delegates", "tail"] = "tail" if self.stage == "tail" else "delegates"
        owners = {delegate.name: delegate.owners for delegate in self.delegates}
        talks, ledger = arbitrate(talks, self.sitting.review.ledger, desk, origin, owners)
        self.sitting.finish(self.stage, ledger=ledger, **{self.stage: talks})

    async def _hear(self, delegate: Delegate, number: int, talks: Deliberation) -> Turn | None:
        sitting = self.sitting
        evidence = Evidence(delegate.sources + delegate.quotable, talks.facts)
        desk = sitting.desk(evidence.texts())

        def as_turn(reply: TurnReply) -> Turn:
            return turn_of(reply, delegate.name, number, talks, desk, evidence)

        def check(reply: TurnReply) -> list[Fault]:
            return faults_of(as_turn(reply), talks)

        asked = prompt(
            "delegate",
            text=desk.text,
            diff=sitting.diff,
            proposal=sitting.proposal,
            delegate=delegate,
            talks=talks,
            number=number,
            last_round=self.last_round,
        )
        last = talks.last_turn(delegate.name)
        follows = self._step(delegate, last.round) if last else ""
        asked = replace(asked, after=follows, continued=number < self.last_round)
        model = sitting.proposal.config.models.panel
        seat = Seat(self._step(delegate, number), model, TurnReply, check, max_tokens=12_000)
        reply = await sitting.ask(seat, asked)
        return as_turn(reply) if reply else None

    def _step(self, delegate: Delegate, number: int) -> str:
        kind = "tail" if self.stage == "tail" else "delegate"
        return self.sitting.step(f"{kind}-{delegate.name}-r{number}")
