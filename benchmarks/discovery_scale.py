"""Time and memory of discovery on generated repositories of 500, 5,000 and 50,000 files.

    python benchmarks/discovery_scale.py SCRATCH [--files 500 5000 50000]

The repositories are kept in SCRATCH for the next run. Each figure is the best of three fresh processes.
"""

import argparse
import json
import random
import subprocess
import sys
from itertools import accumulate
from pathlib import Path

from specpanel.git import Git

SPEC = "plans/feature/spec.md"
NEEDLE = "docs/policy/quota.md"
PROBE = f"""
import json, resource, sys, time
from pathlib import Path

def clocks():
    return time.perf_counter(), time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

started = clocks()
from specpanel.config.settings import Config
from specpanel.review.sources import Plan
shared = clocks()
from specpanel.context.load import load
from specpanel.context.plan import Request, plan
from specpanel.context.tree import DiskTree, GitTree
from specpanel.git import Git

root = Path(sys.argv[2])
tree = DiskTree(root) if sys.argv[1] == "disk" else GitTree(Git(root / ".git"), "HEAD")
found = plan(Request({SPEC!r}, tree.read({SPEC!r}).decode(), Config()), tree, lambda _: tree)
assert {NEEDLE!r} in [source.ref.path for source in load(found.sources, lambda _: tree)]
done = clocks()
peak = int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 1000
print(json.dumps([done[0] - shared[0], done[1] - shared[1], shared[1] - started[1], peak]))
"""


class Writer:
    """Made-up words, used with the skewed frequencies of real ones."""

    def __init__(self) -> None:
        self.random = random.Random(1)
        syllables = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
        plain = ["".join(self.random.choices(syllables, k=self.random.randint(2, 4))) for _ in range(8000)]
        pairs = (self.random.choices(plain[:2000], k=2) for _ in range(200_000))
        self.words = plain + [first + second.title() for first, second in pairs]
        self.odds = list(accumulate(1 / (rank + 1) ** 1.1 for rank in range(len(self.words))))

    def text(self, size: float, line: str) -> str:
        words = self.random.choices(self.words, cum_weights=self.odds, k=int(size / 50 + 1) * 5)
        return "".join(line.format(*words[start : start + 5]) for start in range(0, len(words), 5))


def generate(root: Path, files: int) -> None:
    writer = Writer()
    quota = "Each tenant's export quota is reset nightly.\n" * 3
    texts = {SPEC: "# Export quota\n\n" + quota + writer.text(8000, "{} {} {} {} {}.\n"), NEEDLE: quota}
    for number in range(files):
        name = f"{writer.words[number // 25]}/{writer.random.choice(writer.words)}{number}"
        size = min(writer.random.lognormvariate(8, 1.1), 200_000)
        if number % 6:
            texts[f"src/{name}.py"] = writer.text(size, "    {} = {}.{}({}, {})\n")
        else:
            texts[f"docs/{name}.md"] = writer.text(size, "{} {} {} {} {}.\n")
    for path, text in texts.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text)
    git = Git(root)
    git.run("init")
    git.run("-c", "core.bigFileThreshold=1", "add", ".")  # straight into a pack, as a fetch leaves them
    git.run("-c", "user.name=bench", "-c", "user.email=bench@example.com", "commit", "-qm", "Generate")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("scratch", type=Path)
    parser.add_argument("--files", type=int, nargs="+", default=[500, 5000, 50_000])
    arguments = parser.parse_args()
    # With cached bytecode, as installed, whatever the environment says.
    python = [sys.executable, "-E", "-X", f"pycache_prefix={arguments.scratch / 'bytecode'}"]
    print("| Files | Text | Tree | Wall | CPU, with git | Before it: pydantic and settings | Peak memory |")
    print("|---:|---:|---|---:|---:|---:|---:|")
    for files in arguments.files:
        root = arguments.scratch / str(files)
        if not (root / ".git").exists():
            generate(root, files)
        size = sum(path.stat().st_size for path in root.glob("[sd]*/*/*")) / 1e6
        for tree in ("disk", "git"):
            runs = [subprocess.check_output([*python, "-c", PROBE, tree, root]) for _ in range(3)]
            wall, cpu, before, peak = map(min, zip(*map(json.loads, runs), strict=True))
            times = " | ".join(f"{seconds:.2f} s" for seconds in (wall, cpu, before))
            print(f"| {files:,} | {size:,.0f} MB | {tree} | {times} | {peak:.0f} MB |", flush=True)


if __name__ == "__main__":
    main()
