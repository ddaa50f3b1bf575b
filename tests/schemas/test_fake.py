"""Every route and event of the fake, through the real PyGithub, against GitHub's own schemas."""

from datetime import UTC, datetime

import pytest
from github import GithubException

from tests.rig.github import FakeGitHub, RateLimit, ServerError, Symlink
from tests.rig.github.clients import COMMIT, commit_on_branch, integration
from tests.rig.github.rest import ROUTES
from tests.rig.github.sample import SPEC, TEXT, Sample
from tests.schemas import validate, validate_event

pytestmark = pytest.mark.schemas
VIEWER = "query { viewer { login databaseId } }"


@pytest.fixture
def s(tmp_path):
    with FakeGitHub(tmp_path) as hub:
        yield Sample(hub)


def drive_accounts(s):
    s.api.complete()
    s.client.get_user("github-actions[bot]").complete()
    s.api.get_collaborator_permission("author")
    app = s.hub.app(s.repo)
    as_app = integration(s.hub, app.client_id, app.private_key)
    as_app.get_app().complete()
    as_app.get_access_token(as_app.get_repo_installation("acme", "app").id, {"contents": "read"})
    s.client.requester.graphql_query(VIEWER, {})


def drive_code(s):
    s.repo.push("main", {"in": Symlink(SPEC), "out": Symlink("../x")})
    commit_on_branch(s.client, s.repo, s.pull.branch, s.pull.head, {"new.md": b"x\n"})
    list(s.api.get_commits(sha=s.pull.head))
    s.api.get_commit(s.pull.head).complete()
    s.api.compare("main", s.pull.head).complete()
    for path in ("in", "out", "plans"):
        s.api.get_contents(path, "main")
    s.api.get_git_blob(s.api.get_contents(SPEC).sha).complete()
    s.api.create_git_ref("refs/heads/specpanel/m1", s.pull.head)
    s.api.get_git_ref("heads/specpanel/m1").complete()
    s.api.get_branch(s.pull.branch)


def drive_commit(s):
    commit = s.api.get_commit(s.pull.head)
    commit.create_status("pending", s.hub.url, "Running", "specpanel")
    list(commit.get_statuses())
    commit.get_combined_status()
    commit.create_comment("Hello")
    list(commit.get_comments())


def drive_thread(s):
    issue = s.api.get_issue(1).complete()
    comment = issue.get_comment(issue.create_comment("Hello").id).complete()
    comment.edit("Hello again")
    comment.create_reaction("eyes")
    comment.create_reaction("eyes")
    list(comment.get_reactions())
    list(issue.get_comments(since=datetime(2020, 1, 1, tzinfo=UTC)))
    comment.delete()


def drive_pulls(s):
    pull = s.api.get_pull(1).complete()
    anchors = [{"line": 10}, {"start_line": 28, "line": 30, "side": "RIGHT", "start_side": "RIGHT"}]
    comments = [{"path": SPEC, "body": "Note", **anchor} for anchor in anchors]
    review = pull.create_review(s.api.get_commit(s.pull.head), "Edits", "COMMENT", comments)
    for pages in (pull.get_commits(), pull.get_reviews(), pull.get_review_comments()):
        list(pages)
    list(pull.get_single_review_comments(review.id))
    forked = s.repo.open_pull({SPEC: None, "moved.md": TEXT, "README.md": None}, fork=True, draft=True)
    forked.delete_fork()
    forked.merge()
    list(s.api.get_pull(forked.number).complete().get_files())


def test_every_route(s):
    for drive in (drive_accounts, drive_code, drive_commit, drive_thread, drive_pulls):
        drive(s)
    driven = {(request.method, request.route) for request in s.hub.requests}
    assert driven == {(route.method, route.template) for route in ROUTES} | {("POST", "/graphql")}
    assert validate(s.hub.requests) == []


def test_refusals_and_faults(s):
    pull, outside = s.api.get_pull(1), [{"path": SPEC, "body": "Note", "line": 1}]
    calls = [
        lambda: pull.create_issue_comment(" "),
        lambda: pull.create_review(body="Edits", event="COMMENT", comments=outside),
        lambda: s.api.create_git_ref("refs/heads/main", s.pull.head),
        lambda: s.api.get_branch("missing"),
        lambda: commit_on_branch(s.client, s.repo, s.pull.branch, s.repo.head(), {"a": b"a"}),
    ]
    for fault in (None, ServerError(), RateLimit()):
        s.hub.intercept = lambda _, fault=fault: fault
        for call in calls:
            with pytest.raises(GithubException):
                call()
    assert validate(s.hub.requests) == []


def test_every_event(s):
    comment, forked = s.pull.comment("maintainer", "/approve"), s.repo.open_pull({"a": "a"}, fork=True)
    events = [comment.event(), forked.event(), s.repo.merge_group_event(s.pull)]
    events += [s.repo.push_event(), s.repo.dispatch_event(), s.repo.dispatch_event({"spec": SPEC})]
    actions = ("opened", "synchronize", "reopened", "ready_for_review", "converted_to_draft")
    events += [s.pull.event(action) for action in actions]
    s.pull.edit_comment(comment, "/reject")
    s.pull.merge()
    events += [comment.event("edited"), comment.event("deleted"), s.pull.event("closed"), s.repo.push_event()]
    s.repo.reset(s.pull.branch, None)
    events.append(s.repo.push_event(s.pull.branch))
    assert [problem for event in events for problem in validate_event(event)] == []


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda request: request.reply.pop("node_id"), "'node_id' is a required property"),
        (lambda request: request.reply["creator"].update(id="7"), "is not of type 'integer'"),
        (lambda request: request.reply.update(context=None), "None is not of type 'string'"),
        (lambda request: request.body.update(state="fine"), "'fine' is not one of"),
        (lambda request: request.body.update(targetUrl="x"), "unknown field targetUrl"),
        (lambda request: request.query.update(page="1"), "unknown query parameter page"),
        (lambda request: setattr(request, "status", 200), "status 200 is not documented"),
        (lambda request: setattr(request, "route", None), "not an operation"),
    ],
)
def test_validator_catches_a_wrong_rest_exchange(s, spoil, complaint):
    s.api.get_commit(s.pull.head).create_status("pending")
    spoil(s.hub.requests[-1])
    (problem,) = validate(s.hub.requests)
    assert complaint in problem


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda request: request.body.update(query=COMMIT.replace("oid", "sha")), "Cannot query field 'sha'"),
        (lambda request: request.body["variables"]["input"]["branch"].update(refName="x"), "refName"),
        (lambda request: request.reply["data"]["createCommitOnBranch"]["commit"].pop("oid"), "Commit.oid"),
        (lambda request: request.reply["data"].update(extra=1), "the reply should be"),
    ],
)
def test_validator_catches_a_wrong_graphql_exchange(s, spoil, complaint):
    commit_on_branch(s.client, s.repo, s.pull.branch, s.pull.head, {"a": b"a"})
    spoil(s.hub.requests[-1])
    (problem,) = validate(s.hub.requests)
    assert complaint in problem


def test_validator_catches_a_wrong_event(s):
    event = s.repo.push_event()
    del event.payload["after"]
    assert validate_event(event) == ["push: $: 'after' is a required property"]
