import shutil
import subprocess
import sys

import pytest

from specpanel.cli.demo import SPEC
from specpanel.resources import EXAMPLES
from tests.rig import panel
from tests.rig.messages import FakeMessages
from tests.rig.terminal import Terminal

BUNDLES = {
    "product": "product/roadmap.md",
    "engineering": "engineering/architecture.md",
    "ops": "ops/policy/data-access.md",
}


def longest_line(path):
    return max((EXAMPLES / "export" / path).read_text().splitlines(), key=len)


def script():
    facts = {name: {"source": path, "quote": longest_line(path)} for name, path in BUNDLES.items()}
    change = panel.insert_after(
        (EXAMPLES / "export" / SPEC).read_text().splitlines()[-1].lstrip("-* "), "Exports are audited.", ""
    )
    return panel.ScriptedPanel(
        {
            "scout-*": panel.scout(unique_facts=[{"delegate": n, "fact": fact} for n, fact in facts.items()]),
            "delegate-ops-r1": panel.turn(panel.amendment(change, "Policy asks for it.", [facts["ops"]])),
        }
    )


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    """The example after a review by scripted seats."""
    root = shutil.copytree(EXAMPLES / "export", tmp_path_factory.mktemp("recording") / "export")
    with FakeMessages(script()) as fake:
        terminal = Terminal(root, {}, fake.env)
        assert terminal.run("review", SPEC, "--yes").code == 0
    return terminal


def test_the_demo_replays_a_run_without_the_sdk(recorded, terminal, fake, tmp_path):
    steps = recorded.runs[0] / "journal/steps"
    environment = terminal.environment() | {"TMPDIR": str(tmp_path)}
    command = [sys.executable, "-X", "importtime", "-m", "specpanel", "demo", "--steps", steps]

    done = subprocess.run(command, cwd=terminal.root, env=environment, capture_output=True, text=True)

    assert (done.returncode, fake.seats) == (0, [])
    assert " anthropic" not in done.stderr
    story = [
        "recorded and model-written",
        "Round 1, ops",
        "converged on v1",
        "Skeptics attack",
        "Exports are audited.",
        "specpanel review SPEC",
    ]
    assert sorted(story, key=done.stdout.index) == story
    [scratch] = tmp_path.glob("specpanel-demo-*")
    assert (scratch / SPEC).read_text() == recorded.read(SPEC)
    assert "`/approve`" in (scratch / "comment-1-proposal.md").read_text()
    assert "`/revert E1`" in (scratch / "comment-2-report.md").read_text()
    assert terminal.git("status", "--porcelain", "--ignored") == ""


@pytest.mark.parametrize("lost", ["scout-*", "editor"])
def test_a_missing_step_is_an_error_and_asks_no_model(recorded, terminal, fake, tmp_path, monkeypatch, lost):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    steps = shutil.copytree(
        recorded.runs[0] / "journal/steps", tmp_path / "steps", ignore=shutil.ignore_patterns(lost)
    )

    result = terminal.run("demo", "--steps", steps)

    assert (result.code, fake.seats) == (3, [])
    assert "recording lacks a step" in result.errors[0]
