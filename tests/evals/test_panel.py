import pytest

from evals import panel, panel_result
from evals.case import Case
from evals.result import tokens
from specpanel.errors import BadInput, RunStopped
from specpanel.review.review import Review
from tests.rig.messages import FakeMessages, Reply
from tests.rig.panel import REVISED, SPEC, ScriptedPanel


def run(case, folder, monkeypatch, overrides=None):
    with FakeMessages(ScriptedPanel(overrides)) as fake:
        for name, value in fake.env.items():
            monkeypatch.setenv(name, value)
        panel.run(case, folder)
    return fake


def test_a_stopped_panel_resumes_and_keeps_its_replies(upload, tmp_path, monkeypatch):
    folder = tmp_path / "out"
    with pytest.raises(RunStopped, match="no finished review"):
        run(upload, folder, monkeypatch, {"skeptic-*": Reply(status=401)})
    assert not panel.is_finished(folder)

    resumed = run(upload, folder, monkeypatch)
    assert not any(seat.startswith(("scout", "lens", "editor")) for seat in resumed.seats)
    assert sorted(path.name for path in folder.iterdir()) == ["journal", "pages", "review.json"]
    result = panel_result.read(upload, folder)
    assert result.revised == REVISED
    assert set(result.seat_tokens) == {"scout", "lenses", "editor", "skeptics", "report writer"}
    assert sum(result.seat_tokens.values()) == tokens(result.spend)

    (upload.repo / upload.key.spec).write_text(REVISED)
    with pytest.raises(BadInput, match="another text"):
        panel_result.read(Case(upload.folder), folder)


def test_the_panel_is_shown_the_earlier_spec(upload, tmp_path, monkeypatch):
    earlier = SPEC.replace("50 MB", "5 MB")
    (upload.folder / "before.md").write_text(earlier)
    run(upload, tmp_path / "out", monkeypatch)
    review = Review.model_validate_json((tmp_path / "out" / "review.json").read_bytes())
    assert review.proposal.subject.previous == earlier
