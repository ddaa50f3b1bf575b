import pytest
import yaml

from specpanel.render.run_files import closing_block, run_files
from specpanel.review.ledger import Ledger
from specpanel.review.review import Review
from tests.render.parsed import Page, headings
from tests.render.samples import SPEC, TERMINAL, large_review
from tests.rig.reviews import central_review, delegate_review

REVIEW = large_review()
UNBEGUN = Review(proposal=REVIEW.proposal, stages=REVIEW.stages, ledger=Ledger(base=SPEC))
SECTIONS = [
    "Executive Summary",
    "Consensus Findings",
    "Divergent Views",
    "Strengths",
    "Weaknesses",
    "Top Risks",
    "Recommendations",
    "Per-Expert Takes",
    "Position Evolution",
    "Outcome",
    "Methodology",
]


def report(review):
    return run_files(review, "complete", TERMINAL)["report.md"]


def test_a_run_that_has_not_begun_has_the_proposals_files():
    files = run_files(UNBEGUN, "pending", TERMINAL)
    assert list(files) == ["state.yml", "intake.md", "research.md", "panel.md", "original.md"]
    assert files["original.md"] == SPEC
    state = yaml.safe_load(files["state.yml"])
    assert (state["phase"], state["round"], state["what_remains"]) == ("proposal", 0, [*REVIEW.stages])


def test_the_state_of_a_whole_run(snapshot):
    state = run_files(REVIEW, "complete", TERMINAL)["state.yml"]
    assert state.startswith("schema_version: 1\n")
    assert state == snapshot


@pytest.mark.parametrize("status", ["running", "complete", "aborted_by_user", "failed"])
def test_nothing_remains_exactly_when_the_run_is_complete(status):
    state = yaml.safe_load(run_files(REVIEW, status, TERMINAL)["state.yml"])
    assert (state["what_remains"] == []) == (status == "complete")


@pytest.mark.parametrize("made", [central_review, delegate_review, large_review])
def test_the_report_has_its_sections_and_its_citations_lead_to_files(made):
    files = run_files(made(), "complete", TERMINAL)
    assert yaml.safe_load(files["state.yml"])["files"] == list(files)
    assert headings(files["report.md"]) == SECTIONS
    assert files["report.md"].count("\n") < 600
    cited = {url for url in Page(files["report.md"]).links if url.startswith("iter_")}
    assert cited
    assert cited <= set(files)


def test_the_report_says_who_moved_and_what_did_not_hold_from_the_start():
    text = report(REVIEW)
    assert text.count("did not hold from the start") == 1
    assert "Merit 4 → 2: The limits are real." in text
    assert "4 → gap → 4" in text
    assert "(minority view)" in text
    assert "saturated" not in text
    assert "saturated" in report(REVIEW.but(rounds=REVIEW.rounds[:2]))


def test_the_report_stands_without_its_writer():
    text = report(REVIEW.but(report=None))
    assert headings(text) == SECTIONS
    assert "The report writer gave no usable reply" in text
    assert "1. **Applied (E5).**" in text


def test_a_run_ends_with_its_findings_or_with_what_to_do():
    done = Page(closing_block(REVIEW, "complete", TERMINAL)).text
    assert all(part in done for part in ("storyteller", "Rounds: 3/3", "report.md", "Top findings"))
    stopped = Page(closing_block(UNBEGUN, "failed", TERMINAL, "The key was refused.")).text
    assert "Blocked by: The key was refused.\nNext: run the same command again." in stopped
