"""Where a deliberation stands: turns, versions of the proposal, objections and acceptances."""

from collections.abc import Iterable
from typing import Literal

from specpanel.frozen import Frozen
from specpanel.review.facts import Fact, verified
from specpanel.review.ids import ids_in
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

    def takes_the_place_of(self, other: "Amendment") -> bool:
        """It stands on the same passage, or inserts the same words somewhere else."""
        one, two = self.placement, other.placement
        if not (one and two):
            return False
        return overlaps(one.passage, two.passage) or (not one.before and one.after == two.after)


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
        """An objection stays on the passage, whatever edit comes to stand there."""
        is_newer = amendment.version > self.version
        return any(
            opposed.edit == amendment.edit or (is_newer and amendment.takes_the_place_of(opposed))
            for opposed in self.against
        )

    def opposes(self, amendment: Amendment) -> bool:
        if amendment in self.against:
            return True
        if amendment.author == self.author:
            return False
        if amendment.placement is None:  # which meets an objection to a wording, but not one to a withdrawal
            return any(opposed.edit == amendment.edit and not opposed.placement for opposed in self.against)
        return self.concerns(amendment)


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
    agenda: tuple[str, ...] = ()  # ids of the findings that a tail is confined to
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
        return at_once and self.at_rest and not self.facts

    def history(self, edit: str) -> list[Amendment]:
        return [amendment for amendment in self.amendments if amendment.edit == edit]

    def on_agenda(self, reasons: Iterable[str]) -> tuple[str, ...]:
        return tuple(name for name in ids_in(reasons) if name in self.agenda)

    def held_by(self, delegate: str) -> list[Objection]:
        return [objection for objection in self.objections if objection.author == delegate]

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

        def bites(objection: Objection) -> bool:
            return any(map(objection.opposes, latest))

        held = [objection for objection in self.held_by(turn.delegate) if objection.id not in turn.withdrawn]
        if turn.amendments:
            # To amend is to accept, but a hard constraint is given up only in so many words.
            pressed = [objection for objection in held if objection.binding or turn.stance == "object"]
            accepts = not any(map(bites, [*pressed, *turn.objections]))
            # Rewording a passage is no acceptance of the wording that someone may put back.
            held = [objection for objection in held if not (accepts and bites(objection))]
        elif accepts := turn.stance == "accept" and not turn.objections:
            held = []
        standing = [each for each in self.objections if each.author != turn.delegate or each in held]
        return self.but(
            turns=(*self.turns, turn.but(accepts=accepts)), objections=(*standing, *turn.objections)
        )
