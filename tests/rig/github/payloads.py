"""The fake's objects as GitHub's JSON, with every URL pointing back at the fake."""

from urllib.parse import quote

from . import filler
from .clock import iso


class Payloads:
    def __init__(self, hub, prefix=""):
        self.hub = hub
        self.web = hub.url
        self.api = hub.url + prefix

    def at(self, repo):
        return f"{self.api}/repos/{repo.full_name}"

    def page(self, repo):
        return f"{self.web}/{repo.full_name}"

    def user(self, user):
        url = f"{self.api}/users/{quote(user.login)}"
        return {
            **filler.user(url),
            **filler.identity("User", user.id),
            "login": user.login,
            "type": "Bot" if user.is_bot else "User",
            "url": url,
            "html_url": f"{self.web}/{quote(user.login)}",
        }

    def repo(self, repo):
        return {
            **filler.repo(self.at(repo)),
            **filler.identity("Repository", repo.id),
            **filler.each("created_at updated_at pushed_at", iso(repo.created_at)),
            "name": repo.name,
            "full_name": repo.full_name,
            "owner": self.user(self.hub.user(repo.owner)),
            "private": repo.private,
            "visibility": "private" if repo.private else "public",
            "fork": repo.parent is not None,
            "default_branch": repo.default_branch,
            "url": self.at(repo),
            "html_url": self.page(repo),
            "clone_url": repo.clone_url,
        }

    def _record(self, kind, record):
        return {
            **filler.identity(kind, record.id),
            **filler.each("created_at updated_at", iso(record.created_at)),
            "user": self.user(record.user),
        }

    def _issue_or_pull(self, pull):
        updates = [pull.created_at, pull.closed_at or 0, *(c.updated_at for c in pull.comments)]
        return {
            **filler.ISSUE,
            **self._record("PullRequest", pull),
            "number": pull.number,
            "state": "closed" if pull.closed_at else "open",
            "draft": pull.draft,
            "comments": len(pull.thread),
            "comments_url": f"{self.at(pull.repo)}/issues/{pull.number}/comments",
            "updated_at": iso(max(updates)),
            "closed_at": pull.closed_at and iso(pull.closed_at),
            "html_url": f"{self.page(pull.repo)}/pull/{pull.number}",
        }

    def _pull_links(self, pull):
        page = f"{self.page(pull.repo)}/pull/{pull.number}"
        return {
            "url": f"{self.at(pull.repo)}/pulls/{pull.number}",
            "html_url": page,
            "diff_url": f"{page}.diff",
            "patch_url": f"{page}.patch",
            "merged_at": iso(pull.closed_at) if pull.merge_sha else None,
        }

    def issue(self, pull):
        url = f"{self.at(pull.repo)}/issues/{pull.number}"
        return {
            **self._issue_or_pull(pull),
            **filler.links("labels events", url),
            **filler.reactions(url, []),
            "url": url,
            "repository_url": self.at(pull.repo),
            "pull_request": self._pull_links(pull),
        }

    def pull(self, pull):
        own, at, changes = self._pull_links(pull), self.at(pull.repo), pull.changes()
        urls = {
            "issue": f"{at}/issues/{pull.number}",
            "comments": f"{at}/issues/{pull.number}/comments",
            "commits": f"{own['url']}/commits",
            "review_comments": f"{own['url']}/comments",
            "review_comment": f"{at}/pulls/comments{{/number}}",
            "statuses": f"{at}/statuses/{pull.head}",
        }
        return {
            **filler.PULL,
            **self._issue_or_pull(pull),
            **own,
            **{f"{name}_url": url for name, url in urls.items()},
            **filler.hrefs(self=own["url"], html=own["html_url"], **urls),
            "head": self._side(pull.head_repo, pull.head_owner, pull.branch, pull.head),
            "base": self._side(pull.repo, pull.repo.owner, pull.base, pull.base_sha),
            "merged": pull.merge_sha is not None,
            "merge_commit_sha": pull.merge_sha,
            "mergeable": None if pull.closed_at else not pull.conflicted,
            "mergeable_state": "unknown" if pull.closed_at else "dirty" if pull.conflicted else "clean",
            "commits": len(pull.commits),
            "review_comments": len(pull.review_comments),
            "changed_files": len(changes),
            "additions": sum(change.additions for change in changes),
            "deletions": sum(change.deletions for change in changes),
        }

    def _side(self, repo, owner, branch, sha):
        user = self.user(self.hub.user(owner))
        return {"label": f"{owner}:{branch}", "ref": branch, "sha": sha, "user": user} | {
            "repo": repo and self.repo(repo)
        }

    def change(self, repo, sha, change):
        path = quote(change.path)
        return {
            "filename": change.path,
            "status": change.status,
            "sha": change.sha,
            "additions": change.additions,
            "deletions": change.deletions,
            "changes": change.additions + change.deletions,
            "blob_url": f"{self.page(repo)}/blob/{sha}/{path}",
            "raw_url": f"{self.page(repo)}/raw/{sha}/{path}",
            "contents_url": f"{self.at(repo)}/contents/{path}?ref={sha}",
            **({"patch": change.patch} if change.patch else {}),
            **({"previous_filename": change.previous_path} if change.status == "renamed" else {}),
        }

    def commit(self, repo, commit):
        at, raw = self.at(repo), commit.raw
        people = {"author": raw.author, "committer": raw.committer}
        accounts = {user.email: user for user in self.hub.users.values()}
        return {
            **filler.node("Commit", commit.sha),
            **{
                part: self.user(accounts[who.email]) if who.email in accounts else None
                for part, who in people.items()
            },
            "sha": commit.sha,
            "url": f"{at}/commits/{commit.sha}",
            "html_url": f"{self.page(repo)}/commit/{commit.sha}",
            "comments_url": f"{at}/commits/{commit.sha}/comments",
            "parents": [{"sha": sha, "url": f"{at}/commits/{sha}"} for sha in commit.parents],
            "commit": {
                **{
                    part: {"name": who.name, "email": who.email, "date": iso(who.time)}
                    for part, who in people.items()
                },
                "url": f"{at}/git/commits/{commit.sha}",
                "message": commit.message.rstrip("\n"),
                "comment_count": sum(comment.sha == commit.sha for comment in repo.commit_comments),
                "tree": {"sha": str(raw.tree_id), "url": f"{at}/git/trees/{raw.tree_id}"},
            },
        }

    def ref(self, repo, name, sha):
        target = {"type": "commit", "sha": sha, "url": f"{self.at(repo)}/git/commits/{sha}"}
        url = f"{self.at(repo)}/git/{quote(name)}"
        return {**filler.node("Ref", name), "ref": name, "url": url, "object": target}

    def content(self, repo, ref, path, entry, kind):
        url = f"{self.at(repo)}/contents/{quote(path)}?ref={quote(ref)}"
        git, html = (
            f"{self.at(repo)}/git/blobs/{entry.id}",
            f"{self.page(repo)}/blob/{quote(f'{ref}/{path}')}",
        )
        return {
            "type": kind,
            "name": path.rpartition("/")[2],
            "path": path,
            "sha": str(entry.id),
            "size": 0 if kind == "dir" else entry.size,
            "url": url,
            "git_url": git,
            "html_url": html,
            "download_url": None,
            "_links": {"self": url, "git": git, "html": html},
        }

    def comment(self, comment):
        pull = comment.pull
        url = f"{self.at(pull.repo)}/issues/comments/{comment.id}"
        return {
            **filler.ASSOCIATION,
            **filler.reactions(url, comment.reactions),
            **self._record("IssueComment", comment),
            "body": comment.body,
            "updated_at": iso(comment.updated_at),
            "performed_via_github_app": None,
            "url": url,
            "html_url": f"{self.page(pull.repo)}/pull/{pull.number}#issuecomment-{comment.id}",
            "issue_url": f"{self.at(pull.repo)}/issues/{pull.number}",
        }

    def reaction(self, reaction):
        return self._record("Reaction", reaction) | {"content": reaction.content}

    def _in_review(self, kind, pull, record, anchor):
        links = self._pull_links(pull)
        html = f"{links['html_url']}#{anchor}{record.id}"
        return {
            **filler.ASSOCIATION,
            **filler.hrefs(html=html, pull_request=links["url"]),
            **self._record(kind, record),
            "body": record.body,
            "commit_id": record.commit_id,
            "html_url": html,
            "pull_request_url": links["url"],
        }

    def review(self, pull, review):
        payload = self._in_review("PullRequestReview", pull, review, "pullrequestreview-")
        submitted = payload.pop("created_at")
        del payload["updated_at"]
        return (
            payload
            | {"state": review.state}
            | ({} if review.state == "PENDING" else {"submitted_at": submitted})
        )

    def review_comment(self, pull, comment):
        payload = self._in_review("PullRequestReviewComment", pull, comment, "discussion_r")
        url = f"{self.at(pull.repo)}/pulls/comments/{comment.id}"
        payload["_links"]["self"] = {"href": url}
        return payload | {
            **filler.each("position original_position", 1),
            **filler.each("line original_line", comment.line),
            **filler.each("start_line original_start_line", comment.start_line),
            "url": url,
            "pull_request_review_id": comment.review_id,
            "original_commit_id": comment.commit_id,
            "path": comment.path,
            "side": comment.side,
            "diff_hunk": "",
        }

    def status(self, repo, status):
        payload = self._record("StatusContext", status)
        payload["creator"] = payload.pop("user")
        return payload | {
            "state": status.state,
            "context": status.context,
            "description": status.description,
            "target_url": status.target_url,
            "url": f"{self.at(repo)}/statuses/{status.sha}",
            "avatar_url": None,
        }

    def commit_comment(self, repo, comment):
        return {
            **filler.ASSOCIATION,
            **filler.each("path line position", None),
            **self._record("CommitComment", comment),
            "body": comment.body,
            "commit_id": comment.sha,
            "url": f"{self.at(repo)}/comments/{comment.id}",
            "html_url": f"{self.page(repo)}/commit/{comment.sha}#commitcomment-{comment.id}",
        }

    def app(self, app):
        return {
            **filler.APP,
            **filler.identity("Integration", app.id),
            **filler.each("slug name description", app.slug),
            **filler.each("html_url external_url", f"{self.web}/apps/{app.slug}"),
            "client_id": app.client_id,
            "owner": self.user(self.hub.user(app.repos[0].owner)),
            "permissions": app.permissions,
        }

    def installation(self, app):
        account = self.hub.user(app.repos[0].owner)
        return {
            **filler.INSTALLATION,
            "id": app.installation_id,
            "app_id": app.id,
            "app_slug": app.slug,
            "account": self.user(account) | filler.enterprise(account.login),
            "target_id": account.id,
            "permissions": app.permissions,
            "access_tokens_url": f"{self.api}/app/installations/{app.installation_id}/access_tokens",
            "repositories_url": f"{self.api}/installation/repositories",
            "html_url": f"{self.web}/settings/installations/{app.installation_id}",
        }
