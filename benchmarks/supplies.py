"""What the benchmarks need from a network, fetched once into .tools/bench before it is taken away."""

import hashlib
import shutil
import subprocess
import sys
from pathlib import Path

from tests.action.harness import ROOT, TOOLS

HOME = TOOLS / "bench"
PEER = "pr-agent==0.49.0"
PYTHON = HOME / "pip/bin/python"  # 3.12, which the peer needs; both sides run on it
OUR_WHEELS, PEER_WHEELS, BUILD_WHEELS = (HOME / "wheels" / name for name in ("ours", "peer", "build"))


def fetch(peer: bool) -> None:
    if not PYTHON.exists():
        subprocess.run([_python(), "-m", "venv", PYTHON.parents[1]], check=True)
    locks = "".join((ROOT / "requirements" / name).read_text() for name in ("uv.txt", "runtime.txt"))
    _wheels(OUR_WHEELS, locks, "--no-deps")
    _wheels(BUILD_WHEELS, "hatchling")
    if peer:
        _wheels(PEER_WHEELS, PEER)


def peer_lock() -> str:
    """In the form of requirements/runtime.txt."""
    lines = []
    for wheel in sorted(PEER_WHEELS.glob("*.whl")):
        name, version, *_ = wheel.name.split("-")
        lines.append(f"{name}=={version} --hash=sha256:{hashlib.sha256(wheel.read_bytes()).hexdigest()}\n")
    return "".join(lines)


def _python() -> str | Path:
    found = shutil.which("python3.12")
    # A version manager's shim may be there without the version.
    if found and not subprocess.run([found, "-c", "import ensurepip"], capture_output=True).returncode:
        return found
    conda = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    if not conda:
        sys.exit("The peer needs Python 3.12. Put python3.12, with venv, or micromamba on PATH.")
    options = ("--quiet", "--yes", "--override-channels", "--channel", "conda-forge")
    subprocess.run([conda, "create", *options, "--prefix", HOME / "python", "python=3.12"], check=True)
    return HOME / "python/bin/python3.12"


def _wheels(folder: Path, requirements: str, *options: str) -> None:
    done, wanted = folder / "fetched.txt", folder / "wanted.txt"
    if done.exists() and done.read_text() == requirements:
        return
    print(f"Fetching wheels into {folder.relative_to(ROOT)}, once.", file=sys.stderr)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    wanted.write_text(requirements)
    subprocess.run([PYTHON, "-m", "pip", "wheel", "-q", *options, "-r", wanted, "-w", folder], check=True)
    wanted.rename(done)
