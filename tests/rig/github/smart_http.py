"""git's smart HTTP. Listing refs and moving them happen in process; packs are the git program's job."""

import io
import os
import re
import shutil
import subprocess

from .access import authenticate
from .objects import NO_COMMIT
from .wire import Refusal, Reply

PATH = re.compile(r"/(?P<repo>[^/]+/[^/]+?)(\.git)?/(?P<action>info/refs|git-upload-pack|git-receive-pack)")
FLUSH = b"0000"
FETCH_CAPABILITIES = ("version 2", "ls-refs", "fetch=shallow filter", "object-format=sha1")
PUSH_CAPABILITIES = "report-status delete-refs atomic ofs-delta object-format=sha1"
GIT = shutil.which("git")
ENVIRONMENT = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1", "GIT_CONFIG_GLOBAL": os.devnull}


def serve(hub, request):
    match = PATH.fullmatch(request.path)
    repo, pushes = hub.repos.get(match["repo"].lower()), request.kind == "git-push"
    try:
        grant = authenticate(hub, request)
        grant.require(repo, "contents", "write" if pushes else "read")
    except Refusal as refusal:
        return _refuse(request, refusal)
    service = "git-receive-pack" if pushes else "git-upload-pack"
    listing = match["action"] == "info/refs"
    if pushes:
        with hub.lock:
            body = _offer_push(repo) if listing else _receive(repo, grant, request.body)
    else:
        body = _upload(repo, request, listing)
    content_type = f"application/x-{service}-{'advertisement' if listing else 'result'}"
    return Reply(body, headers={"Content-Type": content_type})


def _refuse(request, refusal):
    status = refusal.status if "authorization" in request.headers else 401
    text = {
        401: b"Invalid username or token.",
        403: b"Write access to repository not granted.",
        404: b"Repository not found.",
    }[status]
    challenge = {"WWW-Authenticate": 'Basic realm="GitHub"'} if status == 401 else {}
    return Reply(text, status, {"Content-Type": "text/plain", **challenge})


def _packets(lines):
    encoded = (f"{line}\n".encode() for line in lines)
    return b"".join(b"%04x%s" % (len(line) + 4, line) for line in encoded) + FLUSH


def _unpack_lines(body):
    """The lines up to the first flush, and the bytes after it."""
    stream, lines = io.BytesIO(body), []
    while size := int(stream.read(4), 16):
        if size > 4:
            lines.append(stream.read(size - 4).decode().removesuffix("\n"))
    return lines, stream.read()


def _git(repo, *arguments, stdin, protocol=""):
    environment = {**ENVIRONMENT, "GIT_DIR": str(repo.store.path), "GIT_PROTOCOL": protocol}
    return subprocess.run([GIT, *arguments], input=stdin, env=environment, capture_output=True)


def _upload(repo, request, listing):
    protocol = request.headers.get("git-protocol", "")
    if "version=2" in protocol:
        if listing:
            return _packets(FETCH_CAPABILITIES)
        lines, _ = _unpack_lines(request.body)
        if "command=ls-refs" in lines:
            return _list_refs(repo, lines)
    options = ["--stateless-rpc", *(["--advertise-refs"] if listing else [])]
    done = _git(repo, "upload-pack", *options, str(repo.store.path), stdin=request.body, protocol=protocol)
    return (_packets(["# service=git-upload-pack"]) if listing else b"") + done.stdout


def _list_refs(repo, lines):
    wanted = tuple(line.removeprefix("ref-prefix ") for line in lines if line.startswith("ref-prefix "))
    head = f"HEAD symref-target:refs/heads/{repo.default_branch}" if "symrefs" in lines else "HEAD"
    refs = {head: repo.head(), **dict(sorted(repo.refs().items()))}
    return _packets(f"{sha} {name}" for name, sha in refs.items() if name.startswith(wanted or ""))


def _offer_push(repo):
    lines = [
        f"{sha} {name}" for name, sha in sorted(repo.refs().items()) if not name.startswith("refs/pull/")
    ]
    lines[0] += f"\0{PUSH_CAPABILITIES}"
    return _packets(["# service=git-receive-pack"]) + _packets(lines)


def _receive(repo, grant, body):
    lines, pack = _unpack_lines(body)
    if all(line.startswith("shallow ") for line in lines):  # git probes before it sends a large pack
        return b""
    lines = [line.partition("\0") for line in lines if not line.startswith("shallow ")]
    updates = [command.split(" ") for command, _, _ in lines]
    if pack and _git(repo, "unpack-objects", "-q", "--strict", stdin=pack).returncode:
        return _packets(["unpack failed", *(f"ng {name} unpacker error" for _, _, name in updates)])
    problems = {name: _problem(repo, grant, old, new, name) for old, new, name in updates}
    if "atomic" in lines[0][2].split() and any(problems.values()):
        problems = {name: problem or "atomic transaction failed" for name, problem in problems.items()}
    for _, new, name in updates:
        if not problems[name]:
            repo.hub.clock.advance()
            repo.move(name, None if new == NO_COMMIT else new, grant.user)
    return _packets(["unpack ok", *(f"ng {n} {why}" if why else f"ok {n}" for n, why in problems.items())])


def _problem(repo, grant, old, new, name):
    current = repo.store.ref(name) or NO_COMMIT
    if current != old and not name.startswith("refs/pull/"):  # those are hidden, and refused below
        why = "reference already exists" if old == NO_COMMIT else f"is at {current} but expected {old}"
        return f"cannot lock ref '{name}': {why}"
    if new != NO_COMMIT and not repo.store.resolve(new):
        return "missing necessary objects"
    if new == NO_COMMIT and name == f"refs/heads/{repo.default_branch}":
        return "refusing to delete the current branch"
    return repo.objection(name, new, grant)
