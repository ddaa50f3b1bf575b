import pytest
from hypothesis import given

from benchmarks.edits import edit_in_turn, is_recognised, valid_subset
from specpanel.spec import blocks
from specpanel.spec.anchors import Change, Misplaced, passage_of, place
from specpanel.spec.splices import Span, fold
from tests.spec.documents import documents, quick, randoms

TABLE = "| a | b |\n|---|---|\n| 1 | two |\n"
WRAPPED = (
    "An export holds every record that the user may read, and\n"
    "it is sent as one file. Nothing else is in it at any time.\n"
)


def placed(base, action, anchor, text, applied=(), section="S1"):
    change = Change(section=section, action=action, anchor=anchor, text=text)
    return place(base, applied, change, f"E{len(applied) + 1}")


def assert_gives(base, action, anchor, text, expected):
    """For the file as given, and for its twin from Windows with no final newline."""
    for save in (str, lambda lf: "\ufeff" + lf.removesuffix("\n").replace("\n", "\r\n")):
        revised = fold(save(base), [placed(save(base), action, anchor, text).splice])
        assert revised == (save(expected) if "\n" in save(base) else save(expected).replace("\r", ""))


@quick
@given(documents(), randoms)
def test_generated_edits_land_where_meant_and_any_subset_is_recognised(base, rng):
    splices, outcomes, _ = edit_in_turn(base, 8, rng)
    assert set(outcomes) <= {"right", "refused: ambiguous"}
    assert is_recognised(base, splices, fold(base, valid_subset(splices, rng)))


@pytest.mark.parametrize(
    ("base", "anchor", "text", "expected"),
    [
        (
            "It is\nfast and “safe”.\n",
            'It is fast and "safe".',
            'It is quick and "safe".',
            "It is\nquick and “safe”.\n",
        ),
        ("A b c\nd e f g.\n", "A b c d e f g.", "X b c d e f Y.", "X b c\nd e f Y.\n"),
        ("> a b\n> c d\n", "a b c d", "a b c e", "> a b\n> c e\n"),
        ("系统必须\n导出记录。\n", "系统必须导出记录。", "系统必须导出数据。", "系统必须\n导出数据。\n"),
        ("系统必须\n导出。\n", "系统必须 导出。", "系统必需 导出。", "系统必需\n导出。\n"),
        ("- old\n- b\n", "old", "- new", "- new\n- b\n"),
        ("- old\n- b\n", "- old", "- one\n- two\n", "- one\n- two\n- b\n"),
        ("- a. b.\n", "a. b.", "a. c\nd.", "- a. c\n  d.\n"),
        ("# T\nold\n", "<!-- S1 -->\n# T\nold", "<!-- S1 -->\n# T\nnew", "# T\nnew\n"),
        ("```\na\n  b\n```\n", "a\n  b", "a\n    b", "```\na\n    b\n```\n"),
        ("- [x] old\n", "- [x] old", "- [x] new", "- [x] new\n"),
        ("One. Two. Three.\n", "Two.", "", "One. Three.\n"),
        ("One. Two.\n", "One.", "", "Two.\n"),
        ("- a\n- b\n- c\n", "b", "", "- a\n- c\n"),
        ("- a\n\n- b\n\n- c\n", "- b", "", "- a\n\n- c\n"),
        ("- One.\n  Two.\n", "One.", "", "- Two.\n"),
        ("a\n\nb\n\nc\n", "a", "", "b\n\nc\n"),
        ("a\n\nb\n\nc\n", "b", "", "a\n\nc\n"),
        ("a\n\nb\n\nc\n", "c", "", "a\n\nb\n"),
        (TABLE, "| 1 | two |", "", "| a | b |\n|---|---|\n"),
    ],
)
def test_replace(base, anchor, text, expected):
    assert_gives(base, "replace", anchor, text, expected)


@pytest.mark.parametrize(
    ("base", "anchor", "text", "expected"),
    [
        ("One. Three.\n", "One.", "Two.", "One. Two. Three.\n"),
        ("One. Three.\n", "One", "Two.", "One. Two. Three.\n"),
        ("One. Three.\n", "One.", "One. Two.", "One. Two. Three.\n"),
        ("As CSV.\n", "CSV", ", zipped", "As CSV, zipped.\n"),
        ("导出。审计。\n", "导出。", "加密。", "导出。加密。审计。\n"),
        ("One.\nMore.\n\nEnd.\n", "One.", "\n\nNew.", "One.\nMore.\n\nNew.\n\nEnd.\n"),
        ("One. More.\n## B\n", "One.", "## A\nText.", "One. More.\n\n## A\nText.\n\n## B\n"),
        ("# T\nText.\n", "# T", "New.", "# T\n\nNew.\n\nText.\n"),
        ("* a b\n  c\n  * d\n* e\n", "a b", "- new", "* a b\n  c\n  * d\n* new\n* e\n"),
        ("- a\n  - b\n- c\n", "b", "\n- new\n", "- a\n  - b\n  - new\n- c\n"),
        ("- a\n- c\n", "a", "  - new", "- a\n  - new\n- c\n"),
        ("1. a\n\n2. b\n", "b", "3. c", "1. a\n\n2. b\n\n3. c\n"),
        ("- a\n- b\n\n1. c\n", "b", "- new", "- a\n- b\n- new\n\n1. c\n"),
        ("> - a\n> - b\n", "a", "- new", "> - a\n> - new\n> - b\n"),
        ("Needs:\n\n- a\n", "Needs:", "- new", "Needs:\n\n- new\n- a\n"),
        ("Needs:\n\nEnd.\n", "Needs:", "- new", "Needs:\n\n- new\n\nEnd.\n"),
        ("- **FR-1**: Log.\n", "Log.", "**FR-2**: Sign.", "- **FR-1**: Log.\n- **FR-2**: Sign.\n"),
        ("- a\n- b\n", "a", "## Next", "- a\n- b\n\n## Next\n"),
        ("- a\n- b\n", "a", "\n\nWhy.", "- a\n\n  Why.\n\n- b\n"),
        ("- [x] a\n", "a", "- [ ] b", "- [x] a\n- [ ] b\n"),
        (TABLE, "1", "| 3 | 4 |", TABLE + "| 3 | 4 |\n"),
        (TABLE, "| a | b |", "| 0 | 0 |", "| a | b |\n|---|---|\n| 0 | 0 |\n| 1 | two |\n"),
        (TABLE, "two", "or so", TABLE.replace("two", "two or so")),
        (TABLE, "| 1 | two |", "Note.", TABLE + "\nNote.\n"),
        ("```\n  a: 1\n```\n", "a: 1", "b: 2", "```\n  a: 1\n  b: 2\n```\n"),
        (
            WRAPPED,
            "any time.",
            "The header row names each column once, and keeps its order from one release to the next.",
            WRAPPED
            + "The header row names each column once, and keeps its order\nfrom one release to the next.\n",
        ),
    ],
)
def test_insert_after(base, anchor, text, expected):
    assert_gives(base, "insert_after", anchor, text, expected)


@pytest.mark.parametrize(
    ("base", "action", "anchor", "text", "reason"),
    [
        ("a b\n", "replace", "c", "d", "not in the spec"),
        ("a b\n", "insert_after", "", "d", "not in the spec"),
        ("# T\na b a\n", "replace", "a", "d", "2 times, in S1"),
        ("a\nb\n", "replace", "a b", "a b", "changes nothing"),
        ("One. Two.\n", "insert_after", "One.", "Two.", "changes nothing"),
        ("One.\n", "insert_after", "One.", " ", "changes nothing"),
        ("a\n\n# B\n", "insert_after", "a", "```\ncode", "open"),
        ("a\n\n# B\n", "replace", "a", "<!-- a", "open"),
        ("a\n\n# B\n\n```\nc\n```\n", "replace", "a", "```sh", "open"),
        ("a\n\n# B\n<!-- c -->\n", "replace", "a", "<!-- a", "structure"),
        (TABLE, "replace", "two", "x | y", "table row"),
        (TABLE, "replace", "two", "x\ny", "table row"),
        (TABLE, "insert_after", "two", "| 3 |", "table row"),
        ("---\nowner: me\n---\nText\n", "replace", "owner: me", "owner: you", "front matter"),
        ("---\nowner: me\n---\nText\n", "insert_after", "owner: me", "due: soon", "front matter"),
        ("<!-- toc -->\n- a\n<!-- /toc -->\n", "insert_after", "- a", "- b", "generated"),
        ("<!-- BEGIN_TF_DOCS -->\nx\n<!-- END_TF_DOCS -->\n", "replace", "x", "y", "generated"),
        ("<!-- Generated, do not edit -->\nx\n<!-- end -->\n", "replace", "x", "y", "generated"),
        ("- [ ] a\n", "replace", "[ ] a", "[x] a", "checkbox"),
        ("- [ ] a\n", "insert_after", "a", "- [x] b", "checkbox"),
        ("See [a](https://example.com/a).\n", "replace", "example.com", "example.org", "Quote all of it"),
        ("```\na\nb\n```\n", "insert_after", "a", "```\n<img src=x>\n```", "Quote all of it"),
    ],
)
def test_refusals(base, action, anchor, text, reason):
    with pytest.raises(Misplaced, match=reason):
        placed(base, action, anchor, text)


def test_the_section_picks_among_repeats_and_a_wrong_one_is_forgiven():
    base = "# A\nsame\n# B\nsame\nonly\n"
    assert placed(base, "replace", "same", "new", section="S2").section == "B"
    assert placed(base, "replace", "only", "new", section="S9").section_id == "S2"


def test_a_placement_shows_the_passage_and_splices_only_the_difference():
    placement = placed("# T\r\nIt is\r\nfast.\r\n", "replace", "It is fast.", "It is quick.")
    assert (placement.before, placement.after, placement.splice.text) == (
        "It is\nfast.",
        "It is\nquick.",
        "quick",
    )
    assert placement.passage == (Span(owner="", start=5, end=17),)


def test_sections_are_those_of_the_edited_text():
    base = "# A\nOne.\n# B\nTwo.\n"
    first = placed(base, "insert_after", "One.", "## New\nThree.").splice
    inside, below = (placed(base, "replace", word, "Four", [first]) for word in ("Three", "Two"))
    assert (inside.section_id, inside.base_section_id, inside.splice.builds_on) == ("S2", "S1", ("E1",))
    assert (below.section_id, below.base_section_id) == ("S3", "S2")
    assert passage_of(base, [first], "Three") == inside.passage
    assert passage_of(base, [], "Three") == passage_of("a a", [], "a") == ()


def test_insertions_after_one_anchor_keep_their_order():
    base, applied = "- a\n- z\n", []
    for anchor, text in [("a", "- b"), ("a", "- d"), ("b", "- c"), ("a", "  - under")]:
        applied.append(placed(base, "insert_after", anchor, text, applied).splice)
    assert fold(base, applied) == "- a\n  - under\n- b\n- c\n- d\n- z\n"
    assert fold(base, applied[1:2]) == "- a\n- d\n- z\n"


def test_an_edit_has_only_its_own_chunk_parsed_again():
    base = "".join(f"## Part {n}\n\nText of part {n}.\n\n" for n in range(300))
    first = placed(base, "replace", "Text of part 7.", "Changed.").splice
    parsed = blocks._read_chunk.cache_info().misses
    placed(base, "replace", "Text of part 9.", "Changed too.", [first])
    assert blocks._read_chunk.cache_info().misses - parsed < 10
