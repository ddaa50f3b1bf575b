"""What the skeptics found, and the vote on it."""

from collections import Counter
from collections.abc import Sequence

from specpanel.config.settings import Severity
from specpanel.frozen import Frozen
from specpanel.spec.anchors import Change

SKEPTICS = 3
WORST_FIRST: tuple[Severity, ...] = ("high", "medium", "low")


class Attack(Frozen):
    """One skeptic's finding."""

    id: str
    skeptic: int
    clause: str  # empty if the hole is something that the spec lacks
    clause_found: bool
    interpretation: str
    harm: str
    severity: Severity
    tightening: Change
    needs_author: bool  # the tightening picks a value or a policy that the spec does not imply


class Finding(Frozen):
    """One hole, with every skeptic's account of it. The account with the best tightening is first."""

    id: str = ""  # F1, F2, …, worst first
    title: str
    attacks: tuple[Attack, ...]
    needs_author: bool
    confirmed: bool = False

    @property
    def sound(self) -> list[Attack]:
        """An attack on words that the spec does not hold has no say."""
        return [attack for attack in self.attacks if attack.clause_found or not attack.clause]

    @property
    def votes(self) -> int:
        return len({attack.skeptic for attack in self.sound})

    @property
    def severity(self) -> Severity:
        """The commonest, the higher on a tie. Each skeptic counts once, with its worst."""
        attacks = self.sound or self.attacks
        mildest_first = sorted(attacks, key=lambda attack: -WORST_FIRST.index(attack.severity))
        counts = Counter({attack.skeptic: attack.severity for attack in mildest_first}.values())
        return max(WORST_FIRST, key=counts.__getitem__)


class FailedAttack(Frozen):
    skeptic: int
    text: str


class Validation(Frozen):
    answered: int  # skeptics
    votes_needed: int
    grouped: bool  # False if the grouping call failed, so that votes could not be added up
    findings: tuple[Finding, ...] = ()
    failed_attacks: tuple[FailedAttack, ...] = ()

    @property
    def confirmed(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.confirmed]

    @property
    def unconfirmed(self) -> list[Finding]:
        return [finding for finding in self.findings if not finding.confirmed]

    @property
    def conclusive(self) -> bool:
        return self.answered >= self.votes_needed and (self.grouped or self.votes_needed == 1)


def tally(findings: Sequence[Finding], votes_needed: int, first_number: int = 1) -> tuple[Finding, ...]:
    judged = [finding.but(confirmed=finding.votes >= votes_needed) for finding in findings]
    judged.sort(key=lambda found: (not found.confirmed, WORST_FIRST.index(found.severity), -found.votes))
    return tuple(finding.but(id=f"F{number}") for number, finding in enumerate(judged, first_number))
