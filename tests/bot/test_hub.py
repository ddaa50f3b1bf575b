"""Tokens, servers and other repositories."""

import pytest

from tests.rig.bot import World, our_commits, posted
from tests.rig.panel import REVISED, SPEC, SPEC_PATH

CONFIG = """\
delegates:
  engineering: {sources: [src/**]}
  ops: {sources: ["docs/policy/**", "acme/runbooks:oncall/*.md"]}
"""
RUNBOOK = {"oncall/photos.md": "# Photo upload\n\nThe night shift restarts the photo queue.\n"}


def test_an_app_on_an_enterprise_server(world):
    app = world.hub.app(world.repo)
    settings = {
        "GITHUB_API_URL": f"{world.hub.url}/api/v3",
        "SPECPANEL_APP_ID": str(app.id),
        "SPECPANEL_APP_PRIVATE_KEY": app.private_key,
    }
    pull = world.repo.open_pull({SPEC_PATH: SPEC})
    world.run(pull.event("opened"), **settings)
    world.say(pull, "/approve", **settings)
    paid = len(world.model.requests)
    world.run(pull.event("synchronize"), **settings)  # an App's commit starts workflows
    assert [comment.login for comment in pull.bot_comments] == ["specpanel[bot]"] * 2
    assert "await a click" not in posted(pull, "report")[0].body
    assert (pull.read(SPEC_PATH), len(our_commits(pull))) == (REVISED.encode(), 1)
    assert (pull.status.state, len(world.model.requests)) == ("success", paid)
    assert {r.prefix for r in world.hub.requests if r.kind in ("rest", "graphql")} == {"/api/v3", "/api"}

    for wrong in ({"SPECPANEL_APP_ID": "1"}, {"SPECPANEL_APP_PRIVATE_KEY": "not a key at all"}):
        job = world.run(pull.event("synchronize"), **settings | wrong)
        assert job.code == 2 and "Check `app-id` and its private key" in job.log


@pytest.mark.parametrize(
    ("private", "their_config", "has_token", "refusal"),
    [
        (False, "", False, ""),
        (True, "share_with: [Acme/*]", True, ""),
        (True, "share_with: [acme/app]", False, "Give the action a `sources-token`"),
        (True, "share_with: [acme/other]", True, "does not list `acme/app` under `share_with`"),
        (True, "secret_project: x", True, "has a mistake, so it shares nothing"),
    ],
)
def test_another_repository_is_read_only_if_it_is_public_or_shared(
    tmp_path, private, their_config, has_token, refusal
):
    with World(tmp_path, config=CONFIG) as world:
        other = world.hub.repo("acme/runbooks", RUNBOOK | {".github/specpanel.yml": their_config}, private)
        token = {"SPECPANEL_SOURCES_TOKEN": world.hub.token(other)} if has_token else {}
        pull = world.repo.open_pull({SPEC_PATH: SPEC})
        assert world.run(pull.event("opened"), **token).code == 0
        body = pull.bot_comments[0].body
        assert refusal in body and "secret_project" not in body
        assert ("oncall/photos.md" in body) == (not refusal)
        if private and not refusal:
            world.say(pull, "/approve", **token)
            shown = {request.seat for request in world.model.requests if "night shift" in request.text}
            assert "delegate-ops-r1" in shown and "delegate-engineering-r1" not in shown
            state = world.repo.files("refs/specpanel/pr-1")
            assert not any(b"night shift" in data for data in state.values())
        if refusal:
            assert "night shift" not in world.model.requests[0].text
