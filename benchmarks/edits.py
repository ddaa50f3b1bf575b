"""Make generated edits to real specs, check each result, and time the placing.

Usage: python benchmarks/edits.py FOLDER [EDITS_PER_SPEC]

An edit is worded as a model would word it: on one line, with no indentation and no leading newline.
It is right if the bytes around it stay, and GitHub's renderer shows the old page plus that edit alone.
"""

import random
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from cmarkgfm import github_flavored_markdown_to_html

from specpanel.spec.anchors import Change, Misplaced, place
from specpanel.spec.blocks import Block
from specpanel.spec.document import Spec, decode, parse
from specpanel.spec.hunks import unified_diff
from specpanel.spec.splices import Splice, conflict, fold, present

NEW_LINE = re.compile(r"[\s>]*(?:See|[-*+|]|1[.)]) zq")
WORDS = re.compile(r"(?<= )[a-z]{3,}(?= [a-z])|(?<=[一-鿿])(?!鑫)[一-鿿](?=[一-鿿])")


class Trial(NamedTuple):
    change: Change
    is_right: Callable[[str], bool]


def page(text: str) -> str:
    html = github_flavored_markdown_to_html(text[parse(text).body_start :])
    return "".join(re.sub(r"<(t[dh]) [^>]*>", r"<\1>", html).split())


def change_at(spec: Spec, block: Block, action: str, anchor: str, text: str) -> Change:
    anchor, text = (" ".join(re.sub(r"[\r\n][ >]*", " ", words).split()) for words in (anchor, text))
    return Change(section=spec.section_at(block.start).id, action=action, anchor=anchor, text=text)


def inserted(spec: Spec, at: int, html: str) -> Callable[[str], bool]:
    """Only new bytes, at this offset, which add this HTML and no other."""

    def is_right(revised: str) -> bool:
        kept = revised.startswith(spec.text[:at]) and revised[at:].endswith(spec.text[at:])
        rest, count = re.subn(html, "", page(revised))
        return kept and count == 1 and rest == page(spec.text)

    return is_right


def reword(spec: Spec, block: Block, name: str, rng: random.Random) -> Trial | None:
    words = list(WORDS.finditer(spec.text, block.start, block.end))
    if block.kind != "paragraph" or not words:
        return None
    word = rng.choice(words)
    new = name if word[0].isascii() else "鑫"
    head, tail = spec.text[block.start : word.start()], spec.text[word.end() : block.end]
    expected = spec.text[: word.start()] + new + spec.text[word.end() :]
    return Trial(change_at(spec, block, "replace", head + word[0] + tail, head + new + tail), expected.__eq__)


def add_sentence(spec: Spec, block: Block, name: str, rng: random.Random) -> Trial | None:
    source = spec.source(block).rstrip()
    if block.kind != "paragraph" or not source.endswith((".", "。")):
        return None
    sentence = f"Then {name} is sent to the owner of the account - and to no one else, whatever its size."
    change = change_at(spec, block, "insert_after", source, sentence)
    return Trial(change, inserted(spec, block.start + len(source), sentence.replace(" ", "")))


def add_paragraph(spec: Spec, block: Block, name: str, rng: random.Random) -> Trial | None:
    if block.kind not in ("paragraph", "heading") or block.nested:
        return None
    change = change_at(spec, block, "insert_after", spec.source(block), "")
    return Trial(change.but(text=f"\n\nSee {name}."), inserted(spec, block.end, rf"<p>See{name}\.</p>"))


def add_item(spec: Spec, block: Block, name: str, rng: random.Random) -> Trial | None:
    around = spec.blocks_at(block.start)
    if (
        block.kind != "paragraph"
        or len(around) < 2
        or (around[-2].start, around[-2].kind) != (block.start, "item")
    ):
        return None
    marker = "1." if re.match(r"[\s>]*\d", spec.source(block)) else "-"
    change = change_at(spec, block, "insert_after", spec.source(block), f"{marker} {name}")
    return Trial(change, inserted(spec, around[-2].end, f"<li>(?:<p>)?{name}(?:</p>)?</li>"))


def add_row(spec: Spec, block: Block, name: str, rng: random.Random) -> Trial | None:
    if block.kind != "row" or spec.blocks_at(block.start)[-2].start == block.start:
        return None
    columns = len(re.split(r"(?<!\\)\|", spec.source(block).strip().removeprefix("|").removesuffix("|")))
    change = change_at(spec, block, "insert_after", spec.source(block), f"| {name} " * columns + "|")
    return Trial(change, inserted(spec, block.end, f"<tr>(?:<td>{name}</td>)+</tr>"))


def delete_paragraph(spec: Spec, block: Block, name: str, rng: random.Random) -> Trial | None:
    if block.kind != "paragraph" or block.nested:
        return None
    before, after = spec.text[: block.start], spec.text[block.end :]

    def blank_runs(text: str) -> int:
        return len(re.findall(r"\n\r?\n\r?\n|\n\r?\n\Z|\A\ufeff?\r?\n", text))

    def is_right(revised: str) -> bool:
        kept = revised.startswith(before.rstrip()) and revised.endswith(after.lstrip())
        tidy = blank_runs(revised) <= blank_runs(spec.text)
        return kept and tidy and page(revised) == page(before + "\n" + after)

    return Trial(change_at(spec, block, "replace", spec.source(block), ""), is_right)


KINDS = (reword, add_sentence, add_paragraph, add_item, add_row, delete_paragraph)


def is_followed_by_an_edit(spec: Spec, block: Block) -> bool:
    around = [other for other in spec.blocks_at(block.start) if other.kind == "item"][-1:]
    return any(NEW_LINE.match(spec.text, other.end) for other in [block, *around])


def edit_in_turn(base: str, count: int, rng: random.Random) -> tuple[list[Splice], list[str], float]:
    """Each edit builds on the result so far. Gives the splices, outcomes and seconds spent placing."""
    splices: list[Splice] = []
    outcomes, seconds, text = [], 0.0, base
    for number in range(count * 5):
        spec, kind = parse(text), rng.choice(KINDS)
        candidates = rng.sample(spec.blocks, min(len(spec.blocks), 200))
        # A second insertion at one place goes after the first, which these trials do not foresee.
        free = (block for block in candidates if not is_followed_by_an_edit(spec, block))
        trial = next(filter(None, (kind(spec, block, f"zq{number}x", rng) for block in free)), None)
        if not trial or len(outcomes) == count:
            continue
        started = time.process_time()
        try:
            splices.append(place(base, splices, trial.change, f"E{number}").splice)
        except Misplaced as refusal:
            reason = re.search("ambiguous|generated block|front matter", str(refusal))
            outcomes.append(f"refused: {reason[0]}" if reason else f"WRONG: {trial.change!r}: {refusal}")
            continue
        finally:
            seconds += time.process_time() - started
        text = fold(base, splices)
        same_ends = text.endswith(("\n", "\r")) == base.endswith(("\n", "\r")) or not parse(text).blocks
        right = trial.is_right(text) and same_ends and text.startswith("\ufeff") == base.startswith("\ufeff")
        outcomes.append("right" if right else f"WRONG: {trial.change!r} gave {splices[-1]!r}")
    return splices, outcomes, seconds


def valid_subset(splices: list[Splice], rng: random.Random, share: float = 0.7) -> list[Splice]:
    chosen: dict[str, Splice] = {}
    for splice in splices:
        fits = set(splice.builds_on) <= set(chosen) and not any(conflict(splice, s) for s in chosen.values())
        if fits and rng.random() < share:
            chosen[splice.key] = splice
    return list(chosen.values())


def is_recognised(base: str, splices: list[Splice], head: str) -> bool:
    keys = present(base, splices, head)
    found = fold(base, [splice for splice in splices if splice.key in (keys or ())])
    return keys is not None and re.sub("\r\n?", "\n", found) == re.sub("\r\n?", "\n", head)


def git_apply(path: str, old: str, new: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, path)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(old.encode())
        if patch := unified_diff(path, old, new):
            command = ["git", "-c", "core.autocrlf=false", "apply", "--whitespace=nowarn"]
            subprocess.run(command, cwd=folder, input=patch.encode(), check=True)
        return file.read_bytes().decode()


def main(folder: Path, count: int) -> None:
    totals: Counter[str] = Counter()
    for file in sorted(folder.glob("*.md")):
        base, rng = decode(file.read_bytes(), file.name), random.Random(file.name)
        splices, outcomes, seconds = edit_in_turn(base, count, rng)
        print(
            f"{file.name}: {len(base.encode()) // 1000} KB, {len(outcomes)} edits placed in {seconds:.2f} s"
        )
        print(*(f"  {outcome}\n" for outcome in outcomes if outcome.startswith("WRONG")), sep="", end="")
        totals.update("WRONG" if outcome.startswith("WRONG") else outcome for outcome in outcomes)
        for _ in range(5):
            head = fold(base, valid_subset(splices, rng))
            totals["subsets recognised" if is_recognised(base, splices, head) else "WRONG subset"] += 1
            totals["patches exact" if git_apply(file.name, base, head) == head else "WRONG patch"] += 1
    print(dict(totals))
    sys.exit(any(outcome.startswith("WRONG") for outcome in totals))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 30)
