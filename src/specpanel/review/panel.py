"""Which five lenses sit, by the selection rules or by a person's swaps."""

from collections.abc import Mapping, Sequence
from typing import Literal

from pydantic import Field

from specpanel.config.settings import PANEL_SIZE, LensClass, Lenses
from specpanel.frozen import Frozen

ProblemType = Literal["technical", "product", "business", "design", "strategic", "mixed"]
Role = Literal["primary", "adjacent", "challenger", "creative"]

PRIMARY: dict[ProblemType, tuple[str, ...]] = {
    "technical": ("engineer", "cto"),
    "product": ("product",),
    "business": ("economist", "product", "cto"),
    "design": ("psychologist", "artist", "product"),
    "strategic": ("cto", "futurist", "economist", "product"),
    "mixed": ("engineer", "product", "cto"),
}
RIVALS = frozenset({"engineer", "cto"})
DEFAULT_PANEL = ("engineer", "product", "security", "mathematician", "storyteller")


class Lens(Frozen):
    kind: LensClass
    focus: str
    persona: str


Catalogue = Mapping[str, Lens]


class Member(Frozen):
    lens: str
    role: Role
    why: str = Field(description="One line on what this lens will catch in this text.")


def select(
    picks: Sequence[Member], problem: ProblemType, lenses: Catalogue, team: Lenses
) -> tuple[Member, ...]:
    """The panel nearest to `picks` that keeps the rules and the team's pins."""
    picked = {pick.lens.strip().lower(): pick for pick in picks}
    candidates = _candidates([*picked, *DEFAULT_PANEL], lenses, team.never)
    seated = _complete(list(dict.fromkeys(team.always)), candidates, problem, lenses)
    members = [picked[name].but(lens=name) if name in picked else _stand_in(name, lenses) for name in seated]
    return _with_roles(members, problem, lenses)


def swap(
    panel: Sequence[Member],
    add: Sequence[str],
    remove: Sequence[str],
    lenses: Catalogue,
    team: Lenses,
    problem: ProblemType = "mixed",
) -> tuple[Member, ...]:
    """Obey a person's swaps, the latest five if there are more. A newcomer takes the role that falls free."""
    add = [name for name in dict.fromkeys(add) if name in lenses and name not in remove][-PANEL_SIZE:]
    newcomers = [name for name in add if name not in {member.lens for member in panel}]
    leaving = [member for member in panel if member.lens in remove]
    spare = [member for member in panel if member.lens not in (*add, *remove)]
    spare.sort(key=lambda member: _hold(member, newcomers, team))
    leaving += spare[: max(0, len(newcomers) - len(leaving))]
    staying = [member for member in panel if member not in leaving]
    candidates = _candidates(DEFAULT_PANEL, lenses, (*team.never, *remove))
    names = _complete([member.lens for member in staying] + newcomers, candidates, problem, lenses)
    replacements = {
        old.lens: _stand_in(name, lenses, asked_for=name in add).but(role=old.role)
        for old, name in zip(leaving, names[len(staying) :], strict=False)
    }
    return tuple(replacements.get(member.lens, member) for member in panel)


def broken_rules(panel: Sequence[Member], problem: ProblemType, lenses: Catalogue) -> list[str]:
    names = {member.lens for member in panel}
    rules = {
        f"No lens fits a {problem} problem ({' or '.join(PRIMARY[problem])}).": names & set(PRIMARY[problem]),
        "No creative lens sits.": names & set(_creative(lenses)),
        "Both engineer and cto sit, and they see much the same.": not names >= RIVALS,
    }
    return [warning for warning, kept in rules.items() if not kept]


def _creative(lenses: Catalogue) -> tuple[str, ...]:
    return tuple(name for name, lens in lenses.items() if lens.kind == "creative")


def _candidates(preferred: Sequence[str], lenses: Catalogue, barred: Sequence[str]) -> list[str]:
    return [name for name in dict.fromkeys([*preferred, *lenses]) if name in lenses and name not in barred]


def _complete(
    seated: list[str], candidates: Sequence[str], problem: ProblemType, lenses: Catalogue
) -> list[str]:
    """Fill the free seats, first with what the rules call for."""
    for needed in (PRIMARY[problem], _creative(lenses)):
        if not set(needed) & set(seated):
            seated = _fill(seated, [name for name in candidates if name in needed], len(seated) + 1)
    seated = _fill(seated, candidates, PANEL_SIZE)
    # A team may have barred so many that both rivals must sit.
    return list(dict.fromkeys([*seated, *candidates]))[:PANEL_SIZE]


def _fill(seated: list[str], candidates: Sequence[str], size: int) -> list[str]:
    for name in candidates:
        has_rival = name in RIVALS and not RIVALS.isdisjoint(seated)
        if len(seated) < min(size, PANEL_SIZE) and name not in seated and not has_rival:
            seated = [*seated, name]
    return seated


def _stand_in(name: str, lenses: Catalogue, asked_for: bool = False) -> Member:
    reason = "Asked for" if asked_for else "Seated by the selection rules"
    return Member(lens=name, role="adjacent", why=f"{reason}: {lenses[name].focus}.")


def _hold(member: Member, newcomers: Sequence[str], team: Lenses) -> tuple[bool, bool, int]:
    """How firmly a member keeps its seat when a newcomer needs one."""
    has_rival = member.lens in RIVALS and not RIVALS.isdisjoint(newcomers)
    return (
        member.lens in team.always,
        not has_rival,
        ("adjacent", "challenger", "creative", "primary").index(member.role),
    )


def _with_roles(members: list[Member], problem: ProblemType, lenses: Catalogue) -> tuple[Member, ...]:
    """One primary, one creative, and both an adjacent lens and a challenger among the other three."""
    primary = min(members, key=lambda m: (m.lens not in PRIMARY[problem], m.role != "primary"))
    others = [member for member in members if member is not primary]
    creative = min(others, key=lambda m: (lenses[m.lens].kind != "creative", m.role != "creative"))
    rest = [member for member in others if member is not creative]
    first, second, third = sorted(rest, key=lambda m: m.role == "challenger")
    return (
        primary.but(role="primary"),
        first.but(role="adjacent"),
        second if second.role == "challenger" else second.but(role="adjacent"),
        third.but(role="challenger"),
        creative.but(role="creative" if lenses[creative.lens].kind == "creative" else "challenger"),
    )
