import pytest

from tests.app.bench import OTHER_PATH, Bench
from tests.rig.panel import REVISED, SPEC, SPEC_PATH
from tests.rig.reviews import disputed_review


@pytest.fixture
def bench():
    return Bench().reviewed()


def test_a_decision_can_be_changed_and_taken_back(bench):
    assert bench.say("/decide q1: `A`.") == "Q1 is settled: Within 10 seconds."
    assert bench.say("/decide Q1 a") == "Q1 is already settled that way."
    bench.say("/decide Q1 b")
    assert bench.text == REVISED.replace("should be quick", "finish within 30 seconds")
    assert bench.say("/decide Q1 keep") == "Q1 is settled: the text stays as it is."
    assert bench.text == REVISED
    assert [edit.id for edit in bench.run().review.ledger.edits] == ["E1", "E2", "E3", "E4", "E5", "E6"]


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("/decide", "Name one question"),
        ("/decide and", "Name one question"),
        ("/decide Q1,Q2 a", "Name one question"),
        ("/decide b", "not an id like `Q3`"),
        ("/decide Q9 a", "There is no Q9"),
        ("/decide Q1", "takes one of `a`, `b`, `keep`"),
        ("/decide Q1 c", "takes one of `a`, `b`, `keep`"),
        ("/decide Q1 your own words", "takes one of"),
        ("/decide Q1 a Q2 b", "a line of its own"),
        ("/apply", "No suggested edit is waiting"),
        ("/apply and", "Name the edits, like `/apply E3`"),
        ("/apply E3 E9", "There is no E9"),
        ("/apply E1", "E1 is already in the spec"),
        ("/revert", "Name the edits, like `/revert E3`"),
        ("/revert E3", "E3 is not applied"),
    ],
)
def test_a_mistake_is_explained_and_costs_nothing(bench, typed, said):
    assert said in bench.say(typed)
    assert (bench.text, bench.working, len(bench.run().deliveries)) == (REVISED, [], 1)


def test_own_words_are_a_job(bench):
    assert bench.say("/decide Q1 Within a minute,\neven offline.") == "Q1 will be settled in your words."
    assert bench.run().queued.asked.words == "Within a minute, even offline."


def test_several_commands_make_one_delivery(bench):
    assert (
        bench.say("/apply E3\n/revert E1, E2\n/apply E2")
        == "Applied E3.\nReverted E1.\nReverted E2.\nApplied E2."
    )
    assert bench.text == REVISED.replace("20 MB", "50 MB").replace(
        "phone.", "phone. They see a thumbnail of each."
    )
    assert len(bench.run().deliveries) == 2


def test_ids_are_unique_across_specs():
    bench = Bench(paths=(SPEC_PATH, OTHER_PATH)).reviewed()
    bench.say("/revert E5\n/decide Q2 a")
    assert bench.text == REVISED
    assert bench.texts[OTHER_PATH] == REVISED.replace("20 MB", "50 MB").replace(
        "should be quick", "finish within 10 seconds"
    )


def test_what_the_author_wrote_since_is_never_touched(bench):
    bench.texts[SPEC_PATH] = theirs = REVISED.replace("20 MB", "25 MB").replace("be quick", "feel instant")
    assert "change it by hand" in bench.say("/revert E1")
    assert "close the question with keep" in bench.say("/decide Q1 a")
    assert bench.say("/revert E2") == "Reverted E2."
    assert bench.text == theirs.replace("deleted 90 days after the claim closes", "kept forever")
    bench.texts.clear()
    assert "no longer part of this pull request" in bench.say("/decide Q1 Within a minute.")


def test_only_an_owner_overrules_a_hard_constraint_by_any_command():
    bench = Bench(review=disputed_review()).reviewed()
    refusal = "That would overrule a hard constraint of ops, which only `maintainer` may do."
    assert "needs write access" in bench.say("/decide Q1 ops", by="author")
    assert bench.say("/decide Q1 product", by="colleague") == refusal
    assert bench.say("/decide Q1 Keep them for a year", by="colleague") == refusal
    bench.say("/decide Q1 product")
    overruling = bench.run().review.ledger.edits[-1].id
    assert "as long as the account" in bench.text
    assert bench.say("/decide Q1 ops", by="colleague").startswith("Q1 is settled")
    assert bench.say(f"/apply {overruling}", by="colleague") == refusal
    assert "as long as the account" not in bench.text


def test_where_edits_are_only_suggested_the_answers_say_so():
    bench = Bench("deliver: suggest").reviewed()
    assert bench.say("/apply E3").startswith("Accepted E3. The change comes as a suggestion")
    assert "comes as a suggestion" in bench.say("/decide Q1 keep\n/decide Q1 a")
    assert bench.say("/revert E3 E5") == (
        "Reverted E3. Leave its suggestion unaccepted.\nReverted E5. Leave its suggestion unaccepted."
    )
    assert bench.text == SPEC
    assert bench.say("/apply") == "Committing E1, E2, E4."
    assert bench.text == REVISED


@pytest.mark.parametrize("typed", ["/apply", "/apply E1"])
def test_nothing_is_committed_to_a_fork(typed):
    bench = Bench(cannot_commit=lambda: "the branch is in a fork").reviewed()
    assert "cannot be committed, because the branch is in a fork" in bench.say(typed)
    assert bench.text == SPEC
