"""A pull request's thread, reactions, and comments on commits."""

from datetime import datetime
from functools import partial

from ..filler import REACTIONS
from ..records import CommitComment, Reaction
from ..wire import Reply, invalid, not_found
from .routing import REPO, route

ISSUE = REPO + "/issues/{issue_number}"
COMMENT = REPO + "/issues/comments/{comment_id}"


def _comment(call, comment_id):
    for pull in call.repo.pulls.values():
        if int(comment_id) in pull.thread:
            return pull.thread[int(comment_id)]
    raise not_found()


@route("GET", ISSUE, "pull_requests")
def get_issue(call, issue_number):
    return call.show.issue(call.pull(issue_number))


@route("GET", ISSUE + "/comments", "pull_requests")
def list_comments(call, issue_number):
    try:
        since = datetime.fromisoformat(call.query.get("since", "1970-01-01T00:00:00Z")).timestamp()
    except ValueError as error:
        raise invalid(
            "IssueComment", "since", "The since parameter needs to be in ISO 8601 format"
        ) from error
    comments = [comment for comment in call.pull(issue_number).comments if comment.updated_at >= since]
    return call.page(comments, call.show.comment)


@route("POST", ISSUE + "/comments", "pull_requests")
def create_comment(call, issue_number):
    comment = call.pull(issue_number).comment(call.grant.user.login, call.comment_body("IssueComment"))
    return Reply(call.show.comment(comment), 201)


@route("GET", COMMENT, "pull_requests")
def get_comment(call, comment_id):
    return call.show.comment(_comment(call, comment_id))


@route("PATCH", COMMENT, "pull_requests")
def edit_comment(call, comment_id):
    comment = _comment(call, comment_id)
    comment.pull.edit_comment(comment, call.comment_body("IssueComment"))
    return call.show.comment(comment)


@route("DELETE", COMMENT, "pull_requests")
def delete_comment(call, comment_id):
    comment = _comment(call, comment_id)
    comment.pull.delete_comment(comment)
    return Reply(status=204)


@route("GET", COMMENT + "/reactions", "pull_requests")
def list_reactions(call, comment_id):
    return call.page(_comment(call, comment_id).reaction_log, call.show.reaction)


@route("POST", COMMENT + "/reactions", "pull_requests")
def create_reaction(call, comment_id):
    log, content = _comment(call, comment_id).reaction_log, call.body.get("content")
    if content not in REACTIONS:
        raise invalid("Reaction", "content", f"{content} is not a reaction")
    for reaction in log:
        if (reaction.user, reaction.content) == (call.grant.user, content):
            return call.show.reaction(reaction)
    log.append(Reaction(*call.stamp(), content))
    return Reply(call.show.reaction(log[-1]), 201)


@route("GET", REPO + "/commits/{commit_sha}/comments", "contents")
def list_commit_comments(call, commit_sha):
    sha = call.commit(commit_sha)
    comments = [comment for comment in call.repo.commit_comments if comment.sha == sha]
    return call.page(comments, partial(call.show.commit_comment, call.repo))


@route("POST", REPO + "/commits/{commit_sha}/comments", "contents")
def create_commit_comment(call, commit_sha):
    sha, body = call.commit(commit_sha), call.comment_body("CommitComment")
    comment = CommitComment(*call.stamp(), sha, body)
    call.repo.commit_comments.append(comment)
    return Reply(call.show.commit_comment(call.repo, comment), 201)
