import shlex

import pytest

from tests.rig.panel import REVISED, SPEC, SPEC_PATH
from tests.rig.terminal import DELIBERATION

REVIEW = ("review", SPEC_PATH, "--yes")


def edit_during_the_run(terminal, fake, change):
    def editing(request):
        change()
        return fake.script.usual(request)

    fake.script.overrides["editor"] = editing


def by_hand(text):
    return text.replace("up to 50 MB", "up to 5 MB").replace("Video", "Film")


def test_no_write_prints_the_diff_and_a_later_run_writes_it_for_nothing(terminal, fake):
    files = terminal.files()

    result = terminal.run(*REVIEW, "--no-write")

    assert "\n+- FR-001: A photo may be up to 20 MB.\n" in result.out
    assert terminal.files() == files
    calls = len(fake.seats)
    terminal.run("review", SPEC_PATH)
    assert (terminal.read(), len(fake.seats)) == (REVISED, calls)
    assert DELIBERATION in terminal.files()


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\ufeff" + text,
        lambda text: "\ufeff" + text.replace("\n", "\r\n").rstrip(),
    ],
    ids=["crlf", "bom", "both and no final newline"],
)
def test_a_spec_as_windows_saves_it_gets_the_same_edits_and_keeps_its_mode(terminal, saved):
    terminal.write({SPEC_PATH: saved(SPEC)})
    (terminal.root / SPEC_PATH).chmod(0o640)
    terminal.commit()

    terminal.run(*REVIEW)

    assert terminal.read() == saved(REVISED)
    assert (terminal.root / SPEC_PATH).stat().st_mode & 0o777 == 0o640


def test_a_spec_edited_during_the_run_stays_and_the_printed_command_applies_what_fits(terminal, fake):
    edit_during_the_run(terminal, fake, lambda: terminal.write({SPEC_PATH: by_hand(SPEC)}))

    result = terminal.run("review", "upload/spec.md", "--yes", cwd="plans")

    assert (result.code, terminal.read()) == (0, by_hand(SPEC))
    assert DELIBERATION not in terminal.files()
    command = result.out.partition("to your new text: ")[2].partition("\n")[0]
    terminal.git("-C", "plans", *shlex.split(command)[1:])
    assert terminal.read() == by_hand(REVISED.replace("20 MB", "50 MB"))
    assert DELIBERATION in terminal.files()


def test_at_the_prompt_the_edits_can_be_carried_onto_the_new_text(terminal, fake):
    edit_during_the_run(terminal, fake, lambda: terminal.write({SPEC_PATH: by_hand(SPEC)}))

    terminal.run(*REVIEW, typed=["y", "a"])

    wanted = REVISED.replace("20 MB", "50 MB").replace("should be quick", "finish within 10 seconds")
    assert terminal.read() == by_hand(wanted)


def test_a_spec_deleted_during_the_run_is_not_brought_back(terminal, fake):
    edit_during_the_run(terminal, fake, (terminal.root / SPEC_PATH).unlink)

    result = terminal.run(*REVIEW)

    assert "original.md" in result.out
    assert (result.code, SPEC_PATH in terminal.files()) == (0, False)


def test_nothing_is_written_through_a_linked_folder(terminal, fake, tmp_path):
    (elsewhere := tmp_path / "elsewhere").mkdir()
    link = (terminal.root / DELIBERATION).parent
    link.symlink_to(elsewhere)

    result = terminal.run(*REVIEW)

    assert (result.code, terminal.read(), list(elsewhere.iterdir())) == (2, SPEC, [])
    assert "deliberations is a symbolic link" in result.errors[0]
    link.unlink()
    terminal.run(*REVIEW)
    assert (terminal.read(), len(fake.seats)) == (REVISED, len(set(fake.seats)))
