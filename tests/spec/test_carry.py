import pytest
from hypothesis import given

from benchmarks.edits import WORDS
from specpanel.spec.carry import carry
from specpanel.spec.lines import plain
from tests.spec.documents import documents, quick, randoms


@pytest.mark.parametrize(
    ("ancestor", "ours", "theirs", "merged"),
    [
        ("a\nb\nc\n", "A\nb\nc\n", "a\nb\nC\n", "A\nb\nC\n"),
        ("a b c\n", "A b c\n", "a b C\n", "A b C\n"),
        ("a b c\n", "A b C\n", "A b c\n", "A b C\n"),
        ("a b c\n", "a B c\n", "a X c\n", None),
        ("a\nb c\nd\n", "a\nb C\nd\n", "a\nd\n", None),
        ("a\nz\n", "a\nb\nz\n", "a\nc\nz\n", None),
        ("a\nz\n", "a\nb\nz\n", "a\nb\nz\nend\n", "a\nb\nz\nend\n"),
        ("a\nz\n", "a\nb\nz\n", "a\nZ\n", "a\nb\nZ\n"),
        ("- a\n- z\n", "- a\n- b\n- z\n", "- a\n- Z\n", "- a\n- b\n- Z\n"),
        ("a b c d\n", "a b C d\n", "a b\nc d\n", "a b\nC d\n"),
        ("a\nb\n", "a\nnew\nb\n", "\ufeffa\r\nb\r\n", "\ufeffa\r\nnew\r\nb\r\n"),
        ("a\nb", "a\nb\nc", "A\nb\n", "A\nb\nc\n"),
        ("a\nb\n", "a\nb\nc\n", "A\r\nb", "A\r\nb\r\nc"),
        ("导出很快。审计。\n", "导出不慢。审计。\n", "导出很快。记录。\n", "导出不慢。记录。\n"),
    ],
)
def test_carry(ancestor, ours, theirs, merged):
    assert carry(ancestor, ours, theirs) == merged


@quick
@given(documents(), randoms)
def test_edits_to_different_words_merge_whatever_the_line_ends(text, rng):
    sides = {word.start(): rng.choice("ot----") for word in list(WORDS.finditer(text))[::4]}

    def edited(by):
        return WORDS.sub(
            lambda word: (
                f"{word.start()}" if sides.get(word.start(), "-") in by and word[0].isascii() else word[0]
            ),
            text,
        )

    assert carry(text, edited("o"), edited("t")) == edited("ot")
    assert carry(text, edited("o"), plain(edited("t"))) == plain(edited("ot"))
    assert carry(text, edited("ot"), edited("t")) == edited("ot")
