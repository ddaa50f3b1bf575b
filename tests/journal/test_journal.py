import pytest

from specpanel.errors import BadInput
from specpanel.journal.journal import Journal
from specpanel.journal.stores import FolderStore, MemoryStore
from specpanel.review.spend import Gap

ENTRY = Gap(seat="editor", reason="naïve\r\n日本語")


@pytest.fixture(params=["folder", "memory"])
def journal(request, tmp_path):
    return Journal(FolderStore(tmp_path / "state") if request.param == "folder" else MemoryStore())


def test_an_entry_is_written_once(journal):
    assert (journal.get("a/b", Gap), journal.names()) == (None, [])
    journal.put("a/b", ENTRY)
    with pytest.raises(FileExistsError):
        journal.under("a").put("b", ENTRY.but(seat="other"))
    assert journal.get("a/b", Gap) == ENTRY


def test_names_are_sorted_and_leave_out_other_folders_and_derived_files(journal):
    for name in ("run/z", "run/steps/a", "run_v2/b"):
        journal.put(name, ENTRY)
    journal.store.replace("run/report.md", b"first")
    journal.store.replace("run/report.md", b"second")
    assert journal.under("run").names() == ["steps/a", "z"]
    assert journal.store.read("run/report.md") == b"second"


@pytest.mark.parametrize("data", [b"", b'{"seat": "edi', b'{"other": 1}', b"\xff"])
def test_a_damaged_entry_is_named(journal, data):
    journal.store.create("run/a.json", data)
    with pytest.raises(BadInput, match=r"run/a\.json is damaged"):
        journal.under("run").get("a", Gap)
