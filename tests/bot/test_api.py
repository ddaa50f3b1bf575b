import pytest

from tests.rig.bot import World
from tests.rig.github import LostReply
from tests.rig.panel import FILES, SPEC, SPEC_PATH

CONFIG = "delegates: {a: {sources: [src/**]}, b: {sources: ['acme/runbooks:*.md']}}\n"
OPERATIONS = {
    "GET": "- /installation /collaborators/{username}/permission /contents/{path} /git/blobs/{file_sha} "
    "/git/ref/{ref} /branches/{branch} /compare/{basehead} /commits /commits/{ref}/statuses "
    "/commits/{commit_sha}/comments /pulls/{pull_number} /pulls/{pull_number}/files "
    "/pulls/{pull_number}/reviews /issues/{issue_number}/comments /issues/comments/{comment_id}",
    "POST": "/app/installations/{installation_id}/access_tokens /git/refs /statuses/{sha} "
    "/commits/{commit_sha}/comments /pulls/{pull_number}/reviews /issues/{issue_number}/comments "
    "/issues/comments/{comment_id}/reactions",
    "PATCH": "/issues/comments/{comment_id}",
    "DELETE": "/issues/comments/{comment_id}",
}


def lose_the_first_commits_reply(hub):
    def intercept(request):
        if request.kind == "graphql" and "createCommitOnBranch" in request.body["query"]:
            hub.intercept = None
            return LostReply()
        return None

    hub.intercept = intercept


@pytest.mark.schemas
def test_every_call_that_we_make_and_its_reply_fit_githubs_schemas(tmp_path):
    from tests.schemas import validate

    with World(tmp_path, FILES | {SPEC_PATH: "# Old\n"}, CONFIG) as world:
        repo, app = world.repo, world.hub.app(world.repo)
        world.hub.repo("acme/runbooks", {"photos.md": "# Photo upload\n\nRestart the queue.\n"})
        world.panel.overrides["probe"] = "Hello"
        pull = world.open()
        lose_the_first_commits_reply(world.hub)
        world.say(pull, "/approve")
        pull.chatter(101)
        repo.push("main", {".github/specpanel.yml": "delivr: suggest\n"})
        world.say(pull, "/decide Q1 a")
        repo.push("main", {".github/specpanel.yml": "deliver: suggest\n"})
        world.say(pull, "\n".join(f"/revert E{number}" for number in range(1, 5)))
        world.say(pull, "/status")
        repo.push("main", {SPEC_PATH: SPEC})
        world.run(repo.dispatch_event({"spec": SPEC_PATH}))
        world.run(
            repo.dispatch_event(), SPECPANEL_APP_ID=str(app.id), SPECPANEL_APP_PRIVATE_KEY=app.private_key
        )

        assert any(comment.start_line for comment in pull.review_comments)
        assert validate(world.hub.requests) == []
        used = {
            (request.method, request.route.removeprefix("/repos/{owner}/{repo}") or "-")
            for request in world.hub.requests
            if request.kind == "rest"
        }
        assert used == {(method, route) for method, routes in OPERATIONS.items() for route in routes.split()}
