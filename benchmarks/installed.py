"""specpanel and the peer, each installed as the action installs."""

import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from benchmarks import supplies
from benchmarks.measure import Measured, measure
from tests.action.harness import ROOT, from_wheels, publish
from tests.rig.bot import World
from tests.rig.github import Event
from tests.rig.terminal import Terminal


@dataclass(frozen=True)
class Installed:
    home: Path
    seconds: float

    @property
    def bin(self) -> Path:
        return self.home / "venv/bin"

    @property
    def megabytes(self) -> float:
        """Of the environment, uv included."""
        return int(subprocess.check_output(["du", "-sk", self.home / "venv"]).split()[0]) * 1024 / 1e6

    def terminal(self, project: Terminal, *arguments: object, **options) -> Measured:
        return measure([self.bin / "specpanel", *arguments], project.env, project.root, **options)

    def job(self, world: World, event: Event, codes=(0,), most_bytes=0, **options) -> Measured:
        env = world.env(event, **options)
        return measure([self.bin / "specpanel", "action"], env, world.folder, codes, most_bytes)


def install(home: Path, peer: bool = False, compiled: str = "") -> Installed:
    """Cold: a new copy of the project, no cache and no bytecode. The wheels are on disk.

    `compiled` names a package to compile afterwards, on every core; `*` has uv compile them all.
    """
    root = publish(home / "action")
    shutil.copytree(ROOT / "examples", root / "examples")
    if peer:
        (root / "requirements/runtime.txt").write_text(supplies.peer_lock())
    env = from_wheels(supplies.OUR_WHEELS) | {
        "UV_FIND_LINKS": str(supplies.PEER_WHEELS if peer else supplies.OUR_WHEELS),
        "UV_CACHE_DIR": str(home / "cache"),
        "UV_COMPILE_BYTECODE": str(int(compiled == "*")),
        "PIP_CONFIG_FILE": "/dev/null",
        "SPECPANEL_PYTHON": str(supplies.PYTHON),
    }
    seconds = measure(["bash", root / "scripts/install.sh", home / "venv", "runtime"], env, home).seconds
    if compiled not in ("", "*"):
        (package,) = home.glob(f"venv/lib/*/site-packages/{compiled}")
        seconds += measure([home / "venv/bin/python", "-m", "compileall", "-qj0", package], {}, home).seconds
    return Installed(home, seconds)
