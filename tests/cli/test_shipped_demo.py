import re
from pathlib import Path

from specpanel.cli.demo import SPEC
from tests.rig.terminal import Terminal


def test_the_recorded_replies_still_reach_what_no_one_delegate_could_write(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    shown = Terminal(tmp_path / "empty", {}, {}).run("demo")
    assert shown.code == 0
    assert "converged on v3" in shown.out and "recorded and model-written" in shown.out
    revised = Path(re.search(r"To read, in (.*):", shown.out)[1], SPEC).read_text()
    for outcome in (
        "CSV",
        "25,000 records",
        "background job",
        "requesting member's permissions",
        "audit log",
    ):
        assert outcome in revised
