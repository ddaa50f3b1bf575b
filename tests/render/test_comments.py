import io
import re
from typing import get_args

import pytest
from rich.console import Console
from rich.markdown import Markdown

from specpanel.render import comments
from specpanel.render.context import Delivered, Phase, Standing
from specpanel.review.critique import Round
from specpanel.review.spend import Gap
from tests.render.parsed import Page, unfolded
from tests.render.samples import COMMIT, COMMITTED, GITHUB, HUB, PATH, TERMINAL, large_review
from tests.rig.reviews import central_review, delegate_review, disputed_review

REVIEW = large_review()


def proposal(phase="proposed", place=GITHUB, of=REVIEW.proposal, **standing):
    return comments.proposal_comment(of, Standing(phase=phase, budget=5, **standing), place)


def report(review=REVIEW, sent=COMMITTED, place=GITHUB, **options):
    return comments.report_comment(review, sent, place, **options)


def first_screen(markdown):
    return Page(unfolded(markdown)).text


def test_the_proposal_and_the_report_as_posted(snapshot):
    assert proposal() == snapshot(name="proposal")
    assert report() == snapshot(name="report")


@pytest.mark.parametrize("made", [central_review, delegate_review, disputed_review])
def test_a_review_from_the_pipeline_shows_its_panel_and_every_entry(made):
    review = made()
    offer, text = first_screen(proposal(of=review.proposal)), Page(report(review)).text
    assert all(member.lens in offer for member in review.proposal.panel)
    assert review.report.executive_summary in text
    assert review.ledger.applied
    for entry in (*review.ledger.edits, *review.ledger.questions):
        assert re.search(rf"\b{entry.id}\b", text)


def test_the_proposal_leads_with_the_command_and_keeps_intended_changes_out_of_the_conflicts():
    text = first_screen(proposal())
    assert "Comment /approve to start. Expect $1.20–2.60 and 4–9 min; it stops at $5.00." in text
    assert "Rule false_claim" in text
    assert "Rule intended_change" not in text
    assert "Rule intended_change" in proposal()


def test_commands_take_the_prefix_and_name_one_of_several_specs():
    place = GITHUB.but(command_prefix="/specpanel ", several_specs=True)
    assert f"`/specpanel approve {PATH}`" in proposal(place=place)
    assert "`/specpanel decide Q1 ops`" in report(place=place)
    assert "`/specpanel reject`" in comments.help_comment([("/reject", "cancels")], place)


@pytest.mark.parametrize(
    ("phase", "commands"),
    [
        ("queued", ["cancel"]),
        ("running", ["cancel"]),
        ("stopped", ["approve", "approve budget=10"]),
        ("cancelled", ["approve"]),
        ("rejected", ["panel", "waive REASON"]),
        ("changed", ["approve", "validate", "waive REASON", "panel"]),
        ("waived", ["panel"]),
        ("reviewed", []),
        ("gone", []),
    ],
)
def test_each_phase_offers_the_commands_that_continue_it(phase, commands):
    assert re.findall("`/([^`]+)`", proposal(phase, over_budget=phase == "stopped")) == commands


def test_a_stop_that_only_mentions_a_budget_does_not_ask_for_more_money():
    assert re.findall("`/([^`]+)`", proposal("stopped", reason="Lower context.budget.")) == ["approve"]


def test_progress_names_gaps_but_not_lenses_that_are_still_thinking():
    third = Round(number=3, views=REVIEW.rounds[2].views[:2])
    partial = REVIEW.but(done=(), rounds=(*REVIEW.rounds[:2], third), validation=None)
    text = first_screen(proposal("running", progress=partial))
    assert "Round 2: 4/5 answered (gap: devops)\nRound 3: 2/5 answered\nDelegates: escalated at v1" in text
    assert "Early findings" in text
    failed = partial.but(gaps=(Gap(seat="lens-security-r3", reason="refused"),))
    assert "2/5 answered (gap: security)" in proposal("running", progress=failed)


def test_a_failed_scout_is_no_clean_bill():
    blind = REVIEW.proposal.but(intake=None, research=None, gaps=(Gap(seat="scout", reason="refused"),))
    text = first_screen(proposal(of=blind))
    assert "the scout gave no usable reply" in text
    assert "found no conflict" not in text


def test_the_first_screen_has_the_gap_the_scores_and_the_commands():
    text = first_screen(report())
    for part in ("lens-devops-r2", "Merit 2–4", "/decide Q1 ops", "/decide Q2 b (recommended)", "/apply E9"):
        assert part in text
    assert "/decide Q5" not in text
    assert "/decide Q5 b" in report()


def test_a_dispute_shows_the_text_at_stake_and_what_each_side_would_do():
    text = first_screen(report(disputed_review()))
    assert "The spec says “kept forever”" in text
    assert "/decide Q1 ops Leave the text as it is." in text
    assert "/decide Q1 product Write “kept for as long as the account”" in text


def test_a_new_validation_does_not_show_the_last_one_as_progress():
    again = REVIEW.but(done=("critique", "deliberation", "revision", "report"))
    assert "Still to finish: skeptics" in first_screen(proposal("running", job="validate", progress=again))


def test_a_warrant_links_to_its_lines():
    links = Page(report()).links
    assert f"{HUB}/acme/app/blob/{COMMIT}/engineering/architecture.md?plain=1#L3-L4" in links
    assert f"{HUB}/acme/app/blob/{COMMIT}/src/jobs.py#L3-L4" in links
    assert f"{HUB}/acme/runbooks/blob/{COMMIT}/policy/access.md?plain=1#L3-L4" in links


def test_each_recommendation_shows_its_fate():
    fates = re.findall(r"(?m)^\d\. \*\*(.*?)\.\*\*", report(REVIEW.but(already_met=("R5",))))
    assert fates == ["Applied (E5)", "Offered (E9)", "A question (Q2)", "Left to the author", "Already met"]


def test_an_inconclusive_review_says_so_first():
    assert report(REVIEW.but(verdict=None)).startswith("### Inconclusive: the editor gave no usable reply")


def test_a_later_job_reports_only_its_own_edits():
    text = report(job="validate", path="plans/new/spec.md")
    assert text.startswith("### 2 findings confirmed: 2 edits committed")
    assert "`plans/new/spec.md`" in text
    assert "Scores" not in text
    assert "heard: no edits" in report(REVIEW.but(tail=REVIEW.deliberation), job="tail")


def test_edits_that_were_not_committed_say_how_to_get_them():
    offered = first_screen(report(sent=Delivered(how="offered", overtaken=("E2",))))
    assert "7 edits ready to apply" in offered
    assert "The text under E2 is no longer there. Comment /apply to commit the others." in offered
    sent = Delivered(how="suggestions", because="it is a fork", rest="-a\n+b\n", patch_url=f"{HUB}/p")
    suggested = report(sent=sent)
    assert "```diff\n-a\n+b\n```" in suggested
    assert f"{HUB}/p" in Page(unfolded(suggested)).links
    assert "/revert" not in offered + suggested


@pytest.mark.parametrize("phase", get_args(Phase))
def test_a_terminal_gets_no_html_and_no_comment_commands(phase):
    text = proposal(phase, TERMINAL, progress=REVIEW) + report(sent=Delivered(how="file"), place=TERMINAL)
    console = Console(file=io.StringIO(), width=100)
    console.print(Markdown(text))
    shown = console.file.getvalue()
    assert not re.search(r"<\w|`/|\]\(", text)
    assert not re.search(r"\*\*|\\|`", shown)
    assert "Q5" in shown
    assert ".specpanel/runs/export/report.md" in shown


def test_a_bare_idea_has_no_route_and_no_edits():
    idea = REVIEW.proposal.but(critique_only=True, delegates=(), problems=())
    stages = ("critique", "report")
    review = REVIEW.but(proposal=idea, stages=stages, done=stages, deliberation=None, validation=None)
    text = proposal(of=idea, place=TERMINAL) + report(review, Delivered(how="none"), TERMINAL)
    assert "Critique: 5 recommendations" in text
    assert not re.search("Route|edit", text)


@pytest.mark.parametrize(
    ("text", "block"),
    [
        ("a  \n\n\n````\n/b @c\n", "`````suggestion\na  \n\n\n````\n/b @c\n`````\n"),
        ("a", "```suggestion\na\n```\n"),
        ("", "```suggestion\n```\n"),
    ],
)
def test_a_suggestion_is_verbatim_after_its_warrant(text, block):
    comment = comments.suggestion_comment(text, REVIEW.ledger.applied[:1], GITHUB)
    assert comment.endswith(f"#L3-L4)\n\n{block}")


def test_an_answer_names_its_reader_without_a_mention():
    assert comments.answer_comment(["Try `/help`."], "ann") == "**ann**: Try `/help`.\n"
    assert comments.answer_comment(["One.", "Two."], "ann") == "**ann**:\n\n- One.\n- Two.\n"
