import pytest

from specpanel.review.proposal import Wishes
from tests.app.bench import OTHER_PATH, Bench
from tests.rig.panel import SPEC, SPEC_PATH
from tests.rig.reviews import disputed_review

BOTH = (SPEC_PATH, OTHER_PATH)


def test_an_approval_is_used_once():
    bench = Bench()
    assert bench.say("/approve") == ""
    assert bench.say("/approve") == "A run is under way. `/cancel` stops it."
    bench.finish()
    assert bench.say("/approve") == "This text has had its review. `/panel` proposes another."
    assert len(bench.run().jobs) == 1


@pytest.mark.parametrize("command", ["/approve", "/validate", "/waive a typo"])
def test_a_command_counts_only_for_a_proposal_that_could_be_read(command):
    bench = Bench()
    assert "written before the current proposal" in bench.say(command, at=bench.spec().shown_at)
    assert "written before the current proposal" in bench.say(f"/panel +seo\n{command}")
    bench.propose()
    bench.texts[SPEC_PATH] += "More.\n"
    assert "The spec has changed since the last proposal" in bench.say(command)
    assert bench.spec().requested is not None
    assert (bench.working, bench.status[0]) == ([], "pending")


def test_a_stopped_run_is_resumed_but_not_once_another_panel_is_asked_for():
    bench = Bench()
    bench.say("/approve")
    bench.fail(usd=4.5)
    assert bench.status == ("error", "The run stopped. `/approve` resumes it.")
    assert "has cost $4.50 already" in bench.say("/approve budget=3")
    assert bench.say("/approve budget=8") == ""
    assert (bench.run().limit, len(bench.run().jobs)) == (8, 1)
    bench.say("/cancel")
    assert bench.status == ("pending", "Cancelled. `/approve` resumes the run.")
    assert "written before" in bench.say("/panel -seo\n/approve")


@pytest.mark.parametrize("before", ["/status", "/approve\n/cancel"])
def test_a_rejected_proposal_cannot_be_approved(before):
    bench = Bench()
    bench.say(before)
    assert bench.say("/reject") == "Rejected. `/panel` proposes again."
    assert bench.say("/approve") == "That proposal was rejected. `/panel` proposes again."
    assert bench.say("/reject") == "No proposal is waiting."
    assert not bench.working


def test_rejecting_a_second_review_leaves_the_first_standing():
    bench = Bench().reviewed()
    bench.say("/panel")
    bench.propose()
    bench.say("/reject")
    assert bench.status[0] == "success"
    assert bench.say("/tail") == ""
    assert bench.spec().working is bench.spec().runs[0]


def test_the_tail_sits_once_and_only_on_unconfirmed_findings():
    bench = Bench()
    assert bench.say("/tail") == "There are no unconfirmed findings on this text."
    assert bench.reviewed().say("/tail") == ""
    bench.finish()
    assert bench.say("/tail") == "The tail has already weighed these findings."


def test_the_budget_of_the_pull_request_is_never_promised_twice():
    bench = Bench("budget: {run: 5, pull_request: 5}", BOTH)
    assert bench.say("/approve") == (
        f"`{OTHER_PATH}`: Only $0.00 of the $5 for these specs is free. Try again when the other runs have "
        "finished, or raise `budget.pull_request` in the configuration."
    )
    bench.finish(usd=1)
    assert "leaves $4.00 for the run" in bench.say("/approve budget=9")
    assert bench.run(OTHER_PATH).limit == 4


def test_a_command_covers_the_specs_that_it_fits_or_names():
    bench = Bench(paths=BOTH)
    bench.say("/approve export")
    assert bench.working == [OTHER_PATH]
    assert bench.say("/approve") == ""
    assert bench.say(f"/cancel {SPEC_PATH}").startswith(f"`{SPEC_PATH}`: Cancelled.")
    bench.finish()
    bench.say("/panel +seo")
    assert [bench.spec(path).requested for path in BOTH] == [Wishes(add=("seo",)), None]
    bench.say("/panel upload export")
    assert bench.spec(OTHER_PATH).requested == Wishes()


@pytest.mark.parametrize("name", ["uplod", "Upload", "plans/gone/spec.md"])
@pytest.mark.parametrize(
    "command", ["/waive {} a typo", "/reject {}", "/panel {} +seo", "/approve {}", "/cancel {}"]
)
def test_a_mistyped_name_does_not_stand_for_all_specs(command, name):
    bench = Bench(paths=BOTH)
    assert f"`{name}`" in bench.say(command.format(name))
    assert not any(
        spec.waivers or spec.working or spec.requested or spec.runs[0].rejected_by
        for spec in bench.state.specs.values()
    )


def test_a_sentence_may_begin_with_the_only_milestone():
    bench = Bench()
    bench.say("/panel upload +seo\n/panel upload limits matter most")
    assert bench.spec().requested == Wishes(add=("seo",), feedback=("upload limits matter most",))


def test_a_run_can_be_cancelled_after_its_spec_has_left():
    bench = Bench()
    bench.say("/approve")
    bench.texts.clear()
    assert bench.say("/cancel") == f"`{SPEC_PATH}`: Cancelled."
    assert not bench.working
    assert "changes no spec" in bench.say("/cancel")


def test_a_waiver_needs_a_reason_and_covers_one_text():
    bench = Bench()
    assert "needs a reason" in bench.say("/waive REASON")
    assert bench.say("/waive only a\ntypo") == "Waived by `maintainer`: only a typo"
    assert bench.status == ("success", "Waived by maintainer.")
    assert "passes already" in bench.say("/waive again")
    bench.texts[SPEC_PATH] = SPEC + "More.\n"
    assert bench.status[0] == "pending"


@pytest.mark.parametrize("command", ["/panel", "/approve"])
def test_asking_for_a_review_ends_a_waiver(command):
    bench = Bench()
    bench.say("/waive a typo")
    bench.say(command)
    assert (bench.status[0], bench.spec().waivers) == ("pending", {})


def test_a_command_for_all_specs_passes_over_a_waived_one():
    bench = Bench(paths=BOTH)
    bench.say("/waive export a typo\n/approve")
    assert bench.working == [SPEC_PATH]
    bench.finish()
    assert bench.status == ("success", "All 2 specs are reviewed or waived.")


def test_a_waiver_outlasts_our_own_commit():
    bench = Bench().reviewed()
    bench.texts[SPEC_PATH] += "More.\n"
    bench.propose()
    bench.say("/waive a typo\n/decide Q1 a")
    assert "10 seconds" in bench.text
    assert bench.status == ("success", "Waived by maintainer.")


def test_a_waiver_settles_no_dispute():
    bench = Bench(review=disputed_review()).reviewed()
    assert bench.say("/waive in a hurry") == "A waiver settles no dispute. First use `/decide Q1`."
    assert bench.status[0] == "failure"


def test_the_working_tree_is_no_scope_for_a_pull_request():
    assert "use `scope:branch`" in Bench().say("/panel scope:working")
