import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from specpanel.journal.stores import FolderStore, MemoryStore


@pytest.mark.parametrize("kind", ["folder", "memory"])
def test_of_racing_writers_exactly_one_creates_the_file(kind, tmp_path):
    store, start = FolderStore(tmp_path) if kind == "folder" else MemoryStore(), threading.Barrier(4)

    def create(path, data):
        start.wait()
        store.create(path, data)
        return data

    paths = [f"steps/{number:02}.json" for number in range(40)]
    with ThreadPoolExecutor(4) as pool:
        for path in paths:
            tries = [pool.submit(create, path, bytes([writer]) * 5000) for writer in range(4)]
            won = [done.result() for done in tries if not isinstance(done.exception(), FileExistsError)]
            assert won == [store.read(path)]
    assert sorted(store.paths("")) == paths


def test_only_what_differs_from_the_remote_is_unsaved():
    store = MemoryStore({"old.json": b"1", "report.md": b"same"})
    store.replace("report.md", b"same")
    store.create("new.json", b"2")
    with pytest.raises(FileExistsError):
        store.create("old.json", b"3")
    assert store.unsaved() == {"new.json": b"2"}


def test_the_remotes_entry_wins_and_a_newer_derived_file_stays_unsaved():
    store = MemoryStore()
    store.create("event.json", b"ours")
    store.replace("report.md", b"newer")
    store.mark_saved({"event.json": b"theirs", "report.md": b"older"})
    assert (store.read("event.json"), store.unsaved()) == (b"theirs", {"report.md": b"newer"})
