"""The fake refuses, pages and answers as GitHub does, seen through the real PyGithub."""

from datetime import UTC, datetime

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from github import GithubException

from tests.rig.github import READ_ONLY, FakeGitHub, Symlink
from tests.rig.github.clients import commit_on_branch, integration, pygithub
from tests.rig.github.sample import EDITED, SPEC, TEXT, Sample


@pytest.fixture
def s(tmp_path):
    with FakeGitHub(tmp_path) as hub:
        yield Sample(hub)


def refusal(call, *arguments, **options):
    with pytest.raises(GithubException) as caught:
        call(*arguments, **options)
    return caught.value


def test_pull_follows_its_branch_until_closed(s):
    head = s.pull.push({"more.md": "x\n"})
    s.pull.conflicted = True
    seen = s.api.get_pull(1)
    assert (seen.head.sha, seen.base.sha, seen.changed_files, seen.mergeable) == (
        head,
        s.repo.head(),
        2,
        False,
    )
    s.pull.close()
    s.pull.push({"late.md": "x\n"})
    assert (s.api.get_pull(1).state, s.api.get_pull(1).head.sha) == ("closed", head)


def test_merged_pull_keeps_its_files_and_the_base_keeps_its_own(s):
    s.repo.push("main", {"other.md": "x\n"})
    s.pull.merge()
    assert s.api.get_pull(1).merged
    assert [file.filename for file in s.api.get_pull(1).get_files()] == [SPEC]
    assert (s.repo.read("main", SPEC), s.repo.read("main", "other.md")) == (EDITED.encode(), b"x\n")


def test_fork_and_deleted_fork(s):
    pull = s.repo.open_pull({"new.md": "x\n"}, fork=True)
    assert s.api.get_pull(pull.number).head.repo.full_name == "outsider/app"
    pull.delete_fork()
    assert s.api.get_pull(pull.number).head.repo is None
    assert s.api.get_contents("new.md", pull.head).decoded_content == b"x\n"


def test_files_have_status_patch_and_blob(s):
    pull = s.repo.open_pull({SPEC: None, "ü b.md": TEXT, "README.md": None, "bin": b"\0\1", "new": "a\nb"})
    files = {file.filename: file for file in s.api.get_pull(pull.number).get_files()}
    statuses = {"ü b.md": "renamed", "README.md": "removed", "bin": "added", "new": "added"}
    assert {name: file.status for name, file in files.items()} == statuses
    assert files["ü b.md"].previous_filename == SPEC
    assert (files["ü b.md"].patch, files["bin"].patch) == (None, None)
    assert files["new"].patch == "@@ -0,0 +1,2 @@\n+a\n+b\n\\ No newline at end of file"
    assert s.api.get_git_blob(files["new"].sha).content == "YQpi\n"


def test_file_lists_stop_at_their_limits(s):
    pull = s.repo.open_pull({f"f{number}": "same\n" for number in range(3001)})
    api = pygithub(s.hub, s.token, per_page=500).get_repo("acme/app")
    assert len(list(api.get_pull(pull.number).get_files())) == 3000
    assert len(s.hub.requests) == 30
    assert len(api.compare("main", pull.head).files) == 300


def test_compare_starts_at_the_merge_base(s):
    start = s.repo.head()
    s.repo.push("main", {"other.md": "x\n"})
    compared = s.api.compare("main", s.pull.branch)
    assert (compared.status, compared.merge_base_commit.sha) == ("diverged", start)
    assert [file.filename for file in compared.files] == [SPEC]


def test_contents_follow_a_symlink_only_inside_the_repository(s):
    s.repo.push(
        "main", {"plans/in": Symlink("../README.md"), "out": Symlink("../x"), "big": b"x" * (2**20 + 1)}
    )
    assert s.api.get_contents("plans/in").decoded_content == b"# App\n"
    assert s.api.get_contents("out").type == "symlink"
    assert s.api.get_contents("big").encoding == "none"


@pytest.mark.parametrize("prefix", ["", "/api/v3"])
def test_thread_is_paged_and_filtered_by_time_of_update(s, prefix):
    old = s.pull.chatter(250)
    new = s.pull.comment("maintainer", "/approve")
    s.pull.edit_comment(old[3], "edited")
    issue = pygithub(s.hub, s.token, prefix, per_page=100).get_repo("acme/app").get_issue(1)
    assert [comment.id for comment in issue.get_comments()] == [comment.id for comment in [*old, new]]
    assert [request.prefix for request in s.hub.requests] == [prefix] * 3
    edited, command = issue.get_comments(since=datetime.fromtimestamp(new.created_at, UTC))
    assert edited.created_at < command.created_at == command.updated_at < edited.updated_at


def test_comment_limit_is_in_bytes(s):
    post = s.api.get_pull(1).create_issue_comment
    assert refusal(post, "é" * 131_073).status == refusal(post, " ").status == 422
    post("é" * 131_072)
    assert len(s.pull.bot_comments) == 1


def test_a_repeated_reaction_counts_once(s):
    comment = s.pull.comment("maintainer", "/approve")
    react = s.api.get_issue(1).get_comment(comment.id).create_reaction
    assert react("eyes").id == react("eyes").id
    assert comment.reactions == ["eyes"]
    assert refusal(react, "smile").status == 422


def suggest(s, *anchors):
    comments = [{"path": SPEC, "body": "````suggestion\n```\nnew\n```\n````", **anchor} for anchor in anchors]
    s.api.get_pull(1).create_review(s.api.get_commit(s.pull.head), "Edits", "COMMENT", comments)


@pytest.mark.parametrize(
    "anchor",
    [
        {"line": 6},
        {"line": 14},
        {"start_line": 13, "line": 27},
        {"start_line": 9, "line": 9},
        {"start_line": 10, "line": 9},
        {"line": 1, "path": "README.md"},
        {"line": 10, "body": "x" * 65_537},
    ],
)
def test_one_bad_comment_refuses_the_whole_review(s, anchor):
    assert refusal(suggest, s, {"line": 10}, anchor).status == 422
    assert s.pull.reviews == []


def test_no_line_can_be_reached_without_a_patch(s):
    s.pull.omit_patches = True
    assert s.api.get_pull(1).get_files()[0].patch is None
    assert refusal(suggest, s, {"line": 10}).status == 422


def test_suggestions_accepted_one_by_one_land_on_their_lines(s):
    suggest(s, {"start_line": 7, "line": 13}, {"line": 33})
    s.pull.accept_suggestions([0])
    s.pull.accept_suggestions()
    lines, new = EDITED.splitlines(), ["```", "new", "```"]
    assert s.pull.read(SPEC).decode().splitlines() == [*lines[:6], *new, *lines[13:32], *new, *lines[33:]]
    assert s.pull.commits[0].author == "author"


def test_overlapping_and_outdated_suggestions_cannot_be_accepted(s):
    suggest(s, {"start_line": 9, "line": 10}, {"line": 10})
    with pytest.raises(ValueError, match="share a line"):
        s.pull.accept_suggestions()
    s.pull.accept_suggestions([0])
    with pytest.raises(ValueError, match="outdated"):
        s.pull.accept_suggestions()


def test_status_is_the_latest_on_the_head(s):
    commit = s.api.get_commit(s.pull.head)
    commit.create_status("pending", context="specpanel")
    commit.create_status("success", description="x" * 140, context="specpanel")
    assert refusal(commit.create_status, "error", description="x" * 141, context="specpanel").status == 422
    assert s.pull.status.state == commit.get_combined_status().state == "success"
    assert [status.state for status in commit.get_statuses()] == ["success", "pending"]
    s.pull.push({"more.md": "x\n"})
    assert s.pull.status is None


def test_roles_show_as_permissions(s):
    s.repo.permissions |= {"author": "maintain", "maintainer": "triage"}
    s.pull.comment("outsider", "/approve")
    seen = [s.api.get_collaborator_permission(login) for login in ("author", "maintainer", "outsider")]
    assert seen == ["write", "read", "read"]
    assert refusal(s.api.get_collaborator_permission, "nobody").status == 404


@pytest.mark.parametrize("scope", READ_ONLY)
def test_each_write_needs_its_own_scope(s, scope):
    api = pygithub(s.hub, s.hub.token(s.repo, READ_ONLY | {scope: "write"})).get_repo("acme/app")
    writes = {
        "contents": lambda: api.create_git_ref("refs/heads/new", s.pull.head),
        "pull_requests": lambda: api.get_pull(1).create_issue_comment("Hello"),
        "statuses": lambda: api.get_commit(s.pull.head).create_status("pending"),
    }
    writes.pop(scope)()
    assert [refusal(write).status for write in writes.values()] == [403, 403]


def test_tokens_stop_at_their_repository(s):
    private, public = s.hub.repo("acme/private", private=True), s.hub.repo("acme/public")

    def read(token, repo):
        return pygithub(s.hub, token).get_repo(repo.full_name).get_contents("README.md").decoded_content

    assert read(s.token, public) == b"# public\n"
    assert refusal(s.client.get_repo("acme/public").create_git_ref, "refs/x/y", public.head()).status == 403
    assert refusal(read, s.token, private).status == refusal(read, None, private).status == 404
    assert refusal(read, s.hub.token(private, {"statuses": "write"}), private).status == 403
    assert refusal(read, "wrong", public).status == 401
    assert refusal(read, s.hub.token(public, lifetime=0), public).status == 401


def test_app_token_needs_the_right_key_and_acts_as_the_app(s):
    app = s.hub.app(s.repo)
    as_app = integration(s.hub, app.id, app.private_key)
    installation = as_app.get_repo_installation("acme", "app").id
    client = pygithub(s.hub, as_app.get_access_token(installation).token)
    assert (
        client.get_repo("acme/app").get_pull(1).create_issue_comment("Hello").user.login == "specpanel[bot]"
    )
    assert refusal(as_app.get_access_token, installation, {"workflows": "write"}).status == 422
    form = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    other_key = rsa.generate_private_key(65537, 2048).private_bytes(*form).decode()
    assert refusal(integration(s.hub, app.id, other_key).get_access_token, installation).status == 401


@pytest.mark.parametrize("prefix", ["", "/api/v3"])
def test_graphql_commit_moves_the_pull(s, prefix):
    before = s.pull.head
    sha = commit_on_branch(pygithub(s.hub, s.token, prefix), s.repo, s.pull.branch, before, {"a/b.md": b"b"})
    commit = s.pull.commits[0]
    assert (commit.sha, commit.parents, commit.paths) == (sha, [before], ["a/b.md"])
    assert (commit.author, commit.message) == ("github-actions[bot]", "Revise\n\nWhy.")


def test_graphql_commit_is_refused_with_status_200(s):
    def why(client, pull, head=None, path="a.md"):
        error = refusal(
            commit_on_branch, client, pull.head_repo, pull.branch, head or pull.head, {path: b"a"}
        )
        assert s.hub.requests[-1].status == 200
        return error.data["errors"][0]["type"]

    forked = s.repo.open_pull({"new.md": "x\n"}, fork=True)
    before = s.repo.refs()
    assert why(s.client, s.pull, head=s.repo.head()) == "STALE_DATA"
    assert why(s.client, forked) == "FORBIDDEN"
    assert why(s.client, s.pull, path=".github/workflows/x.yml") == "FORBIDDEN"
    assert why(pygithub(s.hub, s.hub.token(s.repo, READ_ONLY)), s.pull) == "FORBIDDEN"
    s.repo.protect(s.pull.branch)
    assert why(s.client, s.pull) == "BRANCH_PROTECTION_RULE_VIOLATION"
    assert s.repo.refs() == before


def test_unknown_route_is_recorded(s):
    assert refusal(list, s.api.get_labels()).status == 404
    assert [request.path for request in s.hub.unknown_routes] == ["/repos/acme/app/labels"]
