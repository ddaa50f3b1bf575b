"""Every command of the terminal and the bot, on small and large inputs. The model answers at once."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp

from benchmarks import inputs
from benchmarks.installed import Installed, install_compiled
from benchmarks.measure import Measured, judged, summed_megabytes, table
from tests.rig import panel
from tests.rig.bot import World, last_answer, our_commits, posted
from tests.rig.messages import FakeMessages
from tests.rig.panel import FILES, SPEC, SPEC_PATH, ScriptedPanel
from tests.rig.terminal import Terminal

MORE_EDITS = 30
DEFAULTS = "budget: {run: 100, pull_request: 2000}"
Timed = Iterator[tuple[str, Measured]]


@dataclass(frozen=True)
class Size:
    spec_bytes: int = 1000
    files: int = 0
    specs: int = 1
    comments: int = 0


SIZES = {
    "1 KB spec": Size(),
    "50 KB": Size(50_000),
    "500 KB": Size(500_000),
    "500 files": Size(8000, files=500),
    "5,000": Size(8000, files=5000),
    "50,000": Size(8000, files=50_000),
    "20 specs": Size(specs=20),
    "2,000 comments": Size(comments=2000),
}
TENFOLD = (("50 KB", "500 KB"), ("500 files", "5,000"), ("5,000", "50,000"))


def run(scratch: Path) -> None:
    ours = install_compiled(scratch / "ours")
    seen: dict[str, dict[str, Measured]] = defaultdict(dict)
    for column, size in SIZES.items():
        for command, measured in (*_terminal(ours, scratch, size), *_bot(ours, scratch, size)):
            seen[command][column] = measured
    rows = [
        (command, *(f"{each[column].seconds:.1f}" if column in each else "" for column in SIZES))
        for command, each in seen.items()
    ]
    peaks = (max(each[column].megabytes for each in seen.values() if column in each) for column in SIZES)
    rows.append(("Largest process of any, MB", *map(round, peaks)))
    table("Seconds for each command", " | ".join(["Command", *SIZES]), rows)
    discovery = [
        (
            "Discovery on 50,000 files: time",
            "`context`",
            *judged(seen["`context`"]["50,000"].seconds, 10, " s"),
        ),
        (
            "Discovery on 50,000 files: memory",
            "`context`, all its processes",
            *judged(_summed(ours), 500, " MB"),
        ),
    ]
    table("Growth", "What | Where | Figure | Target | Result", [*discovery, *_growth(seen)])


def _summed(ours: Installed) -> int:
    """In a run of its own, since watching it takes time."""
    command = [ours.bin / "specpanel", "context", SPEC_PATH]
    return round(summed_megabytes(command, inputs.repository(50_000)))


def _growth(seen: dict[str, dict[str, Measured]]) -> Iterator[tuple[str, ...]]:
    for name, figure in (("time", "seconds"), ("memory", "megabytes")):
        worst, where = max(
            (getattr(each[large], figure) / getattr(each[small], figure), f"{command}, {small} to {large}")
            for command, each in seen.items()
            for small, large in TENFOLD
        )
        yield f"Ten times the input, at worst: {name}", where, *judged(worst, 10)


def _terminal(ours: Installed, scratch: Path, size: Size) -> Timed:
    if size.specs > 1 or size.comments:
        return
    with FakeMessages(ScriptedPanel({"editor": _busy_editor})) as model:
        if size.files:
            project = Terminal(inputs.repository(size.files), {}, model.env, git=False)
        else:
            project = Terminal(mkdtemp(dir=scratch), FILES, model.env)
            project.write({SPEC_PATH: inputs.lengthened(SPEC, size.spec_bytes)})
        yield "`check`", ours.terminal(project, "check", SPEC_PATH, codes=(0, 1))
        yield "`context`", (listed := ours.terminal(project, "context", SPEC_PATH))
        assert "docs/policy/retention.md" in listed.output
        for command, *options in (("critique", "--yes"), ("validate", "--no-write"), ("review", "--yes")):
            yield f"`{command}`", ours.terminal(project, command, SPEC_PATH, "--budget", 100, *options)
        assert "deleted 90 days" in project.read()
        yield "`init`", ours.terminal(project, "init")
        project.git("clean", "-fdxq")


def _bot(ours: Installed, scratch: Path, size: Size) -> Timed:
    """One pull request's life. With many specs, a command that has no id covers them all."""
    with World(Path(mkdtemp(dir=scratch)), script=ScriptedPanel({"editor": _busy_editor})) as world:
        if size.files:
            inputs.host(world, inputs.repository(size.files))
        spec = inputs.lengthened(SPEC, size.spec_bytes)
        paths = [SPEC_PATH, *(f"plans/upload{number}/spec.md" for number in range(1, size.specs))]
        pull = world.repo.open_pull(dict.fromkeys(paths, spec))
        pull.chatter(size.comments)

        def job(event) -> Measured:
            return ours.job(world, event, SPECPANEL_DEFAULTS=DEFAULTS)

        def say(*commands: str) -> Timed:
            for command in commands:
                yield f"`{command.split()[0]}`", job(pull.comment("maintainer", command).event())

        yield "Opened", job(pull.event("opened"))
        yield from say("/help", "/reject", "/panel", "/approve")
        assert len(posted(pull, "report")) == size.specs
        report, commits = posted(pull, "report")[0].body, len(our_commits(pull))
        question, offered = (re.search(rf"/{name} [QE]\d+", report)[0] for name in ("decide", "apply"))
        applied = re.search(r"\bE\d+", report)[0]
        yield from say("/status", f"{question} a", offered, f"/revert {applied}")
        assert len(our_commits(pull)) == commits + 3, last_answer(pull)
        yield from say("/validate", "/tail", "/cancel")
        pull.push({"CHANGES.md": "Uploads are coming.\n"})
        yield "A push that needs nothing", job(pull.event("synchronize"))
        pull.push({SPEC_PATH: pull.read(SPEC_PATH).decode() + "\nCaptions come later.\n"})
        yield "A push to the spec", job(pull.event("synchronize"))
        yield from say(f"/waive {SPEC_PATH} Only a note was added.")


def _busy_editor(request) -> dict:
    """The usual edits, and up to 30 more, spread over the spec."""
    usual = ScriptedPanel().usual(request)
    items = re.findall(r"<!-- (S\d+) -->\n## [^<]*?\n- (\w+ \w+ `\w+` \w+ \w+\.)", request.text)
    more = [
        panel.edit(
            panel.insert_after(item, "This is logged.", section), "To test it.", "clarifies", (), ["R1"]
        )
        for section, item in items[:: len(items) // MORE_EDITS + 1]
    ]
    return usual | {"edits": [*usual["edits"], *more]}
