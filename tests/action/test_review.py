"""A pull request's whole life through each thing shipped, against the fake GitHub and a scripted model."""

import re
import shutil
import threading
from collections import defaultdict

import pytest

from specpanel.cli.init import CONFIG_PATH, WORKFLOW_PATH, caller
from tests.action.harness import SOURCE, Image, succeed
from tests.rig.messages import FakeMessages, Reply
from tests.rig.panel import FILES, REVISED, SPEC, SPEC_PATH, ScriptedPanel

pytestmark = pytest.mark.action


def in_waves(script, waves):
    """Holds each lens's reply until all five of its round are in flight, and fails if they never are."""
    barriers = {number: threading.Barrier(5) for number in "123"}

    def held(request):
        reply = script(request)
        if lens := re.fullmatch(r"lens-.+-r(\d)", request.seat):
            waves[lens[1]] += 1
            return Reply(reply, wait=barriers[lens[1]])
        return reply

    return held


def open_pull(hub, repository, specs):
    installed = {path: (repository / path).read_text() for path in (WORKFLOW_PATH, CONFIG_PATH)}
    return hub.repo("acme/app", FILES | installed).open_pull(specs)


def under(act, model):
    return lambda event: succeed(
        act(event, secrets={"ANTHROPIC_API_KEY": model.key}, env={"ANTHROPIC_BASE_URL": model.url})
    )


def assert_reviewed(pull, specs, run_job):
    """Opened gives a proposal for each spec; /approve gives each one commit and one report."""
    run_job(pull.event("opened"))
    proposals = pull.bot_comments
    assert len(proposals) == len(specs)
    assert all("/approve" in proposal.body for proposal in proposals)
    assert (pull.status.state, len(pull.commits)) == ("pending", 1)

    approval = pull.comment("maintainer", "/approve")
    run_job(approval.event())
    reports = [comment for comment in pull.bot_comments if comment.id > approval.id]
    assert approval.reactions
    assert len(reports) == len(specs)
    assert len(pull.commits) == 1 + len(specs)
    for path, draft in specs.items():
        assert pull.read(path).decode() == draft.replace(SPEC, REVISED)
        assert sum(path in report.body for report in reports) == 1
    assert pull.status.state == "success"
    assert pull.hub.unknown_routes == []


def test_the_action_takes_a_pull_request_from_opened_to_report(hub, repository, act):
    (repository / WORKFLOW_PATH).write_text(caller(SOURCE, single_step=True))
    specs, waves = {SPEC_PATH: SPEC}, defaultdict(int)
    with FakeMessages(in_waves(ScriptedPanel(), waves)) as model:
        assert_reviewed(open_pull(hub, repository, specs), specs, under(act, model))
    assert waves == {"1": 5, "2": 5, "3": 5}


def test_the_reusable_workflow_reviews_two_specs_through_inits_files(hub, repository, act):
    specs = {SPEC_PATH: SPEC, "plans/second/spec.md": SPEC + "\nThis is the second milestone.\n"}
    with FakeMessages(ScriptedPanel()) as model:
        assert_reviewed(open_pull(hub, repository, specs), specs, under(act, model))


@pytest.fixture
def image(tmp_path):
    yield Image(tmp_path)
    shutil.rmtree(tmp_path / "storage")  # About a gigabyte.


def test_the_image_reviews_a_spec_without_root(hub, repository, image, tmp_path):
    assert image.buildah("run", image.container, "--", "id", "-u").strip() == "1001"
    specs = {SPEC_PATH: SPEC}
    with FakeMessages(ScriptedPanel()) as model:
        assert_reviewed(
            open_pull(hub, repository, specs),
            specs,
            lambda event: image.run_job(hub.actions_env(event, tmp_path / "runs") | model.env),
        )
