import re

import pytest
from hypothesis import given

from benchmarks.edits import edit_in_turn, git_apply
from specpanel.spec.carry import carry
from specpanel.spec.hunks import line_range, suggestions, unified_diff
from specpanel.spec.lines import plain, split_lines
from specpanel.spec.splices import fold
from tests.spec.documents import documents, quick, randoms


def github_patch(old, new):
    return "".join(unified_diff("spec.md", old, new).partition("@@")[1:]).removesuffix("\n")


def accept(head, offered):
    lines = split_lines(plain(head))
    for suggestion in reversed(offered):
        lines[suggestion.first_line - 1 : suggestion.last_line] = [suggestion.text]
    return "".join(lines)


@quick
@given(documents(), randoms)
def test_patches_apply_and_suggestions_with_the_rest_make_the_revision(head, rng):
    revised = fold(head, edit_in_turn(head, 5, rng)[0])
    assert git_apply("spec.md", head, revised) == revised
    lines = split_lines(head)
    earlier = "".join(line for line in lines if rng.random() < 0.9)
    offered, rest = suggestions(head, revised, patch := github_patch(earlier, head))
    hunks = [(int(first), int(count)) for first, count in re.findall(r"^@@ \S+ \+(\d+),(\d+)", patch, re.M)]
    for s in offered:
        assert any(first <= s.first_line <= s.last_line < first + count for first, count in hunks)
    taken = [line for s in offered for line in range(s.first_line, s.last_line + 1)]
    assert taken == sorted(set(taken))
    assert {(s.first_line, s.last_line) for s in offered} <= set(line_range(head, revised))
    everything, nothing = suggestions(head, revised, github_patch("", head))
    assert nothing == head
    assert accept(head, everything).removesuffix("\n") == plain(revised).removesuffix("\n")
    others = [suggestion for suggestion in everything if suggestion not in offered]
    assert len(others) + len(offered) == len(everything)
    assert accept(head, others).removesuffix("\n") == plain(rest).removesuffix("\n")


@pytest.mark.parametrize("path", ["plans/my plan/spéc.md", 'a"b\\c.md', "a\tb c.md"])
@pytest.mark.parametrize(("old", "new"), [("a", "a\n"), ("", "a"), ("a\n", ""), ("a\rb\x0c\n", "a\rc\x0c\n")])
def test_odd_paths_and_ends_apply(path, old, new):
    assert git_apply(path, old, new) == new


def test_repeated_lines_give_a_small_patch():
    old = "- same\n\n" * 20_000
    new = f"first\n{old[:80_000]}middle\n{old[80_000:]}last\n"
    assert unified_diff("spec.md", old, new).count("\n") < 30
    assert git_apply("spec.md", old, new) == new


def test_a_spec_changed_all_over_keeps_its_unchanged_lines():
    old = "".join(f"keep {n}\n\nold {n}\n" for n in range(500))
    new = old.replace("old", "new")
    assert len(line_range(old, new)) == 500
    assert git_apply("spec.md", old, new) == new


def test_only_changes_inside_a_hunk_are_suggested():
    head = "".join(f"line {n}\r\n" for n in range(1, 21))
    revised = head.replace("line 2\r\n", "line 2\r\nnew\r\n").replace("line 15", "LINE 15")
    offered, rest = suggestions(head, revised, github_patch(head.replace("line 3", "was"), head))
    assert [(s.first_line, s.last_line, s.text) for s in offered] == [(2, 2, "line 2\nnew\n")]
    assert rest == head.replace("line 15", "LINE 15")
    assert carry(head, rest, accept(head, offered)) == plain(revised)


@pytest.mark.parametrize(
    ("first", "last", "suggested"),
    [(6, 6, False), (7, 7, True), (13, 13, True), (14, 14, False), (6, 7, False), (13, 14, False)],
)
def test_both_ends_of_a_suggestion_lie_in_the_hunk(first, last, suggested):
    head = "".join(f"line {n}\n" for n in range(1, 21))
    revised = "".join(f"{'LINE' if first <= n <= last else 'line'} {n}\n" for n in range(1, 21))
    offered, _ = suggestions(head, revised, github_patch(head.replace("line 10", "was"), head))
    assert bool(offered) == suggested


def test_a_paragraph_before_two_blank_lines_is_one_suggestion():
    head, revised = "a\n\n\nb\n", "a\n\nNew.\n\n\nb\n"
    (only,), _ = suggestions(head, revised, github_patch("", head))
    assert accept(head, [only]) == revised


def test_insertions_around_the_first_line_share_one_suggestion():
    offered, _ = suggestions("a\nb\n", "x\na\ny\nb\n", github_patch("", "a\nb\n"))
    assert [(s.first_line, s.last_line, s.text) for s in offered] == [(1, 1, "x\na\ny\n")]


@pytest.mark.parametrize("patch", [None, "", "@@ -0,0 +1,9 @@\n+a"])
def test_without_a_whole_patch_nothing_is_suggested(patch):
    assert suggestions("a\n", "b\n", patch) == ([], "b\n")
