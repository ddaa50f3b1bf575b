"""Commit statuses."""

from functools import partial

from ..records import Status
from ..wire import Reply, invalid
from .routing import REPO, route

MAX_DESCRIPTION = 140
MAX_PER_CONTEXT = 1000


@route("POST", REPO + "/statuses/{sha}", "statuses")
def create_status(call, sha):
    state, context = call.body.get("state"), call.body.get("context", "default")
    description, url = call.body.get("description"), call.body.get("target_url")
    if call.commit(sha) != sha:
        raise invalid("Status", "sha", "sha must be a valid hex object ID")
    if state not in ("error", "failure", "pending", "success"):
        raise invalid("Status", "state", "state is not included in the list")
    if len(description or "") > MAX_DESCRIPTION:
        raise invalid("Status", "description", "description is too long (maximum is 140 characters)")
    if any(ord(character) > 0xFFFF for character in description or ""):
        raise invalid("Status", "description", "description doesn't accept 4-byte Unicode")
    if url and not url.startswith(("http://", "https://")):
        raise invalid("Status", "target_url", "target_url must use http(s) scheme")
    if sum(status.context == context for status in call.repo.statuses(sha)) >= MAX_PER_CONTEXT:
        raise invalid("Status", "context", "This SHA and context has reached the maximum number of statuses.")
    status = Status(*call.stamp(), sha, state, context, description, url)
    call.repo.status_log.append(status)
    return Reply(call.show.status(call.repo, status), 201)


@route("GET", REPO + "/commits/{ref}/statuses", "statuses", also=REPO + "/statuses/{ref}")
def list_statuses(call, ref):
    statuses = call.repo.statuses(call.commit(ref, status=404))
    return call.page(statuses[::-1], partial(call.show.status, call.repo))


@route("GET", REPO + "/commits/{ref}/status", "statuses")
def get_combined_status(call, ref):
    repo, sha = call.repo, call.commit(ref, status=404)
    latest = list({status.context: status for status in repo.statuses(sha)}.values())
    states = {status.state for status in latest}
    reply = call.page(latest, partial(call.show.status, repo))
    for shown in reply.body:
        del shown["creator"]
    reply.body = {
        "state": "failure"
        if states & {"error", "failure"}
        else "success"
        if states == {"success"}
        else "pending",
        "sha": sha,
        "total_count": len(latest),
        "statuses": reply.body,
        "repository": call.show.repo(repo),
        "commit_url": f"{call.show.at(repo)}/commits/{sha}",
        "url": f"{call.show.at(repo)}/commits/{sha}/status",
    }
    return reply
