"""Install, start-up and memory, beside the peer. The model and GitHub answer at once."""

import shutil
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import mkdtemp

from benchmarks import inputs, peer
from benchmarks.installed import Installed, install
from benchmarks.measure import judged, table
from benchmarks.recordings import worked_example
from tests.rig.bot import World, posted
from tests.rig.messages import FakeMessages
from tests.rig.panel import SPEC_PATH, ScriptedPanel
from tests.rig.terminal import Terminal

REPEATS = 5
Figures = Iterator[tuple[str, float]]
# Ours, the peer's figure that it is held against, the unit and the target.
ROWS = (
    ("First model request: `specpanel review`", "first", "s", 0.5),
    ("First model request: a pull request is opened", "first", "s", 0.5),
    ("First model request: `/approve`", "first", "s", 0.5),
    ("First model request: `specpanel review`, 500 files", "first", "s", 0.5),
    ("First model request: a pull request is opened, 500 files", "first", "s", 0.5),
    ("The reaction to `/approve`", "first", "s", 0.25),
    ("`/status`, to the job's end", "first", "s", 0.25),
    ("A push that needs nothing, to the job's end", "first", "s", 0.25),
    ("Peak memory: `specpanel review`", "memory", "MB", 0.45),
    ("Peak memory: `/approve`", "memory", "MB", 0.45),
    ("Install: until the job starts", "install", "s", 0.5),
    ("Install: all of it, in one go", "install", "s", 0.5),
    ("Install: size", "size", "MB", 0.5),
    ("Hosted: first model request, a pull request is opened", "cold", "s", 0.5),
    ("Hosted: the same, with the install", "both", "s", 0.5),
    ("Hosted: first model request, `/approve`", "cold", "s", 0.5),
    ("Hosted: the reaction to `/status`", "cold", "s", 0.25),
    ("Hosted: `/status`, to the job's end", "cold", "s", 0.25),
)


def run(scratch: Path) -> None:
    """The two sides take turns, so that a change in the machine's load meets both."""
    seen = defaultdict(list)
    ours, theirs = install(scratch / "warm"), install(scratch / "peer", peer=True)
    list(_warm(ours, theirs, scratch))  # writes the bytecode
    for figures in [_warm] * REPEATS + [_cold] * REPEATS:
        for name, value in figures(ours, theirs, folder := Path(mkdtemp(dir=scratch))):
            seen[name].append(value)
        shutil.rmtree(folder)
    usual = {name: median(values) for name, values in seen.items()}

    def row(name: str, against: str, unit: str, most: float) -> tuple[str, ...]:
        both = (f"{usual[side]:.{2 if unit == 's' else 0}f} {unit}" for side in (name, against))
        return name, *both, *judged(usual[name] / usual[against], most)

    table(
        "Beside the peer",
        "What | specpanel | pr-agent | Ratio | Target | Result",
        (row(*each) for each in ROWS),
    )


def _warm(ours: Installed, theirs: Installed, folder: Path) -> Figures:
    example = worked_example()
    first, whole = peer.review(theirs, example.spec_path, example.spec)
    yield from {"first": first, "memory": whole.megabytes}.items()
    with FakeMessages(example.script()) as model:
        project = Terminal(mkdtemp(dir=folder), example.files, model.env)
        done = ours.terminal(project, "review", example.spec_path, "--yes")
        yield "First model request: `specpanel review`", model.requests[0].started - done.started
        yield "Peak memory: `specpanel review`", done.megabytes
    yield from _pull_request(ours, folder)
    yield from _among_files(ours, folder)


def _pull_request(ours: Installed, folder: Path) -> Figures:
    example = worked_example()
    with World(folder, example.sources, script=example.script()) as world:
        pull, asked = world.repo.open_pull({example.spec_path: example.spec}), world.model.requests
        done = ours.job(world, pull.event("opened"))
        yield "First model request: a pull request is opened", asked[0].started - done.started
        scouted = len(asked)
        done = ours.job(world, pull.comment("maintainer", "/approve").event())
        assert posted(pull, "report")
        yield "First model request: `/approve`", asked[scouted].started - done.started
        yield "The reaction to `/approve`", _reacted(world) - done.started
        yield "Peak memory: `/approve`", done.megabytes
        yield (
            "`/status`, to the job's end",
            ours.job(world, pull.comment("author", "/status").event()).seconds,
        )
        pull.push({"CHANGES.md": "Exports are coming.\n"})
        yield (
            "A push that needs nothing, to the job's end",
            ours.job(world, pull.event("synchronize")).seconds,
        )


def _among_files(ours: Installed, folder: Path) -> Figures:
    root = inputs.repository(500)
    with FakeMessages(ScriptedPanel()) as model:
        done = ours.terminal(Terminal(root, {}, model.env, git=False), "review", SPEC_PATH)
        yield "First model request: `specpanel review`, 500 files", model.requests[0].started - done.started
    with World(folder) as world:
        inputs.host(world, root)
        done = ours.job(world, world.repo.open_pull({SPEC_PATH: (root / SPEC_PATH).read_text()}).event())
        first = world.model.requests[0].started - done.started
        yield "First model request: a pull request is opened, 500 files", first


def _cold(_: Installed, __: Installed, folder: Path) -> Figures:
    example = worked_example()
    theirs = install(folder / "peer", peer=True)
    yield "size", theirs.megabytes
    cold = peer.review(theirs, example.spec_path, example.spec)[0]
    yield from {"install": theirs.seconds, "cold": cold, "both": theirs.seconds + cold}.items()
    whole = install(folder / "whole")
    yield from {"Install: all of it, in one go": whole.seconds, "Install: size": whole.megabytes}.items()
    yield from _hosted_jobs(folder)


def _hosted_jobs(folder: Path) -> Figures:
    """Each job on a hosted runner has an install of its own, with no bytecode."""
    example = worked_example()
    with World(folder, example.sources, script=example.script()) as world:
        pull = world.repo.open_pull({example.spec_path: example.spec})
        ours = install(folder / "opened", lock="start")
        started = ours.hosted_job(world, pull.event("opened")).started
        first = world.model.requests[0].started - started
        yield "Install: until the job starts", ours.seconds
        yield "Hosted: first model request, a pull request is opened", first
        yield "Hosted: the same, with the install", ours.seconds + first
        scouted, ours = len(world.model.requests), install(folder / "approve", lock="start")
        started = ours.hosted_job(world, pull.comment("maintainer", "/approve").event()).started
        assert posted(pull, "report")
        yield "Hosted: first model request, `/approve`", world.model.requests[scouted].started - started
        ours = install(folder / "status", lock="start")
        done = ours.hosted_job(world, pull.comment("author", "/status").event())
        yield "Hosted: the reaction to `/status`", _reacted(world) - done.started
        yield "Hosted: `/status`, to the job's end", done.seconds


def _reacted(world: World) -> float:
    return [request.time for request in world.hub.requests if request.path.endswith("/reactions")][-1]
