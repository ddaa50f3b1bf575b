import re

from tests.rig.bot import World
from tests.rig.github import READ_ONLY
from tests.rig.panel import SPEC, SPEC_PATH


def failed(job):
    return re.findall(r"\| ([^|]+) \| \*\*failed", job.summary)


def test_a_sound_setup_passes_and_leaves_nothing_that_counts_as_a_review(world):
    world.panel.overrides["probe"] = "Hello"
    head = world.repo.push("main", {SPEC_PATH: SPEC})
    job = world.run(world.repo.dispatch_event({"spec": ""}), mode="gate")
    assert (job.code, failed(job), job.outputs["outcome"], job.outputs["jobs"]) == (0, [], "success", "[]")
    assert f"`{SPEC_PATH}`" in job.summary and len(world.model.requests) == 2
    assert list(world.repo.refs()) == ["refs/heads/main"]
    assert [status.context for status in world.repo.statuses(head)] == ["specpanel/self-test"]


def test_every_fault_is_named_in_one_run(tmp_path):
    config = "delegates: {a: {sources: [src/**]}, b: {sources: ['acme/hidden:*.md']}}\n"
    with World(tmp_path, config=config, script=lambda _: "Hello") as world:
        token = world.hub.token(world.repo, READ_ONLY)
        job = world.run(world.repo.dispatch_event(), token=token, ANTHROPIC_API_KEY="a-wrong-key-0123")
        assert failed(job) == ["Sources", "Models", "contents: write", "statuses: write"]
        assert (job.code, job.outputs["outcome"]) == (2, "error")
        world.repo.push("main", {".github/specpanel.yml": "delivr: auto\n"})
        assert failed(world.run(world.repo.dispatch_event())) == ["Configuration"]
