from specpanel.method.tail import hold_tail
from specpanel.method.validation import validate
from tests.rig.panel import ScriptedPanel, amendment, objection, replace, skeptic, turn
from tests.rig.reviews import run_review

CLAUSE = {"source": "spec", "quote": "Video is out of scope."}


def heard(overrides=()):
    review, fake = run_review(ScriptedPanel(overrides), stages=[validate, hold_tail])
    return review, [request for request in fake.requests if request.seat.startswith("tail")]


def test_an_agreed_edit_answers_its_finding_and_only_unconfirmed_ones_are_heard():
    review, requests = heard()
    (made,) = review.edits_for("F2")
    assert (review.tail.outcome, made.state, made.origin) == ("converged", "applied", "tail")
    assert [request.seat for request in requests] == ["tail-finding-r1", "tail-intent-r1"]
    assert all("F2, " in request.text and "F1, " not in request.text for request in requests)


def test_disagreement_ends_after_two_rounds_as_a_dispute():
    against = turn(objections=[objection("A1", "It is plain already.", CLAUSE)])
    review, requests = heard({"tail-intent-*": against, "tail-finding-r2": turn()})
    assert (review.tail.outcome, len(requests)) == ("escalated", 4)
    assert [question.kind for question in review.questions_for("F2")] == ["dispute"]
    assert "Video is out of scope." in review.ledger.text


def test_an_amendment_on_another_matter_is_refused():
    stray = turn(amendment(replace("kept forever", "kept"), "F1, and while we are here.", [CLAUSE]))
    review, _ = heard({"tail-finding-r1": stray, "tail-finding-r2": turn()})
    assert "names none of the findings (F2)" in review.tail.turns[0].refused[0]
    assert "kept forever" in review.ledger.text


def test_with_no_unconfirmed_finding_nobody_is_asked():
    review, requests = heard({"skeptic-3": skeptic()})
    assert (review.tail, requests) == (None, [])
