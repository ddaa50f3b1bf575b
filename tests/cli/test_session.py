"""Stopped at any point, a run resumes to the same result."""

import os
import pty
import shutil
import signal
import threading
from collections import defaultdict
from pathlib import Path

import pytest

from specpanel.cli.project import Project
from specpanel.journal.stores import FolderStore
from tests.rig.messages import FakeMessages, Reply
from tests.rig.panel import REVISED, SILOED_FILES, SPEC, SPEC_PATH, ScriptedPanel
from tests.rig.terminal import Terminal

REVIEW = ("review", SPEC_PATH, "--yes")
SHARES = 2  # of the kills, so that they can run side by side


def stored_calls(terminal):
    return {file.parent.name for file in terminal.root.glob(".specpanel/*/journal/steps/*/attempt-*.json")}


def without_costs(files):
    """What a call costs depends on the cache, and so on when it was made."""
    return {path: [line for line in data.split(b"\n") if b"$" not in line] for path, data in files.items()}


@pytest.fixture(scope="module")
def whole_run(tmp_path_factory):
    """An unbroken run, and each of its writes but the derived files. A kill leaves the first few."""
    writes, create, write = [], FolderStore.create, Project.write

    def stored(store, path, data):
        create(store, path, data)
        writes.append((Path(".specpanel", path), data))

    def written(project, path, text):
        write(project, path, text)
        writes.append((Path(path), text))

    with FakeMessages(ScriptedPanel()) as fake, pytest.MonkeyPatch.context() as patch:
        terminal = Terminal(tmp_path_factory.mktemp("whole"), SILOED_FILES | {SPEC_PATH: SPEC}, fake.env)
        patch.setattr(FolderStore, "create", stored)
        patch.setattr(Project, "write", written)
        terminal.run(*REVIEW)
    assert terminal.read() == REVISED
    return terminal.files(), sorted(fake.seats), writes


@pytest.mark.parametrize("share", range(SHARES))
def test_killed_after_any_kind_of_step_or_write_it_repeats_no_call(whole_run, fake, tmp_path, share):
    files, seats, writes = whole_run
    # A step is stored as an attempt, then an outcome. The scout and the editor are also cut between the two.
    # Steps of one kind differ only in their names, so each kind is cut after its first and its last.
    places = defaultdict(list)
    for number, (path, _) in enumerate(writes, 1):
        kind = path.parent.name.split("-")[0] if "steps" in path.parts else path
        if not path.name.startswith("attempt") or kind in ("scout", "editor"):
            places[kind].append(number)
    assert places.keys() > {seat.split("-")[0] for seat in seats}
    kills = sorted({numbers[end] for numbers in places.values() for end in (0, -1)})
    start = Terminal(tmp_path / "start", SILOED_FILES | {SPEC_PATH: SPEC})
    for kept in kills[share::SHARES]:
        root = shutil.copytree(start.root, tmp_path / str(kept))
        terminal = Terminal(root, dict(writes[:kept]), fake.env, git=False)
        paid, before = stored_calls(terminal), len(fake.seats)

        assert terminal.run(*REVIEW).code == 0, writes[kept - 1][0]

        assert sorted([*paid, *fake.seats[before:]]) == seats, writes[kept - 1][0]
        assert without_costs(terminal.files()) == without_costs(files), writes[kept - 1][0]
        assert (len(terminal.runs), terminal.state()["status"]) == (1, "complete")


@pytest.mark.parametrize(
    ("sent", "code", "status"), [(signal.SIGKILL, -9, "running"), (signal.SIGINT, 130, "aborted_by_user")]
)
def test_a_real_signal(terminal, fake, sent, code, status):
    asked = threading.Event()

    def hang(_):
        asked.set()
        return Reply(delay=60)

    fake.script.overrides["synthesizer-r2"] = hang
    # Run in the background, the tests ignore SIGINT, and the child would inherit that.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    process = terminal.spawn(*REVIEW)
    signal.signal(signal.SIGINT, before)
    with process:
        assert asked.wait(60)
        terminal.wait_for_state(lambda state: state["round"] == 2)
        process.send_signal(sent)
        _, err = process.communicate(timeout=60)

    assert (process.returncode, terminal.state()["status"], terminal.read()) == (code, status, SPEC)
    assert "Traceback" not in err
    assert sent == signal.SIGKILL or "Run the same command again to resume" in err
    fake.script.overrides.clear()
    assert terminal.run("review", SPEC_PATH).code == 0
    assert terminal.read() == REVISED
    assert {seat for seat in fake.seats if fake.seats.count(seat) > 1} == {"synthesizer-r2"}


def test_in_a_real_terminal(terminal):
    ours, theirs = pty.openpty()
    terminal.env["TERM"] = "xterm"
    shown = b""
    with terminal.spawn("review", SPEC_PATH, stdin=theirs, stdout=theirs, stderr=theirs) as process:
        os.close(theirs)
        for prompt, answer in (
            ("Start?", "y"),
            ("Enter to skip", "a"),
            ("Apply E3?", "n"),
            ("to finish", ""),
        ):
            while prompt.encode() not in shown:
                shown += os.read(ours, 65536)
            os.write(ours, f"{answer}\n".encode())
        while b"Top findings" not in shown:
            shown += os.read(ours, 65536)
    os.close(ours)

    assert process.returncode == 0
    assert b"Ctrl-C pauses" in shown
    assert terminal.read() == REVISED.replace("should be quick", "finish within 10 seconds")
