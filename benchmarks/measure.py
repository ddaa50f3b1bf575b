"""Timing a command, and printing figures."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

METER = (sys.executable, "-I", "-S", Path(__file__).with_name("meter.py"))
PATH = "/usr/local/bin:/usr/bin:/bin"


class Measured(NamedTuple):
    code: int
    started: float  # `time.monotonic()`, as the fakes note it
    seconds: float
    megabytes: float  # the peak of its largest process
    output: str


def measure(
    command: Sequence[object],
    env: Mapping[str, str],
    cwd: Path,
    codes: Sequence[int] = (0,),
    most_bytes: int = 0,
) -> Measured:
    """In a bare environment, so that no setting of this machine, such as for bytecode, plays a part."""
    with tempfile.NamedTemporaryFile() as report:
        done = subprocess.run(
            [*METER, report.name, *map(str, (most_bytes, *command))],
            env={"HOME": str(cwd), **env, "PATH": PATH},
            cwd=cwd,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        assert not done.returncode, done.stdout
        measured = Measured(*json.load(report), done.stdout)
    assert measured.code in codes, f"{command} exited with {measured.code}:\n{done.stdout[-3000:]}"
    return measured


def summed_megabytes(command: Sequence[object], cwd: Path) -> float:
    """The peak of the resident memory of all its processes together, looked at every 10 ms."""
    peak = 0
    with subprocess.Popen(
        command, cwd=cwd, env={"PATH": PATH}, stdout=subprocess.DEVNULL, process_group=0
    ) as run:
        while run.poll() is None:
            pages = 0
            for file in Path("/proc").glob("[0-9]*/stat"):
                with suppress(OSError):  # it has ended
                    fields = file.read_text().rpartition(")")[2].split()
                    pages += int(fields[21]) if int(fields[2]) == run.pid else 0
            peak = max(peak, pages)
            time.sleep(0.01)
    assert not run.returncode
    return peak * os.sysconf("SC_PAGE_SIZE") / 1e6


def judged(value: float, most: float, unit: str = "×") -> tuple[str, str, str]:
    """The last three cells of a row that has a target."""
    shown = f"{value:.2f}" if isinstance(value, float) else value
    return f"{shown}{unit}", f"≤ {most}{unit}", verdict(value <= most)


def verdict(holds: bool) -> str:
    return "pass" if holds else "**miss**"


def table(title: str, header: str, rows: Iterable[Sequence[object]]) -> None:
    lines = [f"| {' | '.join(map(str, row))} |" for row in rows]
    print(
        f"### {title}\n\n| {header} |\n{'|---' * (header.count('|') + 1)}|", *lines, "", sep="\n", flush=True
    )
