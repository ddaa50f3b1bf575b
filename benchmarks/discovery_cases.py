"""Picks the commits that discovery is measured on, by rule and without running discovery.

python benchmarks/discovery_cases.py CLONES/owner+name tuning >> benchmarks/discovery_cases.tsv
"""

import hashlib
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from specpanel.context.tree import GitTree
from specpanel.git import Git

PER_REPOSITORY = 10
SPEC = re.compile(
    r"(?:^|/)(?:specs/(?!archive)[^/]+/(?:spec|requirements)\.md"
    r"|openspec/changes/(?:archive/)?[^/]+/proposal\.md"
    r"|(?:plans(?:/completed)?|docs/designs?|docs/(?:superpowers/)?specs)/(?!README)[^/]+\.md)$"
)
# The benchmark has its own idea of a source file, so that tuning discovery cannot move the goal.
SOURCE = re.compile(r"\.(?:py|[jt]sx?|mjs|vue|svelte|go|rs|java|kt|swift|cs|rb|php|c|cc|cpp|h|dart)$")
TEST = re.compile(
    r"(?:^|[/._-])(?:tests?|__tests__|e2e|testdata|fixtures|mocks)[/._-]|[._]spec\.|Tests?[/.]|^spec/"
)


def is_source(path: str) -> bool:
    return bool(SOURCE.search(path)) and not TEST.search(path)


def candidates(git: Git) -> Iterator[tuple[str, str]]:
    """Commits, or merges against their first parent, that add one spec and change 2 to 20 source files."""
    log = git.text(
        "log", "--diff-merges=first-parent", "--no-renames", "--name-status", "--format=%x00%H", "-3000"
    )
    seen: set[str] = set()
    for entry in log.split("\0")[1:]:
        commit, *lines = entry.strip().split("\n")
        added = [line[2:] for line in lines if line.startswith("A\t") and SPEC.search(line[2:])]
        moved = any(line.startswith("D\t") and SPEC.search(line[2:]) for line in lines)
        changed = [line[2:] for line in lines if line.startswith("M\t") and is_source(line[2:])]
        features = {re.sub(r"(openspec/changes/(?:archive/)?[^/]+)/.*", r"\1", path) for path in added}
        if len(features) == 1 and not moved and 2 <= len(changed) <= 20 and not features & seen:
            seen |= features
            yield commit, min(added, key=lambda path: hashlib.sha256(path.encode()).digest())


def main(clone: Path, split: str) -> None:
    git, picked = Git(clone), 0
    for commit, spec in sorted(candidates(git)):
        if picked == PER_REPOSITORY:
            break
        code = sum(size for path, size in GitTree(git, f"{commit}^").files().items() if is_source(path))
        if code >= 500_000 and GitTree(git, commit).files().get(spec, 0) >= 1000:
            print(split, clone.name.replace("+", "/"), commit, spec, sep="\t")
            picked += 1


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
