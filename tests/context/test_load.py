import pytest

from specpanel.context.load import load
from specpanel.context.tree import DiskTree
from specpanel.review.sources import Excerpt
from tests.context.repos import commit, plan_for, write


def test_lines_are_counted_as_git_counts_them(make_tree):
    tree = make_tree({"a.md": "one\x0c\u2028more\r\ntwo\nthree"})
    (ref,) = plan_for(tree).sources
    whole, part = load([ref, ref.model_copy(update={"ranges": ((2, 2),)})], lambda _: tree)
    assert ref.ranges == ((1, 3),)
    assert whole.excerpts == (Excerpt(first_line=1, text="one\x0c\u2028more\ntwo\nthree\n"),)
    assert part.excerpts == (Excerpt(first_line=2, text="two\n"),)


@pytest.mark.parametrize(
    ("committed", "today", "expected"),
    [
        (True, "new\n", ["old\n"]),
        (True, None, ["old\n"]),
        (False, "new\nmore\n", ["new\n"]),
        (False, None, []),
        (False, b"\xff\n", []),
        (False, "ghp" + "_" + "a1B2c3" * 6, []),
    ],
)
def test_a_file_that_changed_since_the_plan(tmp_path, committed, today, expected):
    write(tmp_path, {"a.md": "old\n"})
    if committed:
        commit(tmp_path)
    refs = plan_for(DiskTree(tmp_path)).sources
    (tmp_path / "a.md").unlink()
    write(tmp_path, {"a.md": today} if today else {})
    (source,) = load(refs, lambda _: DiskTree(tmp_path))
    assert [excerpt.text for excerpt in source.excerpts] == expected
