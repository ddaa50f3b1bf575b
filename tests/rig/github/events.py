"""Events as Actions delivers them: a snapshot of the moment, however late the job runs."""

import json
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .clock import iso
from .objects import NO_COMMIT
from .payloads import Payloads


@dataclass(frozen=True)
class Event:
    name: str
    payload: dict = field(repr=False)
    repo: Any
    sha: str
    ref: str
    from_fork: bool = False


def _event(name, repo, sender, payload, ref, sha=None, from_fork=False):
    show = Payloads(repo.hub)
    payload |= {"repository": show.repo(repo), "sender": show.user(sender)}
    return Event(name, payload, repo, sha or repo.head(ref), ref, from_fork)


def pull_request(pull, action, sender):
    repo = pull.repo
    payload = {"action": action, "number": pull.number, "pull_request": Payloads(pull.hub).pull(pull)}
    # GitHub has not worked these out yet when it sends the event.
    payload["pull_request"] |= {"mergeable": None, "mergeable_state": "unknown"}
    if action == "synchronize":
        payload |= {"before": pull.previous_head, "after": pull.head}
    if pull.merge_sha:
        ref = f"refs/heads/{pull.base}"
    else:
        ref = f"refs/pull/{pull.number}/merge"
        repo.store.set_ref(ref, pull.merge_commit())
    return _event("pull_request", repo, sender, payload, ref, from_fork=pull.from_fork)


def issue_comment(comment, action):
    repo, show = comment.pull.repo, Payloads(comment.hub)
    payload = {"action": action, "issue": show.issue(comment.pull), "comment": show.comment(comment)}
    if action == "edited":
        payload["changes"] = {"body": {"from": comment.earlier_bodies[-1]}}
    return _event("issue_comment", repo, comment.user, payload, f"refs/heads/{repo.default_branch}")


def push(repo, pushed):
    created, deleted = pushed.before == NO_COMMIT, pushed.after == NO_COMMIT
    known = repo.head() if created else pushed.before
    commits = [] if deleted else repo.store.log(pushed.after, since=known)
    payload = {
        "ref": pushed.ref,
        "before": pushed.before,
        "after": pushed.after,
        "created": created,
        "deleted": deleted,
        "forced": not (created or deleted) and repo.store.merge_base(known, pushed.after) != known,
        "base_ref": None,
        "compare": f"{Payloads(repo.hub).page(repo)}/compare/{pushed.before[:12]}...{pushed.after[:12]}",
        "commits": [_commit(repo, commit.sha) for commit in reversed(commits)],
        "head_commit": None if deleted else _commit(repo, pushed.after),
        "pusher": {"name": pushed.user.login, "email": pushed.user.email},
    }
    return _event("push", repo, pushed.user, payload, pushed.ref, repo.head() if deleted else pushed.after)


def _commit(repo, sha):
    """Actions leaves out the `added`, `removed` and `modified` lists that a webhook gets."""
    raw = repo.store.commit(sha).raw
    return {
        "id": sha,
        "tree_id": str(raw.tree_id),
        "distinct": True,
        "message": raw.message,
        "timestamp": iso(raw.commit_time),
        "url": f"{Payloads(repo.hub).page(repo)}/commit/{sha}",
        "author": {"name": raw.author.name, "email": raw.author.email},
        "committer": {"name": raw.committer.name, "email": raw.committer.email},
    }


def dispatch(repo, inputs, branch, sender):
    ref = f"refs/heads/{branch}"
    payload = {"inputs": inputs, "ref": ref, "workflow": ".github/workflows/specpanel.yml"}
    return _event("workflow_dispatch", repo, sender, payload, ref)


def merge_group(repo, ref, base, sender):
    group = {
        "head_ref": ref,
        "head_sha": repo.head(ref),
        "head_commit": _commit(repo, repo.head(ref)),
        "base_ref": f"refs/heads/{base}",
        "base_sha": repo.head(base),
    }
    return _event("merge_group", repo, sender, {"action": "checks_requested", "merge_group": group}, ref)


def job_files(event, scratch):
    """The files that a runner gives a job, in a fresh folder, by the variables that name them."""
    Path(scratch).mkdir(parents=True, exist_ok=True)
    folder = Path(tempfile.mkdtemp(prefix="job-", dir=scratch))
    contents = {
        "GITHUB_EVENT_PATH": json.dumps(event.payload),
        "GITHUB_OUTPUT": "",
        "GITHUB_STEP_SUMMARY": "",
    }
    for name, text in contents.items():
        (folder / name.lower()).write_text(text)
    (folder / "runner_temp").mkdir()
    return {name: str(folder / name.lower()) for name in (*contents, "RUNNER_TEMP")}
