"""Which files are in the running, who asked for them, and which are refused."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import chain

from specpanel.config.settings import Config
from specpanel.context import content, kinds, mentions
from specpanel.context.document import Claim, Document, source_name
from specpanel.context.paths import as_stored, is_record, matcher, tidy
from specpanel.context.request import Request
from specpanel.context.sieve import sieve
from specpanel.context.terms import Query
from specpanel.context.tree import Tree
from specpanel.errors import BadInput, GitFailed
from specpanel.naming import first_few

LARGEST_FOUND = 1_000_000
LARGEST_NAMED = 8_000_000

_ELSEWHERE = re.compile(r"(!?)([A-Za-z0-9][\w-]*/(?!\.+:)[\w.-]+):(.*)", re.S | re.ASCII)
_CONTROL = re.compile(r"[\x00-\x1f\x7f\x85\u2028\u2029]")


def reads_elsewhere(config: Config) -> bool:
    globs = chain(config.context.include, *(delegate.sources for delegate in config.delegates.values()))
    return any(_ELSEWHERE.fullmatch(glob.strip()) for glob in globs)


class Gatherer:
    def __init__(self, request: Request, tree: Tree, open_repository: Callable[[str], Tree]) -> None:
        self.notes: list[str] = []
        self.declared: dict[str, set[str]] = {}  # the source names in each delegate's bundle
        self.hints: dict[str, float] = {}  # how surely the spec means this file
        self.unread: dict[str, int] = {}  # claimed, but beyond what can be searched
        self._request = request
        self._tree = tree
        self._open_repository = open_repository
        self._trees: dict[str, Tree | None] = {"": tree}
        self._claims: dict[str, dict[str, tuple[Claim, str]]] = defaultdict(dict)
        self._breadth: dict[str, int] = {}  # how many files a reason covers
        self._excluded = matcher(request.config.context.exclude)

    def gather(self, query: Query) -> list[Document]:
        request = self._request
        for typed in request.docs:
            self._add(typed)
        if request.scope != "none":
            self._follow_spec()
            self._cover(request.config.context.include, "`context.include`")
            for name, delegate in request.config.delegates.items():
                self.declared[name] = self._cover(delegate.sources, f"`delegates.{name}`")
            self._search()
        return [
            document for key, tree in self._trees.items() if tree for document in self._read(key, tree, query)
        ]

    def _add(self, typed: str) -> None:
        """A person names a file or a folder, from the root or from the spec's folder."""
        path = posixpath.normpath(tidy(typed))
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(self._request.spec_path), path))
        path, beside = (as_stored(each, self._tree.files()) for each in (path, beside))
        if not self._tree.exists(path) and self._tree.exists(beside):
            path = beside
        within = [file for file in self._tree.files() if file.startswith(f"{path}/")]
        for file in within:
            if not self._unwanted(self._tree, file, path):
                self._claim("", file, Claim.COVERED, f"in `{path}`, added with doc:")
        if not within:
            self._name("", self._tree, path, Claim.ADDED, "added with doc:")

    def _follow_spec(self) -> None:
        spec_path, text, files = self._request.spec_path, self._request.spec_text, self._tree.files()
        for path in mentions.links(spec_path, text, files):
            is_folder = path not in files and self._tree.exists(path) and not self._tree.is_symlink(path)
            if not (is_folder or is_record(path) or kinds.is_derived(path, spec_path)):
                self._name("", self._tree, path, Claim.LINKED, "linked from the spec")
        for word, paths in mentions.named_paths(spec_path, text, files).items():
            for path in paths:
                self.hints[path] = max(self.hints.get(path, 0), 1 / len(paths))
            if "/" in word and len(paths) == 1 and not self._refusal(self._tree, paths[0]):
                # A document that a spec cites is what it rests on; code is what it would change.
                if kinds.kind(paths[0]) == "prose":
                    self._claim("", paths[0], Claim.LINKED, "named in the spec")
                elif self._request.scope == "global":
                    self._claim("", paths[0], Claim.FOUND, "named in the spec")

    def _cover(self, typed: Sequence[str], setting: str) -> set[str]:
        """Claims what a setting's globs cover, here or in other repositories."""
        parsed = [
            (found[2], found[1] + found[3]) if (found := _ELSEWHERE.fullmatch(glob.strip())) else ("", glob)
            for glob in typed
        ]
        covered: set[str] = set()
        for key, glob in parsed:
            if not glob.startswith("!") and (tree := self._open(key)):
                exceptions = [other for where, other in parsed if where == key and other.startswith("!")]
                paths = self._expand(key, tree, glob, exceptions, setting)
                covered.update(source_name(tree, path) for path in paths)
        return covered

    def _expand(self, key: str, tree: Tree, glob: str, exceptions: list[str], setting: str) -> list[str]:
        literal = as_stored(tidy(glob), tree.files())
        if literal in tree.files() or tree.is_symlink(literal):
            return [literal] if self._name(key, tree, literal, Claim.LINKED, f"listed in {setting}") else []
        paths = list(filter(matcher((glob, *exceptions)), tree.files()))
        if not paths:
            self.notes.append(f"`{source_name(tree, glob)}` in {setting} matches no file.")
        paths = [path for path in paths if not self._unwanted(tree, path, literal)]
        why = f"matches `{glob}` in {setting}"
        self._breadth[why] = len(paths)
        for path in paths:
            self._claim(key, path, Claim.COVERED, why)
        return paths

    def _search(self) -> None:
        files = self._tree.files()
        for path in (
            files if self._request.scope == "global" else sorted(self._request.changed & files.keys())
        ):
            if files[path] <= LARGEST_FOUND and not self._unwanted(self._tree, path):
                self._claim("", path, Claim.FOUND, "")

    def _open(self, repository: str) -> Tree | None:
        if repository not in self._trees:
            try:
                self._trees[repository] = tree = self._open_repository(repository)
                tree.files()
            except (BadInput, GitFailed) as error:
                self._trees[repository] = None
                self.notes.append(f"`{repository}` was not read: {error}")
        return self._trees[repository]

    def _claim(self, key: str, path: str, claim: Claim, why: str) -> None:
        """The highest claim stands, and among globs the narrowest."""
        held, reason = self._claims[key].setdefault(path, (claim, why))
        if (claim, self._breadth.get(reason, 0)) > (held, self._breadth.get(why, 0)):
            self._claims[key][path] = claim, why

    def _name(self, key: str, tree: Tree, path: str, claim: Claim, why: str) -> bool:
        if refusal := _absence(tree, path) or self._refusal(tree, path):
            self._note(source_name(tree, path), why, refusal)
        else:
            self._claim(key, path, claim, why)
        return not refusal

    def _note(self, name: str, why: str, refusal: str) -> None:
        self.notes.append(f"`{_CONTROL.sub('?', name)}` ({why}) {refusal}, so it is not read.")

    def _refusal(self, tree: Tree, path: str) -> str:
        """Why a file is no source, whoever asks."""
        if kinds.is_secret(path):
            return "may hold secrets"
        if is_record(path) or (tree is self._tree and kinds.is_derived(path, self._request.spec_path)):
            return "is the spec or derives from it"
        if self._excluded(path) or (tree.repository and self._excluded(source_name(tree, path))):
            return "is under `context.exclude`"
        if kinds.is_binary(path):
            return "is not a text file"
        if _CONTROL.search(path):
            return "has control characters in its name"
        return f"is over {LARGEST_NAMED // 10**6} MB" if tree.files()[path] > LARGEST_NAMED else ""

    def _unwanted(self, tree: Tree, path: str, glob: str = "") -> bool:
        """A glob reaches archives and the like only if it says so, as `docs/archive/**` does."""
        if kinds.is_noise(path) and not (glob and (kinds.is_noise(glob) or kinds.is_noise(f"{glob}/"))):
            return True
        return bool(self._refusal(tree, path))

    def _read(self, key: str, tree: Tree, query: Query) -> Iterator[Document]:
        claims = self._claims[key]
        kept = sieve(tree, claims, query, self.hints, self._request.budget)
        for path in claims.keys() - kept:
            if claims[path][0]:
                self.unread[source_name(tree, path)] = tree.files()[path]
        undecoded = []
        for path, data in tree.read_many(sorted(kept)):
            claim, why = claims[path]
            try:
                text = content.decode(data)
            except content.Unreadable as refusal:
                if why:
                    self._note(source_name(tree, path), why, str(refusal))
                elif kinds.kind(path) in ("prose", "code"):  # other files are often binary on purpose
                    undecoded.append(source_name(tree, path))
                continue
            if content.holds_secret(text):
                if why:
                    self._note(source_name(tree, path), why, "seems to hold a key or a token")
            elif not text.isspace() and (why or not content.is_generated(text)):
                yield Document(tree, path, data, text, claim, why)
        if undecoded:
            self.notes.append(f"Not read, being Git LFS pointers or not UTF-8 text: {first_few(undecoded)}.")


def _absence(tree: Tree, path: str) -> str:
    if path in tree.files():
        return ""
    if path.split("/")[0] == "..":
        return "is outside the repository"
    if tree.is_symlink(path):
        return "is a symbolic link"
    return "is ignored by git or is not a regular file" if tree.exists(path) else "does not exist"
