import pytest

from specpanel.method.proposal import propose
from specpanel.review.panel import DEFAULT_PANEL
from tests.rig.messages import Reply
from tests.rig.panel import (
    DELEGATES_CONFIG,
    OWN_FACTS,
    RETENTION,
    ROADSIDE,
    SILOED_FILES,
    SIZE_LIMIT,
    ScriptedPanel,
    scout,
)
from tests.rig.reviews import central_review, delegate_review, run_review


def proposed(facts, files=SILOED_FILES):
    reply = scout(unique_facts=[{"delegate": name, "fact": fact} for name, fact in facts.items()])
    return run_review(ScriptedPanel({"scout-1": reply}), files, stages=[])[0].proposal


def bundles(proposal):
    return {seated.bundle.name: {ref.path for ref in seated.bundle.sources} for seated in proposal.delegates}


def lenses(proposal):
    return tuple(member.lens for member in proposal.panel)


def test_a_conflict_is_located_in_the_spec_and_in_its_source():
    (conflict,) = central_review().proposal.research.conflicts
    assert (conflict.line, conflict.fact.source, conflict.fact.first_line) == (7, "src/gateway.py", 3)


def test_each_delegate_is_seated_on_a_fact_of_its_own():
    seated = delegate_review().proposal.delegates
    assert {each.bundle.name: each.unique_fact.quote for each in seated} == {
        name: fact["quote"] for name, fact in OWN_FACTS.items()
    }


def test_a_delegate_whose_fact_is_anothers_is_folded_with_its_sources_and_owners():
    proposal = proposed({" Product": ROADSIDE, "engineering": SIZE_LIMIT, "ops": SIZE_LIMIT, "hr": RETENTION})
    (host,) = [seated.bundle for seated in proposal.delegates if len(seated.bundle.sources) == 2]
    assert list(bundles(proposal)) == ["product", "engineering"]
    assert RETENTION["source"] in bundles(proposal)[host.name]
    assert (host.owners, host.concerns.endswith("; policy")) == (("maintainer",), True)
    assert "only ops holds" in proposal.notes[-1]


def test_a_fact_in_two_bundles_is_unique_to_neither_and_one_delegate_is_no_panel():
    copied = SILOED_FILES | {"docs/policy/copy.md": f"{ROADSIDE['quote']}\n\n{SIZE_LIMIT['quote']}\n"}
    proposal = proposed(OWN_FACTS, copied)
    assert (proposal.route, proposal.delegates) == ("central", ())
    assert "only product or engineering holds" in proposal.route_reason


def test_folding_never_cuts_the_source_on_which_the_host_was_seated():
    def padded(text, times):
        return text + "# A photo upload is attached to a claim.\n" * times

    files = SILOED_FILES | {
        ".github/specpanel.yml": DELEGATES_CONFIG + "context: {budget: 1000}\n",
        "docs/research/interviews.md": padded(SILOED_FILES[ROADSIDE["source"]], 75),
        "docs/policy/retention.md": padded("# Photos\n", 55),
        "src/upload.py": padded("", 30),
        "src/gateway.py": SIZE_LIMIT["quote"] + "\n# Nothing that ranks well stands here.\n" * 25,
    }
    proposal = proposed({"product": ROADSIDE, "engineering": SIZE_LIMIT}, files)
    host = proposal.delegates[1].bundle
    assert "src/gateway.py" in bundles(proposal)["engineering"]
    assert host.left_out
    assert sum(ref.size for ref in host.sources) <= 4000


def test_a_failed_scout_leaves_a_gap_a_default_panel_and_a_review_that_runs():
    review, _ = run_review(ScriptedPanel({"scout-1": "prose"}), SILOED_FILES)
    proposal = review.proposal
    assert (proposal.research, proposal.intake, set(lenses(proposal))) == (None, None, set(DEFAULT_PANEL))
    assert [seated.unique_fact for seated in proposal.delegates] == [None] * 3
    assert ([gap.seat for gap in review.gaps], review.remaining) == (["scout-1"], [])


def test_a_scout_that_fails_on_feedback_leaves_the_panel_as_it_was():
    panel = ("cto", "data", "devops", "historian", "artist")

    async def ask_again(sitting):
        again = await propose(sitting.models, "scout-2", sitting.proposal, sitting.load, keep_panel=False)
        sitting.update(proposal=again)

    review, _ = run_review(ScriptedPanel({"scout-1": scout(panel), "scout-2": "prose"}), stages=[ask_again])
    assert (lenses(review.proposal), review.proposal.gaps[0].seat) == (panel, "scout-2")


def estimated(reply, thinking=0):
    panel = ScriptedPanel({"scout-1": Reply(reply, thinking_tokens=thinking)})
    return run_review(panel, stages=[])[0].proposal.estimate


def test_a_scout_that_thinks_more_raises_the_range_which_stays_narrow():
    brief, usual, long = (estimated(scout(), thinking) for thinking in (0, 500, 3000))
    assert brief.usd[0] < usual.usd[0] < long.usd[0]
    assert brief.minutes[1] < long.minutes[1]
    assert all(2.4 < top / bottom <= 2.5 for bottom, top in (brief.usd, usual.usd, long.usd))


def test_the_range_is_lower_for_a_spec_that_draws_few_remarks():
    few, many, more = (estimated(scout(unverified=["A claim."] * count)) for count in (0, 7, 14))
    assert few.usd[1] < 0.8 * many.usd[1]
    assert many.usd == pytest.approx(more.usd, rel=0.03)
