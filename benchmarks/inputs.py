"""Generated specs and repositories."""

import random
import shutil
from functools import cache
from itertools import accumulate
from pathlib import Path

from benchmarks.supplies import HOME
from specpanel.git import Git
from tests.rig.bot import World
from tests.rig.panel import FILES, SPEC, SPEC_PATH

PROSE, CODE = "{} {} {} {} {}.\n", "    {} = {}.{}({}, {})\n"


@cache
def _vocabulary() -> tuple[list[str], list[float]]:
    """Made-up words, with the skewed frequencies of real ones."""
    chance = random.Random(1)
    syllables = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
    plain = ["".join(chance.choices(syllables, k=chance.randint(2, 4))) for _ in range(8000)]
    pairs = (chance.choices(plain[:2000], k=2) for _ in range(200_000))
    words = plain + [first + second.title() for first, second in pairs]
    return words, list(accumulate(1 / (rank + 1) ** 1.1 for rank in range(len(words))))


def text(chance: random.Random, size: float, line: str = PROSE) -> str:
    vocabulary, odds = _vocabulary()
    words = chance.choices(vocabulary, cum_weights=odds, k=int(size / 50 + 1) * 5)
    return "".join(line.format(*words[start : start + 5]) for start in range(0, len(words), 5))


def lengthened(spec: str, size: int) -> str:
    """With sections of prose, lists and tables added, to about `size` bytes."""
    chance, parts, room = random.Random(size), [spec], size - len(spec)
    while room > 0:
        rows = text(chance, 100, "| {} {} | {} {} {} |\n")
        items = text(chance, 200, "- {} {} `{}` {} {}.\n")
        parts.append(
            f"\n## {text(chance, 0)}\n{text(chance, 150)}\n{items}\n| Case | Rule |\n|---|---|\n{rows}"
        )
        room -= len(parts[-1])
    return "".join(parts)


def repository(files: int) -> Path:
    """The scripted panel's sources among `files` others, with an untracked spec. Kept for the next run."""
    root = HOME / "repositories" / str(files)
    if not (root / ".git/refs/heads/main").exists():
        shutil.rmtree(root, ignore_errors=True)
        _write(root, FILES | dict(_sources(files)))
        git = Git(root)
        git.run("init", "--initial-branch=main")
        git.run("-c", "core.bigFileThreshold=1", "add", ".")  # straight into a pack, as a fetch leaves them
        git.run("-c", "user.name=bench", "-c", "user.email=bench@example.com", "commit", "-qm", "Generate")
    shutil.rmtree(root / ".specpanel", ignore_errors=True)
    _write(root, {SPEC_PATH: lengthened(SPEC, 8000)})
    return root


def host(world: World, root: Path) -> None:
    """Make a repository on disk the default branch of the fake GitHub's."""
    shutil.copytree(root / ".git/objects", world.repo.store.path / "objects", dirs_exist_ok=True)
    world.repo.store.set_ref("refs/heads/main", Git(root).text("rev-parse", "HEAD"))


def _sources(files: int):
    chance, (words, _) = random.Random(files), _vocabulary()
    for number in range(files):
        name = f"{words[number // 25]}/{chance.choice(words)}{number}"
        size = min(chance.lognormvariate(8, 1.1), 200_000)
        yield (
            (f"src/{name}.py", text(chance, size, CODE))
            if number % 6
            else (f"docs/{name}.md", text(chance, size))
        )


def _write(root: Path, files: dict[str, str]) -> None:
    for path, content in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(content)
