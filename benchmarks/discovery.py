"""How much of what a real commit changed would the panel have been shown?

    python benchmarks/discovery.py CLONES [--split held-out]

CLONES holds a full clone named owner+name of each repository in discovery_cases.tsv. Each spec is
planned with the default config on the commit's parent, so nothing of the change can leak in.
"""

import argparse
import csv
import math
import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

from discovery_cases import is_source

from specpanel.config.settings import Config
from specpanel.context.plan import Request, plan
from specpanel.context.tree import GitTree
from specpanel.git import Git

SPLITS = ["tuning", "held-out", "fresh"]
BUDGET = 240_000
USEFUL = 2_000  # A file counts if it is shown whole, or at least this many bytes of it.
DOCUMENT = re.compile(r"[\w./-]+\.(?:md|mdx|rst)\b", re.ASCII)

Ranges = tuple[tuple[int, int], ...]
Shown = dict[str, tuple[int, Ranges]]


@dataclass
class Case:
    tree: GitTree
    spec_path: str
    spec: str
    hunks: dict[str, list[tuple[int, int]]]  # the old lines of each changed source file
    updated: set[str]  # documents that the commit changed
    cited: set[str]  # documents whose path stands in the spec


def read_case(clone: Path, commit: str, spec_path: str) -> Case:
    git = Git(clone)
    tree = GitTree(git, git.text("rev-parse", f"{commit}^"))
    spec = git.text("cat-file", "blob", f"{commit}:{spec_path}")
    diff = ("diff", "--no-renames", "--diff-filter=M", tree.commit, commit)
    changed = [path for path in git.text(*diff, "--name-only", "-z").split("\0") if path in tree.files()]
    hunks = {
        path: [
            (int(first), int(first) + max(int(count or 1), 1) - 1)
            for first, count in re.findall(r"^@@ -(\d+)(?:,(\d+))?", git.text(*diff, "-U0", "--", path), re.M)
        ]
        for path in filter(is_source, changed)
    }
    updated = {path for path in changed if DOCUMENT.fullmatch(path) and "changelog" not in path.lower()}
    beside = posixpath.dirname(spec_path)
    named = {
        posixpath.normpath(f"{f}/{n}") for n in DOCUMENT.findall(spec) if "/" in n for f in (".", beside)
    }
    return Case(tree, spec_path, spec, hunks, updated, named & tree.files().keys())


def discover(case: Case, spec: str) -> Shown:
    found = plan(Request(case.spec_path, spec, Config()), case.tree, lambda _: case.tree)
    assert sum(ref.size for ref in found.sources) <= BUDGET
    return {ref.path: (ref.size, ref.ranges) for ref in found.sources}


class Baseline:
    """Okapi BM25 (k1 1.2, b 0.75) over every text file, shown whole, best first, while they fit."""

    def __init__(self, tree: GitTree) -> None:
        self.sizes = tree.files()
        small = (path for path, size in self.sizes.items() if size <= BUDGET)
        texts = ((path, data) for path, data in tree.read_many(small) if b"\0" not in data)
        self.counts = {path: self.terms(data.decode(errors="replace")) for path, data in texts}

    @staticmethod
    def terms(text: str) -> Counter[str]:
        return Counter(map(str.lower, re.findall(r"[A-Z]?[a-z]{2,}|[A-Z]{2,}|[^\x00-\x7f]{2}", text)))

    def ranked(self, spec: str) -> list[str]:
        query = self.terms(spec).keys()
        spread = Counter(term for count in self.counts.values() for term in query & count.keys())
        rarity = {term: math.log(1 + (len(self.counts) - n + 0.5) / (n + 0.5)) for term, n in spread.items()}
        usual = mean(count.total() for count in self.counts.values())

        def score(path: str) -> float:
            count = self.counts[path]
            damping = 1.2 * (0.25 + 0.75 * count.total() / usual)
            return math.fsum(rarity[t] * count[t] / (count[t] + damping) for t in query & count.keys())

        return sorted(self.counts, key=score, reverse=True)

    def fill(self, paths: Iterable[str], room: int) -> Shown:
        shown: Shown = {}
        for path in paths:
            if self.sizes[path] <= room:
                shown[path] = self.sizes[path], ((0, 10**9),)
                room -= self.sizes[path]
        return shown

    def methods(self, spec: str) -> dict[str, Shown]:
        ranked = self.ranked(spec)
        code = self.fill(filter(is_source, ranked), BUDGET * 3 // 4)
        rest = self.fill((path for path in ranked if not is_source(path)), BUDGET // 4)
        return {"BM25": self.fill(ranked, BUDGET), "BM25, 3/4 for code": code | rest}


def judge(case: Case, shown: Shown, shown_blind: Shown) -> dict[str, list[bool]]:
    """`shown_blind` is for the spec with the paths of documents blanked out."""
    sizes = case.tree.files()

    def mostly(path: str, shown: Shown) -> bool:
        return path in shown and shown[path][0] >= 0.8 * sizes[path]

    def useful(path: str, shown: Shown) -> bool:
        # A whole file shrinks a little when it loses its CRs.
        return path in shown and shown[path][0] >= min(USEFUL, 0.9 * sizes[path])

    def touches(path: str) -> bool:
        return any(a <= last and first <= b for a, b in shown[path][1] for first, last in case.hunks[path])

    unnamed = [path for path in case.hunks if posixpath.basename(path) not in case.spec]
    first = [path for path in shown if is_source(path)][:3]
    return {
        "changed source files shown": [useful(path, shown) for path in case.hunks],
        "… of those whose file name is not in the spec": [useful(path, shown) for path in unnamed],
        "… shown with a line that changed": [useful(path, shown) and touches(path) for path in case.hunks],
        "… shown whole or nearly (80%)": [mostly(path, shown) for path in case.hunks],
        "shown files whose excerpt touches a hunk": [touches(p) for p in case.hunks if useful(p, shown)],
        "first three source files, 80% or 20 KB of each": [
            mostly(path, shown) or shown[path][0] >= 20_000 for path in first
        ],
        "documents the commit updated": [useful(path, shown) for path in case.updated],
        "documents the spec cites": [useful(path, shown) for path in case.cited],
        "… with the citations blanked out": [useful(path, shown_blind) for path in case.cited],
    }


def measure(case: Case) -> dict[str, dict[str, list[bool]]]:
    baseline = Baseline(case.tree)

    def methods(spec: str) -> dict[str, Shown]:
        return {"specpanel": discover(case, spec), **baseline.methods(spec)}

    shown = methods(case.spec)
    blind = methods(DOCUMENT.sub("", case.spec)) if case.cited else shown
    return {method: judge(case, shown[method], blind[method]) for method in shown}


def report(split: str, results: dict[str, list[dict[str, dict[str, list[bool]]]]]) -> None:
    cases = [case for repository in results.values() for case in repository]
    methods = list(cases[0])
    recall = next(iter(cases[0]["specpanel"]))
    print(f"\n{split}: {len(cases)} commits in {len(results)} repositories\n")
    print("| | n |", " | ".join(methods), "|\n|---|---:|" + "---:|" * len(methods))
    rows = [(name, name, cases) for name in cases[0]["specpanel"]]
    for title, name, subset in rows + [(repository, recall, part) for repository, part in results.items()]:
        pooled = [[hit for case in subset for hit in case[method][name]] for method in methods]
        print(
            f"| {title} | {len(pooled[0])} |", " | ".join(f"{mean(p):.0%}" if p else "" for p in pooled), "|"
        )
    means = (mean(mean(case[method][recall]) for case in cases) for method in methods)
    print(f"| mean over commits | {len(cases)} |", " | ".join(f"{value:.0%}" for value in means), "|")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("clones", type=Path)
    parser.add_argument("--split", choices=SPLITS)
    arguments = parser.parse_args()
    pointers = Path(__file__).with_name("discovery_cases.tsv").read_text(encoding="utf-8").splitlines()
    rows = list(csv.DictReader(pointers, delimiter="\t"))
    for split in [arguments.split] if arguments.split else SPLITS:
        results = defaultdict(list)
        for row in rows:
            if row["split"] == split:
                clone = arguments.clones / row["repository"].replace("/", "+")
                results[row["repository"]].append(measure(read_case(clone, row["commit"], row["spec"])))
        report(split, results)


if __name__ == "__main__":
    main()
