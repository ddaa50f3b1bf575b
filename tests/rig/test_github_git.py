"""The fake as a git server, seen through the git program."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.rig.github import READ_ONLY, Dropped, FakeGitHub, LostReply, RateLimit, ServerError
from tests.rig.github.clients import GitClient
from tests.rig.github.sample import EDITED, SPEC, Sample

STATE = "refs/specpanel/pr-1"
FAULTS = [ServerError(), RateLimit(secondary=True, status=429), Dropped(), LostReply()]


@pytest.fixture
def s(tmp_path):
    with FakeGitHub(tmp_path) as hub:
        yield Sample(hub)


@pytest.fixture
def git(s, tmp_path):
    return GitClient(tmp_path / "client", s.repo, s.token)


@pytest.mark.parametrize("version", [0, 2])
def test_shallow_fetch_of_a_fork_commit_from_the_base(s, git, version):
    pull = s.repo.open_pull({"new.md": "x\n"}, fork=True)
    git("-c", f"protocol.version={version}", "fetch", "--depth=1", "origin", pull.head)
    assert git("rev-list", pull.head) == pull.head
    assert git("show", f"{pull.head}:new.md") == "x"
    assert git("ls-remote", "origin", "refs/pull/2/head").split()[0] == pull.head


def test_filtered_fetch_leaves_blobs_for_later(s, git):
    git("fetch", "--depth=1", "--filter=blob:none", "origin", "refs/pull/1/head")
    assert "blob" not in git("cat-file", "--batch-all-objects", "--batch-check")
    assert git("show", f"FETCH_HEAD:{SPEC}") == EDITED.strip()


def test_push_from_a_shallow_copy_and_of_a_large_pack(s, git, tmp_path):
    git("push", "origin", f"{git.commit(b'two', git.commit(b'one'))}:{STATE}")
    other, large = GitClient(tmp_path / "other", s.repo, s.token), random.Random(0).randbytes(1_200_000)
    other("fetch", "--depth=1", "origin", STATE)
    other("push", "origin", f"{other.commit(large, 'FETCH_HEAD')}:{STATE}")
    assert (len(s.repo.log(STATE)), s.repo.files(STATE)) == (3, {"file": large})
    assert sum(request.is_write for request in s.hub.requests) == 2


@pytest.mark.parametrize("exists", [False, True])
def test_of_two_pushes_that_saw_the_same_ref_one_wins(s, git, exists):
    parent = git.commit(b"start") if exists else None
    if exists:
        git("push", "origin", f"{parent}:{STATE}")
    rivals, both_ready = [git.commit(b"a", parent), git.commit(b"b", parent)], threading.Barrier(2)

    def wait_for_the_rival(request):
        if request.is_write:
            both_ready.wait(30)

    s.hub.intercept = wait_for_the_rival
    with ThreadPoolExecutor() as pool:
        results = list(
            pool.map(lambda sha: git.attempt("push", "--force", "origin", f"{sha}:{STATE}"), rivals)
        )
    assert [sha for sha, done in zip(rivals, results, strict=True) if not done.returncode] == [
        s.repo.head(STATE)
    ]
    assert b"cannot lock ref" in results[0].stderr + results[1].stderr


def test_push_to_a_branch_moves_its_pull(s, git):
    git("fetch", "origin", s.pull.branch)
    sha = git.commit(b"x", "FETCH_HEAD")
    git("push", "origin", f"{sha}:refs/heads/{s.pull.branch}")
    assert s.pull.head == s.repo.refs()["refs/pull/1/head"] == sha


@pytest.mark.parametrize(
    ("ref", "why"),
    [("refs/heads/main", b"protected"), ("refs/pull/1/head", b"hidden"), ("refs/heads/feature", b"exists")],
)
def test_refs_that_a_token_cannot_move(s, git, ref, why):
    s.repo.protect("main")
    before = s.repo.refs()
    assert why in git.attempt("push", "--force", "origin", f"{git.commit(b'x')}:{ref}").stderr
    assert s.repo.refs() == before


def test_access(s, tmp_path):
    s.repo.private = True
    reader = GitClient(tmp_path / "reader", s.repo, s.hub.token(s.repo, READ_ONLY))
    reader("fetch", "origin", "main")
    assert b"403" in reader.attempt("push", "origin", f"FETCH_HEAD:{STATE}").stderr
    stranger = GitClient(tmp_path / "stranger", s.repo, s.hub.token(s.hub.repo("acme/other")))
    assert b"not found" in stranger.attempt("fetch", "origin", "main").stderr
    assert GitClient(tmp_path / "anonymous", s.repo, None).attempt("fetch", "origin", "main").returncode
    assert s.hub.requests[-1].status == 401


@pytest.mark.parametrize("fault", FAULTS, ids=repr)
def test_a_fault_fails_the_push(s, git, fault):
    s.hub.intercept = lambda request: fault if request.is_write else None
    assert git.attempt("push", "origin", f"{git.commit(b'x')}:{STATE}").returncode
    assert (STATE in s.repo.refs()) == (fault == LostReply())
    assert sum(request.is_write for request in s.hub.requests) == 1


@pytest.mark.parametrize("fault", FAULTS, ids=repr)
@pytest.mark.parametrize("step", range(3))
def test_a_fault_at_any_step_fails_the_fetch(s, git, fault, step):
    s.hub.intercept = lambda _: fault if len(s.hub.requests) == step + 1 else None
    assert git.attempt("fetch", "origin", "main").returncode
    assert s.hub.requests[step].fault == fault
