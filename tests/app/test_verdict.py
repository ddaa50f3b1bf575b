import pytest

from tests.app.bench import OTHER_PATH, Bench
from tests.rig.panel import SPEC, SPEC_PATH
from tests.rig.reviews import central_review, disputed_review


@pytest.mark.parametrize(
    ("facts", "words"),
    [
        ({}, "Not reviewed. `/panel` proposes a panel."),
        ({"draft": True}, "Not reviewed. It is a draft, so it waits for `/panel`."),
        ({"fork": True}, "Not reviewed. It is from a fork, so it waits for `/panel`."),
    ],
)
def test_with_no_proposal_it_says_why(facts, words):
    assert Bench(propose=False, **facts).status == ("pending", words)


def test_the_reviewed_text_with_any_of_our_edits_passes_and_no_other():
    bench = Bench().reviewed()
    assert bench.status == ("success", "Reviewed: 3 edits applied, 1 open question.")
    bench.texts[SPEC_PATH] = SPEC.replace("50 MB", "20 MB")
    assert bench.status == ("success", "Reviewed: 1 edit applied, 2 not taken up, 1 open question.")
    bench.texts[SPEC_PATH] = SPEC.replace("50 MB", "21 MB")
    bench.propose()
    assert bench.status == ("pending", "Changed since its review. Waiting for `/approve`.")


def test_a_dispute_fails_it_through_pushes_until_it_is_decided():
    bench = Bench(review=disputed_review()).reviewed()
    reviewed = bench.text
    for bench.texts[SPEC_PATH] in (reviewed + "More.\n", reviewed):
        assert bench.status == ("failure", "A dispute needs a person: `/decide Q1`.")
    bench.say("/decide Q1 ops")
    assert bench.status[0] == "success"


def test_fail_on_questions():
    bench = Bench("fail_on: [questions]").reviewed()
    assert bench.status == ("failure", "Q1 must be settled: `/decide`.")
    bench.say("/decide Q1 keep")
    assert bench.status == ("success", "Reviewed: 3 edits applied.")


@pytest.mark.parametrize(("level", "state"), [("high", "success"), ("medium", "failure"), ("low", "failure")])
def test_fail_on_a_finding_whose_fix_was_reverted_until_it_is_waived(level, state):
    bench = Bench(f"fail_on: [{level}]").reviewed()
    assert bench.status[0] == "success"
    bench.say("/revert E4")
    assert bench.status[0] == state
    bench.say("/waive the finding is mistaken")
    assert bench.status[0] == "success"


def test_an_inconclusive_review_is_an_error():
    bench = Bench(review=central_review().but(verdict=None)).reviewed()
    assert bench.status == ("error", "Inconclusive: the editor gave no usable reply. `/panel` tries again.")


def test_the_skeptics_alone_pass_no_text_that_never_had_a_panel():
    bench = Bench()
    bench.say("/validate")
    bench.finish(central_review().but(stages=("validation",), done=("validation",)))
    assert bench.status == ("pending", "Not reviewed yet. Waiting for `/approve`.")
    assert bench.say("/approve") == ""


def test_the_worst_spec_speaks_for_all():
    bench = Bench(paths=(SPEC_PATH, OTHER_PATH))
    bench.say("/waive upload a typo")
    assert bench.status == ("pending", "export: Not reviewed yet. Waiting for `/approve`.")
    bench.say("/approve upload")
    bench.fail()
    assert bench.status == ("error", "upload: The run stopped. `/approve` resumes it.")
    bench.texts.clear()
    assert bench.status == ("success", "No spec is changed.")
