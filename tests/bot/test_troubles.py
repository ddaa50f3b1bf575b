"""Each trouble is told once on the pull request, with the command that goes on."""

import re

import pytest

from specpanel.bot import pull as pull_venue
from tests.rig.bot import World, last_answer, posted
from tests.rig.messages import Reply
from tests.rig.panel import REVISED, SPEC, SPEC_PATH, ScriptedPanel


@pytest.mark.parametrize("key", ["", "a-wrong-key-0123"])
def test_with_no_key_or_a_wrong_one(world, key):
    pull = world.repo.open_pull({SPEC_PATH: SPEC})
    job = world.run(pull.event("opened"), ANTHROPIC_API_KEY=key)
    (comment,) = pull.bot_comments
    assert (job.code, job.log.count("::error"), pull.status.state) == (2, 1, "error")
    assert "ANTHROPIC_API_KEY" in comment.body.replace("\\", "") and "`/panel` tries again" in comment.body
    world.run(pull.event("opened"), attempt=2)
    assert pull.bot_comments == [comment] and "Panel proposed" in comment.body

    job = world.say(pull, "/approve", ANTHROPIC_API_KEY=key)
    assert (job.code, job.log.count("::error"), pull.status.state) == (2, 1, "error")
    assert "`/approve` resumes" in posted(pull, "stop")[0].body


def test_specs_that_give_a_panel_nothing(world):
    pull = world.open({SPEC_PATH: ""})
    assert "is empty or a one-liner" in pull.bot_comments[0].body
    assert (world.last.code, pull.status.state) == (0, "pending")
    world.say(pull, "/waive a placeholder")
    assert pull.status.state == "success" and "a placeholder" in pull.bot_comments[0].body
    job = world.push(pull, {SPEC_PATH: SPEC.encode("utf-16")})
    assert (job.code, pull.status.state) == (2, "error") and "UTF-8" in pull.bot_comments[0].body
    assert not world.model.requests


def test_a_command_waits_for_a_broken_config_to_be_mended(world):
    pull = world.open()
    world.repo.push("main", {".github/specpanel.yml": "\ndelivr: auto\n"})
    job = world.say(pull, "/waive a typo")
    (trouble,) = posted(pull, "trouble")
    assert (job.code, job.log.count("::error"), pull.status.state) == (2, 1, "error")
    assert "line 2" in trouble.body and '"deliver"' in trouble.body
    world.repo.push("main", {".github/specpanel.yml": "deliver: auto\n"})
    world.say(pull, "/specpanel status")
    assert pull.status.state == "success" and not posted(pull, "trouble")


def test_a_stop_that_only_speaks_of_a_budget_is_not_offered_a_larger_one(world):
    pull = world.open()
    world.model.script = lambda _: Reply(status=402, message="Raise the budget of this gateway")
    world.say(pull, "/approve")
    (notice,) = posted(pull, "stop")
    assert "Raise the budget" in notice.body and "`/approve` resumes" in notice.body


def test_a_spent_budget_stops_the_run_and_a_larger_one_resumes_it(tmp_path):
    with World(tmp_path, config="budget: {run: 0.45}\n") as world:
        pull = world.open()
        assert "That limit may stop it part-way. `/approve budget=" in pull.bot_comments[0].body
        job = world.say(pull, "/approve")
        assert (job.code, pull.status.state) == (3, "error") and float(job.outputs["cost"]) <= 0.45
        assert ["`/approve budget=1`" in comment.body for comment in pull.bot_comments] == [True, True]
        world.say(pull, "/approve budget=30")
        assert "leaves $20.00" in last_answer(pull) and pull.read(SPEC_PATH) == REVISED.encode()
        assert len(world.model.seats) == len(set(world.model.seats))

        paid = len(world.model.requests)
        world.repo.push("main", {".github/specpanel.yml": "budget: {pull_request: 0.1}\n"})
        world.push(pull, {SPEC_PATH: REVISED + "\nAudio is too.\n"})
        assert "`budget.pull_request`" in posted(pull, "proposal")[0].body
        assert len(world.model.requests) == paid


def test_an_inconclusive_review_with_a_report_too_long_for_a_comment(tmp_path):
    script = ScriptedPanel({"skeptic-*": Reply(stop_reason="refusal")})
    with World(tmp_path, config="deliver: suggest\n", script=script) as world:
        pull = world.repo.open_pull({SPEC_PATH: SPEC.replace("50 MB.", "50 MB." + " And so on." * 3500)})
        pull.omit_patches = True  # so the whole diff goes into the report
        world.run(pull.event("opened"))
        world.say(pull, "/approve")
        (report,) = posted(pull, "report")
        assert len(report.body) < 65_536 and report.body.count("<details>") == report.body.count("</details>")
        assert "`/decide Q1 a`" in report.body and "`/apply` commits them" in report.body
        whole = re.search(r"\[Read the whole\]\(.*?/blob/(\w+)/(.*?)\)", report.body).groups()
        assert b"E2" in world.repo.read(*whole)
        assert pull.status.state == "error" and "Review inconclusive" in posted(pull, "proposal")[0].body


def test_past_a_limit_it_is_refused_before_any_model_is_paid(world, monkeypatch):
    pull = world.open({f"plans/m{number}/spec.md": SPEC for number in range(51)})
    assert (world.last.code, pull.status.state) == (2, "error")
    assert "51 specs, and 50 is the limit" in pull.bot_comments[0].body
    assert world.run(world.repo.push_event(pull.branch)).code == 2
    monkeypatch.setattr(pull_venue, "MOST_FILES", 50)
    assert "more than GitHub lists" in world.run(pull.event("reopened")).log
    assert not world.model.requests
