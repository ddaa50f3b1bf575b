"""Commits, files, branches and refs."""

import base64
import posixpath
from functools import partial

import pygit2
from pygit2.enums import FileMode

from .. import filler
from ..wire import Refusal, Reply, not_found
from .routing import REPO, route

MAX_COMPARED_FILES = 300
MAX_INLINE_BYTES = 1 << 20
KINDS = {FileMode.TREE: "dir", FileMode.LINK: "symlink"}


@route("GET", REPO + "/commits", "contents")
def list_commits(call):
    store = call.repo.store
    commits = store.log(call.commit(call.query.get("sha", "HEAD"), status=404))
    if path := call.query.get("path"):
        commits = [c for c in commits if any(f"{changed}/".startswith(f"{path}/") for changed in c.paths)]
    return call.page(commits, partial(call.show.commit, call.repo))


@route("GET", REPO + "/commits/{ref}", "contents")
def get_commit(call, ref):
    commit = call.repo.store.commit(call.commit(ref))
    reply = call.page(commit.changes, partial(call.show.change, call.repo, commit.sha), default_size=300)
    reply.body = call.show.commit(call.repo, commit) | {"files": reply.body}
    return reply


@route("GET", REPO + "/compare/{basehead}", "contents")
def compare(call, basehead):
    repo, store = call.repo, call.repo.store
    base, head = (call.commit(ref, status=404) for ref in basehead.partition("...")[::2])
    common = store.merge_base(base, head)
    if common is None:
        raise Refusal(404, f"No common ancestor between {base} and {head}.")
    ahead, behind = store.log(head, since=base), store.log(base, since=head)
    reply = call.page(ahead[::-1], partial(call.show.commit, repo), default_size=250)
    files = store.changes(common, head)[:MAX_COMPARED_FILES] if call.query.get("page", "1") == "1" else []
    reply.body = {
        **filler.each(
            "html_url permalink_url diff_url patch_url", f"{call.show.page(repo)}/compare/{base}...{head}"
        ),
        "url": call.show.api + call.request.path,
        "base_commit": call.show.commit(repo, store.commit(base)),
        "merge_base_commit": call.show.commit(repo, store.commit(common)),
        "status": "diverged"
        if ahead and behind
        else "ahead"
        if ahead
        else "behind"
        if behind
        else "identical",
        "ahead_by": len(ahead),
        "behind_by": len(behind),
        "total_commits": len(ahead),
        "commits": reply.body,
        "files": [call.show.change(repo, head, change) for change in files],
    }
    return reply


@route("GET", REPO + "/contents/{path}", "contents")
def get_contents(call, path):
    ref, path = call.query.get("ref", call.repo.default_branch), path.strip("/")
    sha, show = call.commit(ref, status=404), partial(call.show.content, call.repo, ref)
    entry = call.repo.store.entry(sha, path)
    if entry is None:
        raise not_found()
    if isinstance(entry, pygit2.Tree):
        listed = list(entry)[:1000]
        return [show(posixpath.join(path, e.name), e, KINDS.get(e.filemode, "file")) for e in listed]
    if entry.filemode == FileMode.LINK:
        target = posixpath.normpath(posixpath.join(posixpath.dirname(path), entry.data.decode()))
        followed = call.repo.store.entry(sha, target)
        if followed is None or followed.filemode in KINDS:
            return show(path, entry, "symlink") | {"target": entry.data.decode()}
        entry = followed
    if _wants_raw(call):
        return Reply(entry.data)
    inline = _encoded(entry) if entry.size <= MAX_INLINE_BYTES else {"content": "", "encoding": "none"}
    return show(path, entry, "file") | inline


@route("GET", REPO + "/git/blobs/{file_sha}", "contents")
def get_blob(call, file_sha):
    blob = call.repo.store.find(file_sha)
    if not isinstance(blob, pygit2.Blob):
        raise not_found()
    if _wants_raw(call):
        return Reply(blob.data)
    url = call.show.api + call.request.path
    return {**filler.node("Blob", file_sha), **_encoded(blob), "sha": file_sha, "size": blob.size, "url": url}


def _wants_raw(call):
    return ".raw" in call.request.headers.get("accept", "")


def _encoded(blob):
    return {"content": base64.encodebytes(blob.data).decode(), "encoding": "base64"}


@route("GET", REPO + "/git/ref/{ref}", "contents", also=REPO + "/git/refs/{ref}")
def get_ref(call, ref):
    sha = call.repo.store.ref(f"refs/{ref}")
    if sha is None:
        raise not_found()
    return call.show.ref(call.repo, f"refs/{ref}", sha)


@route("POST", REPO + "/git/refs", "contents")
def create_ref(call):
    repo, name, sha = call.repo, call.body.get("ref", ""), call.body.get("sha", "")
    if not name.startswith("refs/") or name.count("/") < 2 or not pygit2.reference_is_valid_name(name):
        raise Refusal(422, f"{name} is not a valid ref name.")
    if repo.store.resolve(sha) != sha:
        raise Refusal(422, "Object does not exist")
    if repo.store.ref(name):
        raise Refusal(422, "Reference already exists")
    if objection := repo.objection(name, sha, call.grant):
        raise Refusal(422, f"Reference update failed: {objection}")
    call.hub.clock.advance()
    repo.move(name, sha, call.grant.user)
    return Reply(call.show.ref(repo, name, sha), 201)


@route("GET", REPO + "/branches/{branch}", "contents")
def get_branch(call, branch):
    repo, url = call.repo, call.show.api + call.request.path
    sha = repo.store.ref(f"refs/heads/{branch}")
    if sha is None:
        raise Refusal(404, "Branch not found")
    return {
        "name": branch,
        "commit": call.show.commit(repo, repo.store.commit(sha)),
        "protected": branch in repo.protected,
        "protection": {"enabled": branch in repo.protected},
        "protection_url": f"{url}/protection",
        "_links": {"self": url, "html": f"{call.show.page(repo)}/tree/{branch}"},
    }
