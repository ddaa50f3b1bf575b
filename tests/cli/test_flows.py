import pytest

from specpanel.review.review import Review
from tests.rig.messages import Reply
from tests.rig.panel import FILES, PANEL, REVISED, SPEC, SPEC_PATH
from tests.rig.terminal import DELIBERATION, VALIDATION, Terminal

REVIEW = ("review", SPEC_PATH, "--yes")
CONFIG = ".github/specpanel.yml"


def test_a_review_revises_the_spec_and_shows_git_only_that_and_the_records(terminal):
    result = terminal.run(*REVIEW)

    assert result.code == 0
    assert terminal.read() == REVISED
    status = terminal.git("status", "--porcelain", "-uall").splitlines()
    assert status == [f" M {SPEC_PATH}", f"?? {VALIDATION}", f"?? {DELIBERATION}"]
    assert (terminal.runs[0] / "original.md").read_text() == SPEC
    assert (terminal.state()["status"], terminal.state()["what_remains"]) == ("complete", [])
    assert "3 edits applied, 1 question to decide" in result.out
    assert "Round 3: 5/5 answered" in result.err


def test_a_finished_run_is_shown_again_for_nothing(reviewed, fake):
    files = reviewed.files()

    result = reviewed.run(*REVIEW)

    assert (result.code, fake.seats, reviewed.files(), len(reviewed.runs)) == (0, [], files, 1)
    assert "How quick must an upload be?" in result.out


def test_again_makes_a_second_folder_and_second_records(reviewed):
    first = reviewed.read(DELIBERATION)

    assert reviewed.run(*REVIEW, "--again").code == 0

    assert reviewed.runs[1].name == f"{reviewed.runs[0].name}_v2"
    assert reviewed.read(DELIBERATION) == first
    assert {path.replace(".md", "-r2.md") for path in (DELIBERATION, VALIDATION)} <= reviewed.files().keys()


def test_json_is_the_review_and_nothing_else(terminal):
    pending = Review.model_validate_json(terminal.run("review", SPEC_PATH, "--json").out)
    done = Review.model_validate_json(terminal.run(*REVIEW, "--json").out)

    assert (pending.done, done.remaining, done.ledger.text) == ((), [], REVISED)
    assert [edit.id for edit in done.ledger.applied] == ["E1", "E2", "E4"]


def test_a_spent_budget_stops_the_run_and_a_higher_one_resumes_it(terminal, fake):
    terminal.run("review", SPEC_PATH)
    stopped = terminal.run(*REVIEW, "--budget", "0.01", "--json")

    assert (stopped.code, terminal.state()["status"], stopped.json["done"]) == (3, "failed", [])
    assert "--budget" in stopped.errors[0]
    assert "$0.01 budget" in terminal.state()["blocked_by"]
    assert terminal.run(*REVIEW, "--budget", "30").code == 0  # more than a pull request may spend
    assert (terminal.read(), len(fake.seats)) == (REVISED, len(set(fake.seats)))


def test_an_inconclusive_review_exits_3(terminal, fake):
    fake.script.overrides["editor"] = "no JSON"

    result = terminal.run(*REVIEW)

    assert result.code == 3
    assert "inconclusive" in result.errors[0]


def test_again_leaves_a_stopped_run_whose_settings_were_wrong(terminal):
    terminal.write({CONFIG: "models: {panel: no-such-model}\n"})
    assert terminal.run(*REVIEW).code == 2
    terminal.write({CONFIG: ""})

    assert "--again starts one" in terminal.run(*REVIEW).err
    assert terminal.run(*REVIEW, "--again").code == 0
    assert terminal.read() == REVISED


def test_state_is_true_while_the_run_goes_on(terminal, fake):
    seen = []

    def look(request):
        seen.append(terminal.wait_for_state(lambda state: state["round"] == 2))
        return fake.script.usual(request)

    fake.script.overrides["synthesizer-r2"] = look
    terminal.run(*REVIEW)

    assert (seen[0]["status"], seen[0]["phase"]) == ("running", "critique")
    assert "round_1_summary.md" in seen[0]["files"]


def test_a_second_process_is_kept_out_of_a_run(terminal, fake):
    others = []

    def intrude(request):
        others.append(terminal.run_process(*REVIEW))
        return fake.script.usual(request)

    fake.script.overrides["editor"] = intrude

    assert terminal.run(*REVIEW).code == 0
    assert others[0].code == 3
    assert "Another process" in others[0].errors[0]


def test_text_from_a_model_is_neither_a_control_code_nor_markup(terminal, fake):
    def shouting(request):
        return fake.script.usual(request) | {
            "executive_summary": "\x1b]0;title\x07[bold]Hi[/bold] \x1b[2J:smile:"
        }

    fake.script.overrides["report"] = shouting
    result = terminal.run(*REVIEW, typed=[])

    assert "[bold]Hi[/bold] :smile:" in result.out
    assert "\x1b" not in result.out + result.err


@pytest.mark.parametrize("idea", ["Sell ice to skaters", "idea.txt", SPEC_PATH])
def test_critique_reports_and_edits_nothing(terminal, fake, idea):
    terminal.write({"idea.txt": "Sell ice to skaters\n"})
    files = terminal.files()

    review = terminal.run("critique", idea, "--yes", "--json").json

    assert review["done"] == ["critique", "report"]
    assert review["proposal"]["subject"]["text"] == (SPEC if idea == SPEC_PATH else "Sell ice to skaters")
    assert [view["lens"] for view in review["rounds"][2]["views"]] == list(PANEL)
    assert terminal.files() == files
    calls = len(fake.seats)
    assert (terminal.run("critique", idea).code, len(fake.seats)) == (0, calls)


@pytest.mark.parametrize("first", [("critique", SPEC_PATH, "--yes"), ("validate", SPEC_PATH)])
def test_a_lesser_run_does_not_pass_for_a_review(terminal, first):
    terminal.run(*first)
    terminal.run(*REVIEW)

    assert (terminal.read(), len(terminal.runs)) == (REVISED, 2)


def test_validate_asks_the_skeptics_alone_and_the_tail_once(terminal, fake):
    assert terminal.run("validate", SPEC_PATH).code == 0

    assert {seat.split("-")[0] for seat in fake.seats} == {"scout", "skeptic", "grouping"}
    assert "without the person choosing" in terminal.read()
    assert VALIDATION in terminal.files()
    assert DELIBERATION not in terminal.files()

    calls = len(fake.seats)
    for _ in range(2):
        assert terminal.run("validate", SPEC_PATH, "--tail").code == 0
    assert fake.seats[calls:] == ["tail-finding-r1-j2", "tail-intent-r1-j2"]
    assert "live photos included" in terminal.read()
    assert "F2" in terminal.read(DELIBERATION.replace(".md", "-tail.md"))


def test_validate_does_not_write_a_review_that_was_only_to_be_shown(terminal):
    terminal.run(*REVIEW, "--no-write")
    terminal.run("validate", SPEC_PATH)

    assert "50 MB" in terminal.read()
    assert "without the person choosing" in terminal.read()


def test_validate_points_to_a_review_that_has_stopped(terminal, fake):
    fake.script.overrides["editor"] = Reply(status=401)
    terminal.run(*REVIEW)

    assert "`specpanel review` resumes it" in terminal.run("validate", SPEC_PATH).errors[0]


def test_a_path_with_spaces_and_accents_from_another_folder(tmp_path, fake):
    path = "plans/café menü/my spec.md"
    terminal = Terminal(tmp_path / "mön projet", FILES | {path: SPEC}, fake.env)

    result = terminal.run("review", f"../{path}", "--yes", "--doc", "research/interviews.md", cwd="docs")

    assert (result.code, terminal.read(path)) == (0, REVISED)
    assert "plans/café menü/deliberations/my spec-deliberation.md" in terminal.files()
    assert "docs/research/interviews.md" in (terminal.runs[0] / "intake.md").read_text()
    assert f"../.specpanel/{terminal.runs[0].name}" in result.out
    assert "has had its review" in terminal.run("review", terminal.root / path, cwd="..").err
