from hypothesis import given, settings

from benchmarks.edits import is_recognised, valid_subset
from specpanel.spec.draft import Draft
from specpanel.spec.splices import Span, conflict, fold, overlaps, present, removes_from
from tests.spec.documents import quick, randoms

BASE = "one two three\n"


def cut(applied, key, old, new):
    draft = Draft(BASE, applied)
    start = draft.text.index(old)
    return draft.splice(key, start, start + len(old), new)


@settings(quick, max_examples=400)
@given(randoms)
def test_any_cut_of_any_valid_subset_lands_exactly_and_is_recognised(rng):
    fresh = map(chr, range(0x4E00, 0x9FFF))
    base = "".join(next(fresh) for _ in range(10))
    splices = []
    for number in range(10):
        applied = valid_subset(splices, rng) if rng.random() < 0.5 else valid_subset(splices, rng, share=1)
        draft = Draft(base, applied)
        start = rng.randint(0, len(draft.text))
        end = min(start + rng.choice([0, 0, 1, 2, 5]), len(draft.text))
        new = "".join(next(fresh) for _ in range(rng.randint(start == end, 3)))
        splice = draft.splice(f"E{number}", start, end, new, joins_next=rng.random() < 0.5)
        assert fold(base, [*applied, splice]) == draft.text[:start] + new + draft.text[end:]
        assert not any(conflict(splice, other) for other in applied)
        splices.append(splice)
    subset = valid_subset(splices, rng)
    head = fold(base, subset)
    assert len(set(head)) == len(head)
    assert set(subset[-1].text if subset else "") <= set(head)
    assert is_recognised(base, splices, head)
    assert present(base, splices, head + "?") is None


def test_adjacent_edits_are_independent():
    first = cut([], "A", "two", "2")
    second = cut([first], "B", " three", "")
    assert second.builds_on == ()
    assert fold(BASE, [second]) == "one two\n"


def test_cutting_inserted_text_or_straddling_a_deletion_builds_on_it():
    word, gone = cut([], "A", "two", "twenty"), cut([], "D", "two ", "")
    inside, across = cut([word], "B", "went", "x"), cut([gone], "C", "one three", "all")
    assert (inside.builds_on, removes_from(inside)) == (("A",), {"A"})
    assert (across.builds_on, removes_from(across)) == (("D",), {""})
    assert not conflict(gone, across)
    assert conflict(word, gone)
    assert conflict(word, across)


def test_insertions_at_one_point_keep_their_order_and_do_not_conflict():
    first, second = (Draft(BASE, []).splice(key, 3, 3, key) for key in "AB")
    assert fold(BASE, [first, second]) == "oneAB two three\n"
    assert not conflict(first, second)
    assert overlaps(first.spans, second.spans)
    assert not overlaps(first.spans, [Span(owner="", start=0, end=3)])


def test_present_allows_for_line_ends():
    splice = cut([], "A", "two", "2\r\n2")
    for head in ("one 2\n2 three\n", "\ufeffone 2\r\n2 three\r\n", "one 2\n2 three"):
        assert present(BASE, [splice], head) == {"A"}


def test_present_copes_with_many_edits_that_look_alike():
    base = "x\n" * 60
    splices = [Draft(base, []).splice(f"E{line}", 2 * line, 2 * line + 2, "") for line in range(60)]
    assert len(present(base, splices, "x\n" * 25)) == 35
    assert present(base, splices, "x\n" * 25 + "y\n") is None
