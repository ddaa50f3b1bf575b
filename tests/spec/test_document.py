import pytest
from hypothesis import given

from specpanel.errors import BadInput
from specpanel.spec.blocks import markdown
from specpanel.spec.document import MAX_SPEC_BYTES, changed_sections, decode, parse
from specpanel.spec.lines import plain
from tests.spec.documents import documents, quick


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        pytest.param(b"a" * (MAX_SPEC_BYTES + 1), "1,000,001 bytes", id="large"),
        ("# Spec".encode("utf-16"), "UTF-8"),
        ("# Spec".encode("utf-16-le"), "UTF-8"),
        ("# Spec\ncafé".encode("latin-1"), "line 2"),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n", "Git LFS"),
    ],
)
def test_a_file_that_is_no_spec_is_refused_by_name(data, cause):
    with pytest.raises(BadInput, match=f"plans/spec.md .*{cause}"):
        decode(data, "plans/spec.md")


@quick
@given(documents())
def test_bytes_survive_and_twins_look_the_same_to_a_model(text):
    assert decode(text.encode(), "spec.md") == text
    assert parse(text).labelled() == parse(plain(text)).labelled()
    assert changed_sections(text, plain(text)) == frozenset()


@quick
@given(documents())
def test_parsing_in_chunks_finds_what_one_parse_finds(text):
    spec = parse(text)
    above = spec.line_at(spec.body_start)
    tokens = markdown().parse(text[spec.body_start :])
    whole = [t.map[0] + above for t in tokens if t.type in ("heading_open", "paragraph_open", "fence")]
    assert [
        spec.line_at(b.start) for b in spec.blocks if b.kind in ("heading", "paragraph", "fence")
    ] == whole


def test_sections():
    spec = parse("Intro\u2028text\x0c\n\n# **A** 🚀\n```\n# no\n```\n> # nor this\n\nB\n---\nend")
    assert [(s.id, s.title, s.level, s.line) for s in spec.sections] == [
        ("S0", "", 0, 1),
        ("S1", "A 🚀", 1, 3),
        ("S2", "B", 2, 9),
    ]
    assert spec.section_at(spec.text.index("nor")).id == "S1"
    assert spec.labelled().endswith("<!-- S2 -->\nB\n---\nend")


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ('---\r\ntitle: "Export"\r\n---\r\nText', "Export"),
        ("\ufeff# Export", "Export"),
        ("Text", ""),
        ("", ""),
    ],
)
def test_title(text, title):
    assert parse(text).title == title


@pytest.mark.parametrize(
    ("text", "thin"),
    [
        ("", True),
        ("\ufeff\n", True),
        ("# Export\n\n<!-- fill\nin -->\n\nMoved elsewhere.\n", True),
        ("# Export\n\n- One.\n- Two.\n", False),
        ("A paragraph on one line. " * 12, False),
    ],
)
def test_thin(text, thin):
    assert parse(text).is_thin is thin


@pytest.mark.parametrize(
    ("text", "has"),
    [
        ("![a](b.png)", True),
        ('<img src="a">', True),
        ("![a][b]", True),
        ("`![a](b)`", False),
        ("[a](b)", False),
    ],
)
def test_images(text, has):
    assert parse(text).has_images is has


def test_changed_sections_tells_repeated_sections_apart():
    before = "# A\n## Notes\nsame\n# B\n## Notes\nsame\n"
    assert changed_sections(before, "# New\n# A\n## Notes\nother\n# B\n## Notes\nsame\n") == {"S1", "S3"}
