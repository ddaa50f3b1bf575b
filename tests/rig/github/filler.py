"""The fields that GitHub always sends and no test cares about."""

import base64

USER_LINKS = "followers following gists starred subscriptions organizations repos events received_events"
REPO_LINKS = (
    "archive assignees blobs branches collaborators comments commits compare contents contributors "
    "deployments downloads events forks git_commits git_refs git_tags hooks issue_comment issue_events "
    "issues keys labels languages merges milestones notifications pulls releases stargazers statuses "
    "subscribers subscription tags teams trees"
)


def each(names, value):
    return dict.fromkeys(names.split(), value)


def links(names, url):
    return {f"{name}_url": f"{url}/{name}" for name in names.split()}


def hrefs(**urls):
    return {"_links": {name: {"href": url} for name, url in urls.items()}}


def node(kind, key):
    return {"node_id": base64.b64encode(f"{kind}:{key}".encode()).decode()}


def identity(kind, number):
    return {"id": number, **node(kind, number)}


def user(url):
    return links(f"avatar {USER_LINKS}", url) | {"gravatar_id": "", "site_admin": False}


def enterprise(login):
    """The schema wants an installation's account to be a user and an enterprise at once."""
    return each("name slug", login) | each("created_at updated_at", None)


def repo(url):
    return {
        **links(f"git ssh svn {REPO_LINKS}", url),
        **each("description homepage language license mirror_url", None),
        **each("forks forks_count open_issues open_issues_count size stargazers_count", 0),
        **each("watchers watchers_count network_count subscribers_count", 0),
        **each("has_issues has_projects has_wiki has_downloads", True),
        **each("has_pages has_discussions archived disabled", False),
        "topics": [],
    }


def reactions(url, contents):
    counts = {kind: contents.count(kind) for kind in REACTIONS}
    return {"reactions": {"url": f"{url}/reactions", "total_count": len(contents), **counts}}


REACTIONS = ("+1", "-1", "laugh", "confused", "heart", "hooray", "rocket", "eyes")
# It says nothing of permission, so here it says nothing at all.
ASSOCIATION = {"author_association": "CONTRIBUTOR"}
PROFILE = {
    **each("bio blog company email hireable location name", None),
    **each("followers following public_gists public_repos", 0),
    **each("created_at updated_at", "2020-01-01T00:00:00Z"),
}
ISSUE = {
    **each("body assignee milestone active_lock_reason", None),
    **each("labels assignees", []),
    **ASSOCIATION,
    "title": "A change",
    "locked": False,
}
PULL = {
    **each("auto_merge merged_by", None),
    **each("requested_reviewers requested_teams", []),
    "maintainer_can_modify": False,
}
APP = {"events": [], **each("created_at updated_at", "2020-01-01T00:00:00Z")}
INSTALLATION = {
    **APP,
    **each("single_file_name suspended_by suspended_at", None),
    "repository_selection": "selected",
    "target_type": "Organization",
}
