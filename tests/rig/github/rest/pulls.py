"""Pull requests, their files and their reviews."""

from functools import partial

from ..records import Review, ReviewComment
from ..wire import Refusal, not_found
from .routing import REPO, route

PULL = REPO + "/pulls/{pull_number}"
MAX_FILES = 3000
MAX_COMMITS = 250
MAX_REVIEW_CHARACTERS = 65_536
STATES = {None: "PENDING", "COMMENT": "COMMENTED", "REQUEST_CHANGES": "CHANGES_REQUESTED"}


@route("GET", PULL, "pull_requests")
def get_pull(call, pull_number):
    return call.show.pull(call.pull(pull_number))


@route("GET", PULL + "/files", "pull_requests")
def list_files(call, pull_number):
    pull = call.pull(pull_number)
    return call.page(pull.changes()[:MAX_FILES], partial(call.show.change, call.repo, pull.head))


@route("GET", PULL + "/commits", "pull_requests")
def list_commits(call, pull_number):
    commits = call.pull(pull_number).commits[::-1][:MAX_COMMITS]
    return call.page(commits, partial(call.show.commit, call.repo))


@route("GET", PULL + "/reviews", "pull_requests")
def list_reviews(call, pull_number):
    pull = call.pull(pull_number)
    return call.page(pull.reviews, partial(call.show.review, pull))


@route("GET", PULL + "/comments", "pull_requests")
def list_review_comments(call, pull_number):
    pull = call.pull(pull_number)
    return call.page(pull.review_comments, partial(call.show.review_comment, pull))


@route("GET", PULL + "/reviews/{review_id}/comments", "pull_requests")
def list_comments_of_review(call, pull_number, review_id):
    pull = call.pull(pull_number)
    for review in pull.reviews:
        if review.id == int(review_id):
            return call.page(review.comments, partial(call.show.review_comment, pull))
    raise not_found()


@route("POST", PULL + "/reviews", "pull_requests")
def create_review(call, pull_number):
    pull, event = call.pull(pull_number), call.body.get("event")
    sha, body = call.body.get("commit_id", pull.head), call.body.get("body", "")
    comments = call.body.get("comments", [])
    if event not in STATES:
        raise _unprocessable(f"This token may not submit a review as {event}")
    if event and not body and not comments:
        raise _unprocessable("Body is required")
    if any(len(text) > MAX_REVIEW_CHARACTERS for text in (body, *(c.get("body", "") for c in comments))):
        raise _unprocessable("Body is too long (maximum is 65536 characters)")
    if sha not in [commit.sha for commit in pull.commits]:
        raise _unprocessable("The commitOID is not part of the pull request")
    hunks = {change.path: change.hunks for change in pull.changes(sha)}
    for comment in comments:
        _check_anchor(comment, hunks)
    review = Review(*call.stamp(), sha, STATES[event], body)
    for given in comments:
        place = (
            given["path"],
            given["body"],
            given.get("side", "RIGHT"),
            given["line"],
            given.get("start_line"),
        )
        stamp = call.hub.next_id(), review.user, review.created_at
        review.comments.append(ReviewComment(*stamp, review.id, sha, *place))
    pull.reviews.append(review)
    return call.show.review(pull, review)


def _check_anchor(comment, hunks):
    """Like GitHub, this does not say which comment is wrong."""
    if not comment.get("body"):
        raise _unprocessable("Body cannot be blank")
    if comment.get("path") not in hunks:
        raise _unprocessable("Path could not be resolved")
    side, line = comment.get("side", "RIGHT"), comment.get("line")
    start_side, start = comment.get("start_side", side), comment.get("start_line", line)
    if not any(line in h.get(side, ()) and start in h.get(start_side, ()) for h in hunks[comment["path"]]):
        raise _unprocessable("Line could not be resolved")
    if "start_line" in comment and start_side == side and start >= line:
        raise _unprocessable("Start line must precede the end line")


def _unprocessable(why):
    return Refusal(422, "Unprocessable Entity", [why])
