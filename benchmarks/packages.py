"""`demo` and `review`, installed outside the checkout from a built wheel and from a git URL."""

import shutil
from pathlib import Path

from benchmarks import supplies
from benchmarks.installed import Installed, install
from benchmarks.measure import measure, table
from tests.action.harness import ROOT
from tests.rig.messages import FakeMessages
from tests.rig.panel import FILES, REVISED, SPEC, SPEC_PATH, ScriptedPanel
from tests.rig.terminal import Terminal


def run(scratch: Path) -> None:
    program = install(scratch / "tools").home / "venv/uv/bin/uv"
    links = f"{supplies.OUR_WHEELS},{supplies.BUILD_WHEELS}"

    def uv(*arguments: object) -> None:
        env = {"UV_FIND_LINKS": links, "UV_NO_INDEX": "1", "UV_OFFLINE": "1"}
        measure([program, "--no-config", *arguments], env, scratch)

    clone = scratch / "clone"
    measure(["git", "clone", ROOT.as_uri(), clone], {}, scratch)
    uv("build", "--python", supplies.PYTHON, "--out-dir", scratch / "dist", clone)
    sources = {"a wheel": next(scratch.glob("dist/*.whl")), "a git URL": f"git+{clone.as_uri()}"}
    for name, source in sources.items():
        uv("venv", "--python", supplies.PYTHON, scratch / name / "venv")
        uv("pip", "install", "--python", scratch / name / "venv", source)
    shutil.rmtree(clone)
    rows = [(name, *_try(Installed(scratch / name, 0))) for name in sources]
    table("Installed from the last commit", "From | `review`, with no bytecode yet | `demo`", rows)


def _try(ours: Installed) -> tuple[str, str]:
    with FakeMessages(ScriptedPanel()) as model:
        project = Terminal(ours.home / "project", FILES | {SPEC_PATH: SPEC}, model.env)
        review = ours.terminal(project, "review", SPEC_PATH, "--yes")
    assert project.read() == REVISED
    demo = ours.terminal(Terminal(ours.home / "empty", {}, {"TMPDIR": str(ours.home)}, git=False), "demo")
    assert "The revised spec" in demo.output
    return f"works, {review.seconds:.1f} s", f"works, {demo.seconds:.1f} s"
