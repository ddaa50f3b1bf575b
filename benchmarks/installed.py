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

    def hosted_job(self, world: World, event: Event) -> Measured:
        """As action.yml runs it, so that what the install lacks is added while it runs."""
        env = world.env(event) | _install_settings(supplies.OUR_WHEELS)
        (Path(env["RUNNER_TEMP"]) / "specpanel").symlink_to(self.home)
        return measure(["bash", self.home / "action/scripts/action.sh"], env, world.folder)


def install(home: Path, peer: bool = False, lock: str = "runtime") -> Installed:
    """Cold: a new copy of the project, no cache and no bytecode. The wheels are on disk."""
    root = publish(home / "action")
    shutil.copytree(ROOT / "examples", root / "examples")
    if peer:
        (root / "requirements/runtime.txt").write_text(supplies.peer_lock())
    env = _install_settings(supplies.PEER_WHEELS if peer else supplies.OUR_WHEELS)
    command = ["bash", root / "scripts/install.sh", home / "venv", lock]
    return Installed(home, measure(command, env | {"UV_CACHE_DIR": str(home / "cache")}, home).seconds)


def install_compiled(home: Path) -> Installed:
    """With all its bytecode, as in the Docker image."""
    ours = install(home)
    measure(
        [ours.bin / "python", "-m", "compileall", "-qj0", home / "venv/lib", home / "action/src"], {}, home
    )
    return ours


def _install_settings(wheels: Path) -> dict[str, str]:
    return from_wheels(supplies.OUR_WHEELS) | {
        "UV_FIND_LINKS": str(wheels),
        "PIP_CONFIG_FILE": "/dev/null",
        "SPECPANEL_PYTHON": str(supplies.PYTHON),
    }
