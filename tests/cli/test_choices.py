import pytest

from tests.rig.panel import DISPUTE, REVISED, SILOED_FILES, SPEC, SPEC_PATH
from tests.rig.terminal import DELIBERATION, Terminal

REVIEW = ("review", SPEC_PATH, "--yes")


@pytest.mark.parametrize(
    ("typed", "requirement", "record"),
    [
        (["A"], "Uploads finish within 10 seconds.", "author chose a"),
        (["keep"], "Uploads should be quick.", "author chose to keep"),
        (["Uploads take 5 seconds."], "Uploads take 5 seconds.", "author decided"),
        (["z", "b"], "Uploads finish within 30 seconds.", "author chose b"),
        ([""], "Uploads should be quick.", "Open. The text stays"),
    ],
)
def test_deciding_updates_spec_and_record(reviewed, typed, requirement, record):
    assert reviewed.run(*REVIEW, typed=typed).code == 0

    assert reviewed.read() == REVISED.replace("Uploads should be quick.", requirement)
    assert record in reviewed.read(DELIBERATION)
    assert not any("-r2" in path for path in reviewed.files())


def test_applying_and_reverting_in_a_later_command(reviewed, fake):
    result = reviewed.run("review", SPEC_PATH, typed=["", "y", "revert E9", "/revert e1", ""])

    assert "There is no E9" in result.out
    assert reviewed.read() == REVISED.replace("20 MB", "50 MB").replace(
        "phone.", "phone. They see a thumbnail of each."
    )
    assert not fake.seats


def test_anyone_may_overrule_a_hard_constraint_where_there_are_no_logins(tmp_path, fake):
    fake.script.overrides.update(DISPUTE)
    terminal = Terminal(tmp_path, SILOED_FILES | {SPEC_PATH: SPEC}, fake.env)

    result = terminal.run(*REVIEW, typed=["product"])

    assert "Q1, a dispute" in result.out
    assert "kept for as long as the account" in terminal.read()


def test_a_later_run_remembers_through_the_committed_record(terminal, fake, tmp_path):
    terminal.run(*REVIEW, typed=["keep", "n", "revert E1"])
    terminal.commit()
    terminal.git("clone", "-q", ".", str(tmp_path / "clone"))
    clone = Terminal(tmp_path / "clone", {}, fake.env, git=False)

    ledger = clone.run(*REVIEW, "--json").json["ledger"]

    assert fake.seats.count("editor") == 2
    assert "up to 50 MB" in clone.read()
    assert ledger["questions"] == []
    assert [draft["why"] for draft in ledger["dropped"]] == ["A person has already settled this."] * 2


def test_edits_undone_by_a_checkout_can_be_written_again(reviewed):
    reviewed.git("checkout", SPEC_PATH)

    result = reviewed.run(*REVIEW, typed=["", "", "apply"])

    assert "no longer holds E1, E2, E4" in result.out
    assert reviewed.read() == REVISED


def test_no_write_offers_no_choices(reviewed):
    assert "Enter to skip" not in reviewed.run(*REVIEW, "--no-write", typed=["a"]).out
    assert reviewed.read() == REVISED
