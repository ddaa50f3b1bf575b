import pytest

from specpanel.method.revision import revise
from specpanel.method.validation import validate
from specpanel.review.ledger import Settled
from tests.rig.panel import (
    FILES,
    RETENTION,
    RETRIED,
    SPEC,
    ScriptedPanel,
    attack,
    edit,
    editor,
    grouping,
    insert_after,
    replace,
    skeptic,
)
from tests.rig.reviews import central_review, run_review

RETRY = attack("A failed upload is retried", RETRIED)
INVENTED = attack("Uploads never fail", replace("Video", "Film", "S3"), "high")


def validated(*findings, script=(), before=(), **options):
    """`findings` has a list for each skeptic. By default, the first finding of each is one hole."""
    replies = {f"skeptic-{number}": skeptic(*found) for number, found in enumerate(findings, 1)}
    replies |= {"skeptic-*": skeptic(), "grouping": grouping(["1.1", "2.1", "3.1"])}
    return run_review(ScriptedPanel(replies | dict(script)), stages=[*before, validate], **options)[0]


def tallied(review):
    return [(found.id, found.votes, found.severity, found.confirmed) for found in review.validation.findings]


def test_two_votes_confirm_and_a_single_vote_stays_listed():
    review = central_review()
    assert tallied(review) == [("F1", 2, "medium", True), ("F2", 1, "low", False)]
    assert [made.warrant.votes for made in review.edits_for("F1")] == [2]
    assert review.edits_for("F2") == []


@pytest.mark.parametrize(
    "severities, expected", [(("low", "low", "high"), "low"), (("low", "high"), "high")], ids=["most", "tie"]
)
def test_severity_is_the_commonest_and_the_higher_on_a_tie(severities, expected):
    review = validated(*([RETRY | {"severity": severity}] for severity in severities))
    assert tallied(review) == [("F1", len(severities), expected, True)]


def test_a_skeptic_has_one_vote_however_often_it_is_listed():
    groups = grouping(["1.1", "1.2", "1.1", "9.9"], [], ["2.1"], ["1.2"])
    review = validated([RETRY, RETRY], [RETRY], script={"grouping": groups})
    assert [found.votes for found in review.validation.findings] == [1, 1]
    assert review.ledger.text == SPEC


def test_an_attack_on_words_that_the_spec_lacks_has_no_vote_no_severity_and_no_edit():
    review = validated([INVENTED], [RETRY | {"severity": "low"}], [RETRY | {"clause": " "}])
    assert tallied(review) == [("F1", 2, "medium", True)]
    assert [made.after for made in review.ledger.applied] == [RETRIED["text"]]


def test_with_one_vote_needed_the_same_tightening_is_made_once():
    files = FILES | {".github/specpanel.yml": "votes: 1"}
    review = validated([RETRY], [RETRY], script={"grouping": "prose"}, files=files)
    assert [made.answers for made in review.ledger.applied] == [("F1", "F2")]
    assert not review.inconclusive


@pytest.mark.parametrize(
    "script, inconclusive",
    [
        ({"skeptic-3": "prose"}, False),
        ({"skeptic-2": "prose", "skeptic-3": "prose"}, True),
        ({"grouping": "prose"}, True),
        ({"grouping": grouping()}, True),
    ],
)
def test_a_vote_that_could_not_be_held_is_no_pass(script, inconclusive):
    review = validated([RETRY], [RETRY], [RETRY], script=script)
    assert [gap.seat for gap in review.gaps] == list(script)
    assert bool(review.inconclusive) == inconclusive == (review.ledger.text == SPEC)


def test_tightenings_that_are_not_the_skeptics_to_make_become_questions():
    tightenings = {
        "the sourced figure": replace("20 MB", "ample MB"),
        "the words around it": replace("up to", "at least"),
        "a sourced deletion": insert_after("be quick.", "Photos are kept forever."),
        "an unsourced value": replace("is retried", "is retried 7 times"),
        "no such anchor": replace("no such words", "x"),
    }
    attacks = [attack("", change) for change in tightenings.values()]
    attacks.append(attack("", replace("Video", "Audio", "S3"), needs_author=True))
    edits = [
        edit(replace("up to 50 MB", "up to 20 MB"), "Size.", facts=[{"source": "", "quote": "BODY_MB = 20"}]),
        edit(replace("Photos are kept forever.", ""), "Policy.", facts=[RETENTION]),
    ]
    script = {"editor": editor(edits), "grouping": grouping(*([f"1.{n}", f"[2.{n}]"] for n in range(1, 7)))}
    review = validated(attacks, attacks, script=script, before=[revise])
    assert [made.origin for made in review.ledger.applied] == ["editor", "editor"]
    assert [question.answers for question in review.ledger.questions] == [(f"F{n}",) for n in range(1, 7)]
    assert all("rewrite a sourced" in question.why for question in review.ledger.questions[:3])
    assert len(review.failing_findings(["medium"])) == 6
    assert review.failing_findings(["high", "questions"]) == []


def test_the_next_tightening_is_used_if_the_best_cannot_be_made():
    review = validated([RETRY | {"tightening": replace("no such words", "x")}], [RETRY])
    assert ([made.after for made in review.ledger.applied], review.ledger.dropped) == ([RETRIED["text"]], ())


def test_a_finding_that_a_person_settled_fails_no_status():
    settled = (Settled(topic="Retries.", outcome="reverted", declined=(RETRIED["text"],)),)
    review = validated([RETRY], [RETRY], settled=settled)
    assert (len(review.validation.confirmed), review.ledger.text) == (1, SPEC)
    assert review.failing_findings(["low"]) == []


def test_a_second_validation_reuses_no_id():
    async def again(sitting):
        sitting.suffix = "-j2"
        await validate(sitting)

    review, _ = run_review(ScriptedPanel(), stages=[validate, again])
    assert tallied(review) == [("F3", 1, "low", False)]
