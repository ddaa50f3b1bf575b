"""Where a deliberation stands: turns, versions of the proposal, objections and acceptances."""

from typing import Literal

from specpanel.frozen import Frozen
from specpanel.review.facts import Fact, verified
from specpanel.spec.anchors import Change, Placement
from specpanel.spec.splices import overlaps

Stance = Literal["accept", "amend", "object"]


class Amendment(Frozen):
    """One delegate's wording of one edit of the proposal. With no placement, it withdraws the edit."""

    edit: str  # A1, A2, …: kept when the edit is replaced
    author: str
    version: int
    change: Change | None
    placement: Placement | None
    reason: str
    facts: tuple[Fact, ...] = ()
    working: str = ""


class Objection(Frozen):
    id: str  # O1, O2, …
    author: str
    version: int
    against: tuple[Amendment, ...]
    reason: str
    fact: Fact | None
    hard: bool

    @property
    def binding(self) -> bool:
        return self.hard and self.fact is not None and self.fact.verified

    def concerns(self, amendment: Amendment) -> bool:
        """An objection stays on the passage, whatever edit stands there now."""
        return any(
            opposed.edit == amendment.edit
            or (
                opposed.placement
                and amendment.placement
                and overlaps(opposed.placement.passage, amendment.placement.passage)
            )
            for opposed in self.against
        )

    def opposes(self, amendment: Amendment) -> bool:
        withdrawn_since = amendment.placement is None and amendment.version > self.version
        return amendment.author != self.author and not withdrawn_since and self.concerns(amendment)


class Turn(Frozen):
    delegate: str
    round: int
    utterance: str
    disclosures: tuple[Fact, ...] = ()
    amendments: tuple[Amendment, ...] = ()
    refused: tuple[str, ...] = ()  # why any other amendments of this turn were not taken
    objections: tuple[Objection, ...] = ()
    withdrawn: tuple[str, ...] = ()  # ids of its own earlier objections
    stance: Stance
    checked: tuple[Fact, ...] = ()
    acceptance_basis: str = ""
    version: int  # of the proposal after this turn
    accepts: bool = False  # that version

    @property
    def cited(self) -> tuple[Fact, ...]:
        cited = [fact for amendment in self.amendments for fact in amendment.facts]
        held = [objection.fact for objection in self.objections if objection.fact]
        return (*self.disclosures, *cited, *held, *self.checked)

    @property
    def facts(self) -> tuple[Fact, ...]:
        return verified(self.cited)


class Deliberation(Frozen):
    delegates: tuple[str, ...]
    turns: tuple[Turn, ...] = ()
    objections: tuple[Objection, ...] = ()  # those that still stand
    failed: tuple[str, ...] = ()
    challenged: bool = False  # all accepted in round 1 with nothing to show, so those turns do not count
    outcome: Literal["converged", "arbitrated", "escalated"] | None = None

    @property
    def version(self) -> int:
        return self.turns[-1].version if self.turns else 0

    @property
    def amendments(self) -> list[Amendment]:
        return [amendment for turn in self.turns for amendment in turn.amendments]

    @property
    def latest(self) -> dict[str, Amendment]:
        """The last word on each edit, withdrawals included."""
        return {amendment.edit: amendment for amendment in self.amendments}

    @property
    def proposal(self) -> list[Amendment]:
        return [amendment for amendment in self.latest.values() if amendment.placement]

    @property
    def facts(self) -> tuple[Fact, ...]:
        return verified(fact for turn in self.turns for fact in turn.facts)

    @property
    def converged(self) -> bool:
        return not self.failed and all(map(self.accepts_latest, self.delegates))

    @property
    def at_rest(self) -> bool:
        """Every delegate that can still speak has accepted the latest version."""
        return all(self.accepts_latest(name) for name in self.delegates if name not in self.failed)

    @property
    def rubber_stamped(self) -> bool:
        at_once = {turn.round for turn in self.turns} == {1}
        return at_once and self.at_rest and not (self.version or self.facts)

    def last_turn(self, delegate: str) -> Turn | None:
        return next((turn for turn in reversed(self.turns) if turn.delegate == delegate), None)

    def unheard_by(self, delegate: str) -> tuple[Turn, ...]:
        own = [index for index, turn in enumerate(self.turns) if turn.delegate == delegate]
        return self.turns[own[-1] + 1 :] if own else self.turns

    def accepts_latest(self, delegate: str) -> bool:
        turn = self.last_turn(delegate)
        if not turn or (self.challenged and turn.round == 1):
            return False
        return turn.accepts and turn.version == self.version

    def should_ask(self, delegate: str) -> bool:
        objected_since = any(turn.objections for turn in self.unheard_by(delegate))
        return delegate not in self.failed and (objected_since or not self.accepts_latest(delegate))

    def after(self, turn: Turn) -> "Deliberation":
        """Take a turn, and work out whether it accepts the version that it leaves."""
        latest = self.but(turns=(*self.turns, turn)).latest.values()
        opposes = any(new.opposes(amendment) for new in turn.objections for amendment in latest)
        accepts = not opposes and bool(turn.amendments or (turn.stance == "accept" and not turn.objections))

        def stands(objection: Objection) -> bool:
            if objection.author != turn.delegate:
                return True
            if objection.id in turn.withdrawn or (accepts and not turn.amendments):
                return False
            # Rewording a passage is no acceptance of the wording that someone may put back.
            return not accepts or not any(objection.opposes(amendment) for amendment in latest)

        return self.but(
            turns=(*self.turns, turn.but(accepts=accepts)),
            objections=(*filter(stands, self.objections), *turn.objections),
        )
