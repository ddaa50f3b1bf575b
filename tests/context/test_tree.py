import os
from pathlib import Path

import pytest

from specpanel.context.tree import DiskTree, GitTree
from specpanel.errors import GitFailed
from tests.context.repos import commit, write


def test_lists_and_reads_regular_files(make_tree):
    tree = make_tree({"a.md": "one", "d/b.bin": b"\n\0\n", "empty": ""})
    assert tree.files() == {"a.md": 3, "d/b.bin": 3, "empty": 0}
    assert (tree.read("a.md"), tree.read("d"), tree.read("gone")) == (b"one", None, None)
    assert list(tree.read_many(["d/b.bin", "gone", "empty", "d", "a.md"])) == [
        ("d/b.bin", b"\n\0\n"),
        ("empty", b""),
        ("a.md", b"one"),
    ]
    assert [tree.exists(path) for path in ("d", "d/", "a.md", "gone")] == [True, True, True, False]


def test_nothing_is_reached_through_a_link_or_outside(make_tree, tmp_path):
    outside = write(tmp_path / "outside", {"private.md": "private"})
    tree = make_tree({"a.md": "one", "file": outside / "private.md", "dir": outside, "near": Path("a.md")})
    assert list(tree.files()) == ["a.md"]
    assert tree.exists("file") and tree.is_symlink("dir") and not tree.is_symlink("a.md")
    assert tree.read("file") is None and tree.read("near") is None
    for path in ("dir/private.md", "../outside/private.md", f"{outside}/private.md", ".git/config", "a\0"):
        assert tree.read(path) is None and not tree.exists(path)


def test_odd_names_are_harmless(make_tree):
    odd = {"line\nbreak.md": "1", "--help": "2", ":(top)*": "3", "tab\t größe.md": "4"}
    tree = make_tree({**odd, os.fsdecode(b"latin\xe9.md"): "5"})
    assert {path: data.decode() for path, data in tree.read_many(tree.files())} == odd


def test_a_reader_may_stop_early(make_tree):
    tree = make_tree({f"{number}.txt": "x" * 200_000 for number in range(5)})
    reader = tree.read_many(tree.files())
    assert next(reader)[0] == "0.txt"
    reader.close()


def test_a_checkout_has_untracked_files_but_not_ignored_or_deleted_ones(tmp_path):
    commit(
        write(tmp_path, {".gitignore": "out/\n", "gone.md": "x", "moved/a.md": "x", "real/a.md": "x"}),
        "Begin",
    )
    (tmp_path / "gone.md").unlink()
    (tmp_path / "moved/a.md").unlink()
    (tmp_path / "moved").rmdir()
    tree = DiskTree(write(tmp_path, {"new.md": "x", "out/built.md": "x", "moved": Path("real")}))
    assert list(tree.files()) == [".gitignore", "new.md", "real/a.md"]
    assert tree.subjects() == ["Begin"]
    assert list(DiskTree(tmp_path / "out").files()) == ["built.md"]


def test_a_submodule_is_not_entered(tmp_path):
    commit(write(tmp_path / "inner", {"b.md": "x"}))
    git = commit(write(tmp_path, {"a.md": "x"}))
    assert list(DiskTree(tmp_path).files()) == list(GitTree(git, "HEAD").files()) == ["a.md"]


def test_a_lost_object_is_an_error_rather_than_wrong_text(tmp_path):
    git = commit(write(tmp_path, {"a.md": "x" * 500, "b.md": "y\n" * 500}))
    tree, blob = GitTree(git, "HEAD"), git.text("rev-parse", "HEAD:a.md")
    assert len(tree.files()) == 2
    (tmp_path / ".git/objects" / blob[:2] / blob[2:]).unlink()
    with pytest.raises(GitFailed, match=r"a\.md"):
        next(tree.read_many(["a.md", "b.md"]))
