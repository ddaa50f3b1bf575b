"""A low rate limit, and input past each stated limit, under a cap on memory."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import mkdtemp

from benchmarks import inputs
from benchmarks.installed import Installed, install_compiled
from benchmarks.measure import Measured, table, verdict
from benchmarks.runs import enlarged
from specpanel.bot.pull import MOST_FILES, MOST_SPECS
from specpanel.config.settings import CONFIG_PATH
from specpanel.spec.document import MAX_SPEC_BYTES
from tests.rig.bot import World
from tests.rig.messages import FakeMessages, Simulation
from tests.rig.panel import FILES, SPEC, SPEC_PATH
from tests.rig.terminal import Terminal

MOST_BYTES = 300_000_000
MOST_SECONDS = 3
MINUTE = 10  # seconds; the product waits as long as it is told to, so a short minute only saves time
LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 60))


def run(scratch: Path) -> None:
    ours = install_compiled(scratch / "ours")
    table(
        "A low rate limit",
        "Input tokens a minute | Refusals waited out | Ends with | Result",
        _rates(ours, scratch),
    )
    rows = [
        (
            name,
            f"{done.seconds:.1f} s",
            f"{done.megabytes:.0f} MB",
            verdict(words in done.output and done.seconds <= MOST_SECONDS),
        )
        for name, words, done in (*_past_in_a_terminal(ours, scratch), *_past_on_github(ours, scratch))
    ]
    table("Past a limit", "Input | Refused in | Peak memory | Result", rows)


def _rates(ours: Installed, scratch: Path) -> Iterator[tuple[object, ...]]:
    recording = enlarged(delegates=False)
    for limit, code, words, ending in (
        (100_000, 0, "", "the review"),
        (30_000, 3, "`context.budget`", "a message that names `context.budget`"),
    ):
        with FakeMessages(
            recording.script(), Simulation(input_tokens_per_minute=limit, minute=MINUTE)
        ) as model:
            project = Terminal(mkdtemp(dir=scratch), recording.files, model.env)
            done = ours.terminal(project, "review", recording.spec_path, "--yes", codes=(0, 3))
        waits = sum(request.status == 429 for request in model.requests[:-1])
        as_wanted = done.code == code and words in done.output and bool(waits or code)
        yield f"{limit:,}", waits, ending if as_wanted else f"exit {done.code}", verdict(as_wanted)


def _past_in_a_terminal(ours: Installed, scratch: Path) -> Iterator[tuple[str, str, Measured]]:
    for name, words, path, content in (
        ("A spec of just over 1 MB", "Split it", SPEC_PATH, inputs.lengthened(SPEC, MAX_SPEC_BYTES + 1)),
        ("A spec of 400 MB", "Split it", SPEC_PATH, b"word " * 80_000_000),
        ("A config of 400 MB", "bytes", CONFIG_PATH, b"# so\n" * 80_000_000),
        ("A config nested 30,000 deep", "nested", CONFIG_PATH, "specs: " + "[" * 30_000 + "]" * 30_000),
        ("A config whose aliases make 2⁶⁰ values", "values", CONFIG_PATH, LAUGHS),
    ):
        project = Terminal(scratch / "project", FILES | {SPEC_PATH: SPEC, path: content}, git=False)
        yield name, words, ours.terminal(project, "review", SPEC_PATH, codes=(2, 3), most_bytes=MOST_BYTES)
        (project.root / path).unlink()


def _past_on_github(ours: Installed, scratch: Path) -> Iterator[tuple[str, str, Measured]]:
    for name, files in (
        (
            f"A pull request with {MOST_SPECS + 1} specs",
            {f"plans/{n}/spec.md": SPEC for n in range(MOST_SPECS + 1)},
        ),
        (
            f"A pull request with {MOST_FILES + 1:,} files",
            {f"data/{n}.txt": "x\n" for n in range(MOST_FILES + 1)},
        ),
        ("A pull request with a spec of 50 MB", {SPEC_PATH: "word " * 10_000_000}),
    ):
        with World(Path(mkdtemp(dir=scratch))) as world:
            pull = world.repo.open_pull(files)
            pull.omit_patches = True
            yield name, "Split it", ours.job(world, pull.event(), codes=(2, 3), most_bytes=MOST_BYTES)
