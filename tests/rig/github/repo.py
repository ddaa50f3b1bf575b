"""A repository, and what people do to it. People are not held to branch protection; tokens are."""

from . import events
from .objects import NO_COMMIT, Store
from .pull import Pull
from .records import Push, locked


class Repo:
    def __init__(self, hub, full_name, private, permissions, default_branch, parent=None):
        self.hub = hub
        self.id = hub.next_id()
        self.full_name = full_name
        self.owner, self.name = full_name.split("/")
        self.private = private
        self.permissions = dict(permissions)
        self.default_branch = default_branch
        self.parent = parent
        self.created_at = hub.clock.now()
        self.store = Store(hub.directory / f"{full_name}.git", default_branch, parent and parent.store)
        self.protected = set()
        self.pulls = {}
        self.pushes = []
        self.commit_comments = []
        self.status_log = []
        for login in (self.owner, *self.permissions):
            hub.user(login)

    def __repr__(self):
        return f"Repo({self.full_name})"

    @property
    def clone_url(self):
        return f"{self.hub.url}/{self.full_name}.git"

    def role(self, login):
        roles = {name.lower(): role for name, role in self.permissions.items()}
        return roles.get(login.lower(), "none" if self.private or login.endswith("[bot]") else "read")

    @locked
    def push(self, branch, files, message="Update files", force=False, by="maintainer"):
        """Commit and return the SHA. A new branch starts at the default one; `force` amends the tip."""
        name = f"refs/heads/{branch}"
        tip = self.store.ref(name) or self.store.ref(f"refs/heads/{self.default_branch}")
        parents = self.store.commit(tip).parents if force else [tip] if tip else []
        tree = self.store.write_tree(tip and self.store.tree(tip), files)
        user = self.hub.user(by)
        sha = self.store.write_commit(tree, parents, message, user, self.hub.clock.advance())
        self.move(name, sha, user)
        return sha

    @locked
    def reset(self, branch, ref, by="maintainer"):
        """Force-push `branch` to an existing commit, or delete it if `ref` is None."""
        self.move(f"refs/heads/{branch}", ref and self.head(ref), self.hub.user(by))

    def move(self, name, sha, user):
        before = self.store.ref(name)
        self.store.set_ref(name, sha)
        push = Push(name, before or NO_COMMIT, sha or NO_COMMIT, user)
        self.pushes.append(push)
        for repo in filter(None, (self, self.parent)):
            for pull in repo.pulls.values():
                if pull.head_repo is self and push.ref == f"refs/heads/{pull.branch}":
                    pull.follow(push)

    def objection(self, name, sha, grant):
        """Why a token that may write contents still may not point the ref `name` at `sha`, if so."""
        if name.startswith("refs/pull/"):
            return "deny updating a hidden ref"
        if name in {f"refs/heads/{branch}" for branch in self.protected}:
            return "protected branch hook declined"
        for other in self.store.refs():
            if other.startswith(f"{name}/") or name.startswith(f"{other}/"):
                return f"cannot lock ref '{name}': '{other}' exists"
        if sha != NO_COMMIT and grant.permissions.get("workflows") != "write":
            known = [tip for ref, tip in self.store.refs().items() if ref.startswith("refs/heads/")]
            workflows = [self.store.entry(commit, ".github/workflows") for commit in known]
            pushed = self.store.entry(sha, ".github/workflows")
            if pushed is not None and pushed.id not in [tree.id for tree in workflows if tree is not None]:
                return "refusing to allow a GitHub App to create or update a workflow without permission"
        return None

    @locked
    def head(self, branch=None):
        sha = self.store.resolve(branch or self.default_branch)
        if sha is None:
            raise LookupError(f"{self.full_name} has no {branch}")
        return sha

    @locked
    def read(self, ref, path):
        entry = self.store.entry(self.head(ref), path)
        if entry is None:
            raise FileNotFoundError(f"{self.full_name} has no {path} at {ref}")
        return entry.data

    @locked
    def files(self, ref=None):
        return dict(self.store.files(self.store.tree(self.head(ref))))

    @locked
    def log(self, branch=None):
        """Commits, newest first, each with `sha`, `message`, `author`, `parents` and `paths`."""
        return self.store.log(self.head(branch))

    @locked
    def refs(self):
        return self.store.refs()

    def protect(self, branch):
        self.protected.add(branch)

    def statuses(self, sha):
        """Oldest first."""
        return [status for status in self.status_log if status.sha == sha]

    @locked
    def fork(self, owner):
        name = f"{owner}/{self.name}"
        if name.lower() not in self.hub.repos:
            fork = Repo(self.hub, name, self.private, {owner: "admin"}, self.default_branch, parent=self)
            fork.store.set_ref(f"refs/heads/{self.default_branch}", self.head())
            self.hub.repos[name.lower()] = fork
        return self.hub.repos[name.lower()]

    @locked
    def open_pull(self, files, branch=None, author=None, draft=False, fork=False, base=None):
        """`fork` is a Repo, an owner's login, or True for the author's own fork."""
        if isinstance(fork, str):
            fork = self.fork(fork)
        elif fork is True:
            fork = self.fork(author or "outsider")
        source = fork or self
        author = author or (fork.owner if fork else "author")
        number = len(self.pulls) + 1
        branch = branch or f"change-{number}"
        base = base or self.default_branch
        if not source.store.ref(f"refs/heads/{branch}"):
            source.store.set_ref(f"refs/heads/{branch}", self.head(base))
        if files:
            source.push(branch, files, by=author)
        self.pulls[number] = Pull(self, number, source, branch, base, self.hub.user(author), draft)
        return self.pulls[number]

    @locked
    def push_event(self, branch=None, before=None, by=None):
        """The latest push to `branch`. An earlier `before` makes it a push of several commits."""
        ref = f"refs/heads/{branch or self.default_branch}"
        last = [push for push in self.pushes if push.ref == ref][-1]
        user = self.hub.user(by) if by else last.user
        return events.push(self, Push(ref, before or last.before, last.after, user))

    @locked
    def dispatch_event(self, inputs=None, branch=None, by="maintainer"):
        return events.dispatch(self, inputs, branch or self.default_branch, self.hub.user(by))

    @locked
    def merge_group_event(self, pull, by="maintainer"):
        """Put `pull` in the merge queue."""
        base = self.head(pull.base)
        ref = f"refs/heads/gh-readonly-queue/{pull.base}/pr-{pull.number}-{base}"
        self.store.set_ref(ref, pull.merge_commit())
        return events.merge_group(self, ref, pull.base, self.hub.user(by))
