import pytest
from click.testing import CliRunner

from evals import sets
from evals.__main__ import main
from evals.case import all_cases
from evals.wording import flat
from tests.rig.messages import FakeMessages, Reply
from tests.rig.panel import SIZE_LIMIT, SPEC

NO_KEY = {"ANTHROPIC_API_KEY": "", "ANTHROPIC_BASE_URL": "http://127.0.0.1:9"}
BASELINES = ("--arm", "diff", "--arm", "sources")
NOTHING = {"edits": [], "findings": []}
SMALLER = {
    "reason": "Too big.",
    "quotes": [SIZE_LIMIT],
    "action": "replace",
    "anchor": "50 MB",
    "text": "20 MB",
}
VAGUE = {"clause": "Uploads should be quick.", "text": "No test could fail this.", "quotes": []}


def scripted(request):
    return {"edits": [SMALLER] if request.seat == "baseline-sources" else [], "findings": [VAGUE]}


def run(*arguments, env=NO_KEY):
    return CliRunner().invoke(main, list(map(str, arguments)), env=env, catch_exceptions=False)


def live(script, out, *arguments):
    with FakeMessages(script) as fake:
        return run("--live", "--out", out, *arguments, env=fake.env), fake


def test_recorded_replies_score_again_with_no_key(upload, tmp_path, monkeypatch):
    monkeypatch.setattr(sets, "RECORDED", tmp_path / "recorded")
    first, _ = live(scripted, tmp_path / "recorded" / "first", *BASELINES, "--jobs", 2)
    assert "| Defects fixed or raised | 1/3 (33%) | 2/3 (67%) |" in first.stdout
    assert "| Those that need other files, fixed or raised | 0/2 (0%) | 1/2 (50%) |" in first.stdout
    assert (run().exit_code, run().stdout) == (0, first.stdout)
    assert "retention" not in run("--detail", "cases").stdout
    assert "| upload | size | contradicts-code | missed | fixed |" in run("--detail", "defects").stdout


def test_a_stopped_set_resumes_and_pays_for_nothing_twice(upload, tmp_path):
    def refusing(request):
        return Reply(status=401) if request.seat == "baseline-sources" else NOTHING

    stopped, _ = live(refusing, tmp_path / "out", *BASELINES)
    assert stopped.exit_code == 3
    assert "Unfinished: upload/sources" in stopped.stderr
    resumed, fake = live(scripted, tmp_path / "out", *BASELINES)
    assert (resumed.exit_code, fake.seats) == (0, ["baseline-sources"])


def test_an_edit_that_cannot_be_placed_is_retried_and_then_raised(upload, tmp_path):
    astray = {"edits": [SMALLER | {"anchor": "a photo of 50 MB"}], "findings": []}
    done, fake = live(lambda _: astray, tmp_path / "out", "--arm", "sources")
    assert len(fake.requests) == 2
    assert "| – only raised | 1 |" in done.stdout
    assert "| Edits applied | 0 |" in done.stdout


def test_a_baseline_with_no_usable_reply_is_shown_as_such(upload, tmp_path):
    done, _ = live(lambda _: "Looks good to me.", tmp_path / "out", "--arm", "diff")
    assert "| Seats with no usable reply | 1 |" in done.stdout


def test_the_diff_baseline_sees_only_the_lines_near_a_change(upload, tmp_path):
    (upload.folder / "before.md").write_text(SPEC.replace("50 MB", "5 MB"))
    _, fake = live(lambda _: NOTHING, tmp_path / "out", *BASELINES)
    seen = {request.seat: request.text for request in fake.requests}
    assert all("+- FR-001: A photo may be up to 50 MB." in text for text in seen.values())
    assert [seat for seat, text in seen.items() if "Video is out of scope" in text] == ["baseline-sources"]


@pytest.mark.parametrize("case", all_cases(), ids=lambda case: case.name)
def test_only_the_sources_baseline_sees_the_deciding_facts_and_neither_sees_the_key(case, tmp_path):
    _, fake = live(lambda _: NOTHING, tmp_path, *BASELINES, "--case", case.name)
    seen = {request.seat: flat(request.text) for request in fake.requests}
    assert len(seen) == 2
    for quote in (quote for defect in case.key.defects for quote in defect.evidence.values()):
        assert [seat for seat, text in seen.items() if flat(quote) in text] == ["baseline-sources"]
    assert not any(flat(decoy.why) in text for decoy in case.key.decoys for text in seen.values())


@pytest.mark.parametrize(
    ("arguments", "said"),
    [(["--live"], "Add --out"), (["--case", "uplaod"], "The cases are: upload"), ([], "no finished run")],
)
def test_bad_input_names_its_fix(upload, arguments, said):
    done = run(*arguments)
    assert done.exit_code == 2
    assert said in done.stderr
