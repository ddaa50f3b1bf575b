import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from specpanel.app.commands import NAMES
from specpanel.app.state import State
from tests.app.bench import OTHER_PATH, Bench
from tests.rig.panel import REVISED, SPEC_PATH


@pytest.mark.parametrize("name", NAMES)
def test_a_reader_gives_no_command(name):
    bench = Bench()
    assert bench.say(f"/{name}", by="reader") == f"`/{name}` needs write access to this repository."
    assert bench.status == ("pending", "Not reviewed yet. Waiting for `/approve`.")


def test_an_author_without_write_access_may_ask_and_answer_but_not_spend():
    bench = Bench()
    assert "needs write access" in bench.say("/approve", by="author")
    assert bench.say("/help", by="author") == ""
    assert bench.reviewed().say("/status", by="author").split("\n") == [
        f"`{SPEC_PATH}`: Reviewed: 3 edits applied, 1 open question.",
        "Spent on this pull request: $1.00 of $20.",
    ]
    for refused in ("keep", "Make it nine seconds"):
        assert "an author may choose among the options" in bench.say(f"/decide Q1 {refused}", by="author")
    assert bench.say("/decide Q1 a", by="author") == "Q1 is settled: Within 10 seconds."
    bench.say("/decide Q1 b")
    assert "needs write access" in bench.say("/decide Q1 a", by="author")


def test_an_edited_or_overlong_comment_does_nothing():
    bench = Bench()
    assert "Post the command as a new comment" in bench.say("/approve", edited=True)
    assert bench.say("/approve\n" * 51) == "A comment may hold 50 commands at most."
    assert not bench.working


def test_a_slip_is_answered_once_and_the_other_commands_go_on():
    bench = Bench("commands: prefixed")
    assert bench.say("/specpanel aprove\n/specpanel aprove\n/specpanel go\n/specpanel approve\n/cancel") == (
        "There is no command `aprove`. Did you mean `/specpanel approve`?\n"
        "There is no command `go`. `/specpanel help` lists them."
    )
    assert bench.working


def test_a_closed_pull_request_takes_only_what_costs_nothing():
    bench = Bench()
    bench.say("/approve")
    bench.facts["closed"] = True
    assert bench.say("/cancel").startswith("Cancelled.")
    assert bench.say("/approve") == "This pull request is closed. Reopen it to go on."


def test_a_moved_spec_keeps_its_review_and_its_ids():
    bench = Bench().reviewed()
    bench.texts = {OTHER_PATH: REVISED}
    assert bench.say("/apply E3") == "Applied E3."
    assert "thumbnail" in bench.texts[OTHER_PATH]


WORDS = [
    "Q1",
    "Q2",
    "E1",
    "E3",
    "E5",
    "a",
    "keep",
    "and",
    ",",
    ":",
    "upload",
    "export",
    "+seo",
    "budget=2",
    "`",
]
LINES = st.builds(
    lambda name, words: f"/{name} {' '.join(words)}",
    st.sampled_from([*NAMES, "decide", "apply", "revert"]),
    st.lists(st.sampled_from(WORDS), max_size=2),
)


@settings(derandomize=True, database=None, deadline=None, max_examples=40)
@given(st.lists(LINES, min_size=5, max_size=12))
def test_any_commands_leave_a_state_that_replays_the_same_and_keeps_to_the_budget(lines):
    bench = Bench("budget: {pull_request: 8}", paths=(SPEC_PATH, OTHER_PATH))
    bench.say("/approve upload")
    bench.finish()
    for line in lines:
        bench.say(line)
        assert (
            sum(
                run.limit if run.queued else bench.state.spent.get(run.name, 0)
                for run in bench.state.runs.values()
            )
            <= 8
        )
    status, ledger = bench.status, bench.run().review.ledger
    bench.state = State(bench.state.store)
    assert (bench.status, bench.run().review.ledger) == (status, ledger)
