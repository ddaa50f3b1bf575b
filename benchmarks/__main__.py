"""Runs the benchmarks, in a network namespace that has only loopback, and prints their tables."""

import argparse
import os
import pkgutil
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks import supplies
from tests.action.harness import ROOT

PARTS = {
    "packages": "packages:run",
    "estimate": "estimate:run",
    "runs": "runs:run",
    "scale": "scale:run",
    "startup": "startup:run",
    "limits": "limits:run",
}


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; all if none is named")
    parser.add_argument("--offline", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    parts = arguments.parts or list(PARTS)
    if unknown := set(parts) - set(PARTS):
        parser.error(f"There is no part {min(unknown)}. The parts are {', '.join(PARTS)}.")
    if arguments.offline:
        _run(*parts)
        return
    supplies.fetch(peer="startup" in parts)
    processor = re.search(r"model name\s*: (.*)|$", Path("/proc/cpuinfo").read_text())[1]
    python = subprocess.check_output([supplies.PYTHON, "--version"], text=True).strip()
    print(f"{os.cpu_count()} cores, {processor}; {python}; {supplies.PEER}\n", flush=True)
    as_root = ["unshare", "--map-root-user"] if os.geteuid() else []
    command = [*as_root, ROOT / "scripts/offline.sh", sys.executable, "-m", "benchmarks", "--offline"]
    env = os.environ | {"PATH": f"{os.environ['PATH']}:/usr/sbin"}
    if broken := [part for part in parts if subprocess.run([*command, part], env=env).returncode]:
        sys.exit(f"These parts did not finish: {', '.join(broken)}.")


def _run(part: str) -> None:
    started, before = time.monotonic(), os.getloadavg()[0]
    with tempfile.TemporaryDirectory(prefix="specpanel-bench-") as scratch:
        pkgutil.resolve_name(f"benchmarks.{PARTS[part]}")(Path(scratch))
    took, after = time.monotonic() - started, os.getloadavg()[0]
    print(f"`{part}` took {took:.0f} s; load {before:.1f} before, {after:.1f} after.\n", flush=True)


if __name__ == "__main__":
    main()
