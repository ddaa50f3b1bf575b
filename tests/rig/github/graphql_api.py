"""The little GraphQL that the product needs. A field outside this schema is an error."""

import base64
import binascii

from graphql import GraphQLError, build_schema, graphql_sync

from .access import FORBIDDEN, authenticate
from .wire import Refusal, Reply

SCHEMA = build_schema("""
    scalar GitObjectID
    scalar Base64String
    scalar URI
    type Query { viewer: User! }
    type User { login: String!, databaseId: Int }
    type Mutation { createCommitOnBranch(input: CreateCommitOnBranchInput!): CreateCommitOnBranchPayload }
    type CreateCommitOnBranchPayload { clientMutationId: String, commit: Commit, ref: Ref }
    type Commit { oid: GitObjectID!, url: URI! }
    type Ref { name: String! }
    input CreateCommitOnBranchInput {
        branch: CommittableBranch!, expectedHeadOid: GitObjectID!, message: CommitMessage!,
        fileChanges: FileChanges, clientMutationId: String
    }
    input CommittableBranch { repositoryNameWithOwner: String, branchName: String }
    input CommitMessage { headline: String!, body: String }
    input FileChanges { additions: [FileAddition!] = [], deletions: [FileDeletion!] = [] }
    input FileAddition { path: String!, contents: Base64String! }
    input FileDeletion { path: String! }
""")
MAX_PAYLOAD_BYTES = 40_000_000


class Failure(GraphQLError):
    """GitHub puts a `type` beside the message, and answers 200."""

    def __init__(self, kind, message):
        super().__init__(message, extensions={"type": kind})


def serve(hub, request):
    grant = authenticate(hub, request)
    if grant.user is None:
        raise Refusal(401, "This endpoint requires you to be authenticated.")
    if int(request.headers.get("content-length", 0)) > MAX_PAYLOAD_BYTES:
        raise Refusal(413, "Request body is too large")
    root = {
        "viewer": {"login": grant.user.login, "databaseId": grant.user.id},
        "createCommitOnBranch": lambda _, input: _create_commit(hub, grant, input),
    }
    body = request.body or {}
    with hub.lock:
        result = graphql_sync(SCHEMA, body.get("query", ""), root, variable_values=body.get("variables"))
    reply = {} if result.data is None else {"data": result.data}
    return Reply(reply | ({"errors": [_format(error) for error in result.errors]} if result.errors else {}))


def _format(error):
    if error.path and not isinstance(error.original_error, Failure):
        raise error.original_error  # a fault of the fake, which must not pass for GitHub's answer
    formatted = error.formatted
    return formatted.pop("extensions", {}) | formatted


def _create_commit(hub, grant, given):
    name = given["branch"].get("repositoryNameWithOwner", "")
    branch = given["branch"].get("branchName", "").removeprefix("refs/heads/")
    repo, ref = hub.repos.get(name.lower()), f"refs/heads/{branch}"
    if not grant.sees(repo):
        raise Failure("NOT_FOUND", f"Could not resolve to a Repository with the name '{name}'.")
    if not grant.allows(repo, "contents", "write"):
        raise Failure("FORBIDDEN", FORBIDDEN)
    head, expected = repo.store.ref(ref), given["expectedHeadOid"]
    if head is None:
        raise Failure("NOT_FOUND", f"Could not resolve to a Ref with the name '{branch}'.")
    if head != expected:
        raise Failure(
            "STALE_DATA", f'Expected branch to point to "{expected}" but it did not.  Pull and try again.'
        )
    tree = repo.store.write_tree(repo.store.tree(head), _files(repo, head, given.get("fileChanges") or {}))
    message = "\n\n".join(filter(None, (given["message"]["headline"], given["message"].get("body"))))
    sha = repo.store.write_commit(tree, [head], message, grant.user, hub.clock.advance(), signed=True)
    if branch in repo.protected:
        why = f"protected branch '{branch}' check failed:\n  Changes must be made through a pull request."
        raise Failure("BRANCH_PROTECTION_RULE_VIOLATION", why)
    if repo.objection(ref, sha, grant):
        raise Failure("FORBIDDEN", FORBIDDEN)
    repo.move(ref, sha, grant.user)
    return {
        "clientMutationId": given.get("clientMutationId"),
        "commit": {"oid": sha, "url": f"{hub.url}/{repo.full_name}/commit/{sha}"},
        "ref": {"name": branch},
    }


def _files(repo, head, changes):
    additions, deletions = changes.get("additions") or [], changes.get("deletions") or []
    paths = [change["path"] for change in additions + deletions]
    if len(set(paths)) < len(paths):
        raise Failure("UNPROCESSABLE", "File paths must be unique across additions and deletions.")
    for path in paths:
        if {"", ".", "..", ".git"} & set(path.split("/")):
            raise Failure("UNPROCESSABLE", f"The path {path!r} is not valid.")
    for deletion in deletions:
        if repo.store.entry(head, deletion["path"]) is None:
            raise Failure("UNPROCESSABLE", "A path was requested for deletion which does not exist.")
    try:
        added = {change["path"]: base64.b64decode(change["contents"], validate=True) for change in additions}
    except binascii.Error as error:
        raise Failure("UNPROCESSABLE", "Invalid Base64") from error
    return dict.fromkeys(paths) | added
