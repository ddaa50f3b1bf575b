"""Faults, events and a job's environment."""

import json
from pathlib import Path

import pytest
import requests
from github import GithubException, GithubRetry, RateLimitExceededException

from tests.rig.github import Dropped, FakeGitHub, LostReply, RateLimit, ServerError
from tests.rig.github.clients import commit_on_branch, pygithub
from tests.rig.github.sample import EDITED, SPEC, Sample


@pytest.fixture
def s(tmp_path):
    with FakeGitHub(tmp_path) as hub:
        yield Sample(hub)


@pytest.mark.parametrize(
    ("fault", "error", "written"),
    [
        (ServerError(503), GithubException, 0),
        (ServerError(after_write=True), GithubException, 1),
        (RateLimit(), RateLimitExceededException, 0),
        (RateLimit(secondary=True), RateLimitExceededException, 0),
        (LostReply(), requests.ConnectionError, 1),
        (Dropped(), requests.ConnectionError, 0),
    ],
)
def test_faults(s, fault, error, written):
    s.hub.intercept = lambda _: fault
    with pytest.raises(error):
        s.api.get_issue(1).create_comment("Hello")
    assert len(s.pull.bot_comments) == written


def test_rate_limit_headers_let_pygithub_retry(s):
    faults = [RateLimit(secondary=True)]
    s.hub.intercept = lambda _: faults.pop() if faults else None
    assert pygithub(s.hub, s.token, retry=GithubRetry(total=1)).get_repo("acme/app").default_branch == "main"
    assert [request.status for request in s.hub.requests] == [403, 200]


def test_intercept_can_race_a_commit(s):
    def push_first(_):
        s.pull.push({"race.md": "x\n"})

    s.hub.intercept = push_first
    with pytest.raises(GithubException, match="STALE_DATA"):
        commit_on_branch(s.client, s.repo, s.pull.branch, s.pull.head, {SPEC: b"ours"})
    assert [(request.kind, request.is_write) for request in s.hub.requests] == [("graphql", True)]


def test_an_exception_in_intercept_fails_the_test(tmp_path):
    with pytest.raises(ZeroDivisionError), FakeGitHub(tmp_path) as hub:
        hub.intercept = lambda _: 1 / 0
        with pytest.raises(requests.ConnectionError):
            Sample(hub).api.get_pull(1).create_issue_comment("Hello")


def test_event_is_a_snapshot_and_runs_on_the_merge_commit(s, tmp_path):
    before, after = s.pull.head, s.pull.push({"more.md": "x\n"}, force=True)
    event = s.pull.event("synchronize")
    s.pull.push({"later.md": "x\n"})
    env = s.hub.actions_env(event, tmp_path)
    payload = json.loads(Path(env["GITHUB_EVENT_PATH"]).read_text())
    assert (payload["before"], payload["after"], payload["pull_request"]["head"]["sha"]) == (
        before,
        after,
        after,
    )
    assert s.repo.log(env["GITHUB_SHA"])[0].parents == [s.repo.head(), after]
    assert before not in [commit.sha for commit in s.pull.commits]
    assert s.pull.read(SPEC) == EDITED.encode()


def test_a_fork_can_write_from_a_comment_but_not_from_its_pull_event(s, tmp_path):
    pull = s.repo.open_pull({"new.md": "x\n"}, fork=True)

    def answer(event):
        token = s.hub.actions_env(event, tmp_path)["GITHUB_TOKEN"]
        pygithub(s.hub, token).get_repo("acme/app").get_pull(pull.number).create_issue_comment("Hello")

    with pytest.raises(GithubException, match="not accessible"):
        answer(pull.event("opened"))
    answer(pull.comment("outsider", "/status").event())
    assert [comment.body for comment in pull.bot_comments] == ["Hello"]


def test_push_event_covers_the_commits_since_before(s):
    start, first = s.repo.head(), s.repo.push("main", {"a": "a"})
    second = s.repo.push("main", {"b": "b"})
    assert s.repo.push_event().payload["before"] == first
    assert [commit["id"] for commit in s.repo.push_event(before=start).payload["commits"]] == [first, second]
    s.repo.push("main", {"b": "c"}, force=True)
    assert s.repo.push_event().payload["forced"]
