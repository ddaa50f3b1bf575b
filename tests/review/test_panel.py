import random

import pytest

from specpanel.config.settings import Config, Lenses
from specpanel.method.catalogue import catalogue
from specpanel.review.panel import PRIMARY, Member, broken_rules, select, swap
from specpanel.review.proposal import Proposal, Wishes

TEAM = Lenses()
LENSES = catalogue(TEAM)
ROLES = ("primary", "adjacent", "adjacent", "challenger", "creative")
USUAL = ("engineer", "product", "security", "mathematician", "storyteller")


def members(lenses, roles=ROLES):
    return [Member(lens=lens, role=role, why="Picked.") for lens, role in zip(lenses, roles, strict=False)]


def names(panel):
    return [member.lens for member in panel]


def random_panel(rng, team=TEAM):
    picks = rng.choices([*LENSES, "CTO ", "wizard", ""], k=rng.randrange(12))
    problem = rng.choice(list(PRIMARY))
    return select(members(picks, rng.choices(ROLES, k=12)), problem, LENSES, team), problem


def test_whatever_the_scout_picks_the_panel_keeps_every_rule():
    rng = random.Random(1)
    for _ in range(500):
        panel, problem = random_panel(rng)
        seated, roles = set(names(panel)), [member.role for member in panel]
        assert len(seated) == 5 and seated <= LENSES.keys()
        assert roles[0] == "primary" and panel[0].lens in PRIMARY[problem]
        assert roles.count("adjacent") in (1, 2) and "challenger" in roles
        assert seated & {"artist", "storyteller", "futurist"}
        assert not {"engineer", "cto"} <= seated


def test_sound_picks_are_left_as_they_are():
    picks = members(["cto", "data", "devops", "historian", "artist"])
    assert list(select(picks, "technical", LENSES, TEAM)) == picks


def test_a_teams_pins_and_bans_are_obeyed():
    rng = random.Random(2)
    for _ in range(500):
        shuffled = rng.sample(list(LENSES), len(LENSES))
        team = Lenses(always=shuffled[: rng.randrange(6)], never=shuffled[rng.randrange(5, 17) :])
        seated = set(names(random_panel(rng, team)[0]))
        assert len(seated) == 5 and seated >= set(team.always) and seated.isdisjoint(team.never)


def test_any_swap_is_obeyed_and_leaves_five_distinct_lenses():
    rng = random.Random(3)
    for _ in range(500):
        panel, problem = random_panel(rng)
        add = rng.choices(list(LENSES), k=rng.randrange(6))
        remove = rng.sample([name for name in LENSES if name not in add], rng.randrange(6))
        seated = set(names(swap(panel, add, remove, LENSES, TEAM, problem)))
        assert len(seated) == 5 and seated >= set(add) and seated.isdisjoint(remove)
        newcomers, gone = set(add) - set(names(panel)), set(remove) & set(names(panel))
        assert len(seated - set(names(panel))) == max(len(newcomers), len(gone))


@pytest.mark.parametrize(
    "add, remove, warning",
    [
        (["seo"], ["storyteller"], "No creative"),
        (["seo"], ["engineer"], "No lens fits"),
        (["cto", "engineer"], [], "Both engineer and cto"),
    ],
)
def test_a_swap_that_breaks_a_rule_gets_a_warning(add, remove, warning):
    (broken,) = broken_rules(swap(members(USUAL), add, remove, LENSES, TEAM), "technical", LENSES)
    assert broken.startswith(warning)


@pytest.mark.parametrize("leaving", USUAL)
def test_a_seat_left_empty_is_filled_within_the_rules(leaving):
    panel = swap(members(USUAL), [], [leaving], LENSES, TEAM, "technical")
    assert broken_rules(panel, "technical", LENSES) == []


def after(*commands):
    proposal = Proposal.model_construct(panel=members(USUAL), lenses=LENSES, config=Config(), wishes=Wishes())
    for asked in commands:
        proposal = proposal.with_swaps(asked.add, asked.remove).but(wishes=proposal.wishes.then(asked))
    return set(names(proposal.panel))


def test_earlier_swaps_hold_through_later_ones():
    assert after(Wishes(add=["seo"]), Wishes(add=["data"])) >= {"seo", "data"}
    assert after(Wishes(remove=["security"]), Wishes(remove=["product"])).isdisjoint({"security", "product"})
    assert "security" in after(Wishes(remove=["security"]), Wishes(add=["security"]))


def test_the_latest_five_additions_sit_and_a_lens_that_no_longer_exists_is_passed_over():
    asked = ["seo", "data", "devops", "artist", "historian", "futurist"]
    assert after(*(Wishes(add=[name]) for name in [*asked, "retired"])) == set(asked[1:])
