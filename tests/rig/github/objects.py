"""A bare git repository, read and written in process."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

import pygit2
from pygit2.enums import FileMode, MergeFavor, SortMode

from .diffs import changes_between

NO_COMMIT = "0" * 40
CONFIG = """\
[core]
bare = true
fsync = none
compression = 1
[uploadpack]
allowFilter = true
allowAnySHA1InWant = true
[pack]
threads = 1
"""


@dataclass(frozen=True)
class Symlink:
    target: str


class Commit:
    def __init__(self, store, raw):
        self._store = store
        self.raw = raw
        self.sha = str(raw.id)
        self.message = raw.message
        self.author = raw.author.name
        self.parents = [str(parent) for parent in raw.parent_ids]

    @cached_property
    def changes(self):
        return self._store.changes(next(iter(self.parents), None), self.sha)

    @property
    def paths(self):
        return [change.path for change in self.changes]

    def __repr__(self):
        return f"Commit({self.sha[:7]}, {self.author}, {self.message!r})"


class Store:
    def __init__(self, path, default_branch, parent=None):
        (path / "refs").mkdir(parents=True)
        (path / "HEAD").write_text(f"ref: refs/heads/{default_branch}\n")
        (path / "config").write_text(CONFIG)
        if parent:  # as on GitHub, a repository and its forks share their objects
            (path / "objects").symlink_to(parent.path / "objects")
        else:
            (path / "objects" / "pack").mkdir(parents=True)
        self.path = path
        self.git = pygit2.Repository(str(path))
        self._changes = {}

    def refs(self):
        return {ref.name: str(ref.target) for ref in self.git.references.iterator()}

    def ref(self, name):
        found = self.git.references.get(name) if pygit2.reference_is_valid_name(name) else None
        return str(found.target) if found else None

    def set_ref(self, name, sha):
        if sha is None:
            self.git.references.delete(name)
        else:
            self.git.references.create(name, sha, force=True)

    def find(self, sha):
        try:
            return self.git.get(sha)
        except ValueError:
            return None

    def resolve(self, name):
        """The SHA of the commit that a branch, tag, full ref or SHA names, or None."""
        if name == "HEAD":
            return str(self.git.head.target)
        for prefix in ("refs/heads/", "refs/tags/", "refs/", ""):
            if (prefix + name).startswith("refs/") and (sha := self.ref(prefix + name)):
                return sha
        found = self.find(name)
        return str(found.id) if isinstance(found, pygit2.Commit) else None

    def commit(self, sha):
        return Commit(self, self.git[sha])

    def log(self, sha, since=None):
        walker = self.git.walk(sha, SortMode.TOPOLOGICAL | SortMode.TIME)
        if since:
            walker.hide(since)
        return [Commit(self, raw) for raw in walker]

    def merge_base(self, one, other):
        base = self.git.merge_base(one, other)
        return str(base) if base else None

    def changes(self, old, new):
        if (old, new) not in self._changes:
            self._changes[old, new] = changes_between(old and self.tree(old), self.tree(new))
        return self._changes[old, new]

    def tree(self, sha):
        return self.git[sha].tree

    def entry(self, sha, path):
        try:
            return self.tree(sha)[path] if path else self.tree(sha)
        except KeyError:
            return None

    def files(self, tree, folder=""):
        for entry in tree:
            if entry.filemode == FileMode.TREE:
                yield from self.files(entry, f"{folder}{entry.name}/")
            else:
                yield folder + entry.name, entry.data

    def write_tree(self, base, files):
        """`base` with `files` laid over it. None deletes."""
        builder = self.git.TreeBuilder(base) if base is not None else self.git.TreeBuilder()
        folders = defaultdict(dict)
        for path, content in files.items():
            name, _, rest = path.partition("/")
            if rest:
                folders[name][rest] = content
            elif content is None:
                builder.remove(name)
            else:
                builder.insert(name, *self._write_blob(content))
        for name, inside in folders.items():
            old = builder.get(name)
            tree = self.write_tree(old if isinstance(old, pygit2.Tree) else None, inside)
            if len(tree):
                builder.insert(name, tree.id, FileMode.TREE)
            else:
                builder.remove(name)
        return self.git[builder.write()]

    def _write_blob(self, content):
        if isinstance(content, Symlink):
            return self.git.create_blob(content.target.encode()), FileMode.LINK
        data = content.encode() if isinstance(content, str) else content
        return self.git.create_blob(data), FileMode.BLOB

    def merged_tree(self, base, head):
        if self.merge_base(base, head) == base:
            return self.tree(head)
        index = self.git.merge_commits(base, head, favor=MergeFavor.THEIRS)
        return self.tree(head) if index.conflicts else self.git[index.write_tree(self.git)]

    def write_commit(self, tree, parents, message, user, when, signed=False):
        author = pygit2.Signature(user.login, user.email, when, 0)
        committer = pygit2.Signature("GitHub", "noreply@github.com", when, 0) if signed else author
        return str(self.git.create_commit(None, author, committer, message, tree.id, parents))
