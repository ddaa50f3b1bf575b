"""What a person approves. It freezes every input of the run."""

from collections.abc import Sequence
from typing import Literal

from pydantic import Field

from specpanel.config.settings import Config, RouteChoice, Scope
from specpanel.frozen import Frozen
from specpanel.review.facts import Fact
from specpanel.review.ledger import Settled
from specpanel.review.panel import Catalogue, Lens, Member, ProblemType, broken_rules, swap
from specpanel.review.remarks import Remark
from specpanel.review.sources import Bundle, Plan, Route
from specpanel.review.spend import Gap, Spend
from specpanel.review.subject import Subject
from specpanel.spec.checks import Problem

ASSUMED_THINKING = 1
ConflictKind = Literal["intended_change", "false_claim", "broken_constraint"]


class Wishes(Frozen):
    """What a person asked of the panel."""

    add: tuple[str, ...] = ()
    remove: tuple[str, ...] = ()
    scope: Scope | None = None
    route: RouteChoice | None = None
    docs: tuple[str, ...] = ()
    feedback: tuple[str, ...] = ()

    def then(self, later: "Wishes") -> "Wishes":
        return Wishes(
            add=tuple(name for name in self.add if name not in later.remove + later.add) + later.add,
            remove=tuple(name for name in self.remove if name not in later.remove + later.add) + later.remove,
            scope=later.scope or self.scope,
            route=later.route or self.route,
            docs=tuple(dict.fromkeys(self.docs + later.docs)),
            feedback=self.feedback + later.feedback,
        )

    @property
    def only_swaps(self) -> bool:
        return bool(self.add or self.remove) and self == Wishes(add=self.add, remove=self.remove)


class Framing(Frozen):
    problem_type: ProblemType
    decision_scope: Literal["architecture", "feature", "platform", "process", "branding", "policy", "other"]
    urgency: Literal["none", "implied", "explicit"]


class DocumentNote(Frozen):
    source: str
    summary: str = Field(description="Two or three sentences.")


class Intake(Frozen):
    brief: str = Field(description="What the text proposes, in one or two sentences.")
    documents: tuple[DocumentNote, ...] = Field(description="One for each source marked as named; no others.")
    framing: Framing


class Constraint(Frozen):
    text: str
    fact: Fact


class Conflict(Frozen):
    claim: str  # quoted from the spec
    line: int  # 0 if the claim was not found there
    kind: ConflictKind
    text: str
    fact: Fact


class Research(Frozen):
    stack: str
    modules: tuple[str, ...]
    conventions: tuple[str, ...]
    prior_art: tuple[str, ...]
    constraints: tuple[Constraint, ...]
    conflicts: tuple[Conflict, ...]
    unverified: tuple[str, ...]

    @property
    def facts(self) -> list[Fact]:
        return [found.fact for found in self.constraints] + [found.fact for found in self.conflicts]


class Seated(Frozen):
    """A delegate, with the fact that only its bundle holds. It has none if the scout failed."""

    bundle: Bundle
    unique_fact: Fact | None = None


class Estimate(Frozen):
    usd: tuple[float, float] | None  # None if a model has no known price
    tokens: tuple[int, int]
    minutes: tuple[int, int]


class Proposal(Frozen):
    run: str
    date: str
    subject: Subject
    config: Config
    wishes: Wishes
    scope: Scope
    critique_only: bool = False
    settled: tuple[Settled, ...] = ()
    problems: tuple[Problem, ...] = ()
    plan: Plan
    intake: Intake | None = None  # None if the scout failed
    research: Research | None = None
    lenses: dict[str, Lens]
    panel: tuple[Member, ...]
    balance: str = ""
    broken_rules: tuple[str, ...] = ()
    route: Route
    route_reason: str
    delegates: tuple[Seated, ...] = ()
    notes: tuple[str, ...] = ()
    gaps: tuple[Gap, ...] = ()
    remarks: tuple[Remark, ...] = ()
    estimate: Estimate | None = None
    thinking: float = ASSUMED_THINKING  # the scout's hidden tokens for each written one
    spend: Spend = Field(default_factory=Spend)

    @property
    def left_out(self) -> Catalogue:
        seated = {member.lens for member in self.panel}
        return {name: lens for name, lens in self.lenses.items() if name not in seated}

    @property
    def problem_type(self) -> ProblemType:
        return self.intake.framing.problem_type if self.intake else "mixed"

    def with_swaps(self, add: Sequence[str], remove: Sequence[str]) -> "Proposal":
        """Earlier swaps hold too: a lens that was asked for keeps its seat, and one sent away stays away."""
        wishes = self.wishes.then(Wishes(add=tuple(add), remove=tuple(remove)))
        team = self.config.lenses
        panel = swap(self.panel, wishes.add, wishes.remove, self.lenses, team, self.problem_type)
        return self.but(
            panel=panel,
            balance=self.balance if panel == self.panel else "",
            broken_rules=tuple(broken_rules(panel, self.problem_type, self.lenses)),
        )
