import re
import subprocess
import sys

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from specpanel.render.escape import (
    annotation,
    cell,
    code,
    fence,
    inline,
    link,
    log_line,
    redact,
    terminal_text,
)
from tests.render.parsed import HOSTILE, LIVE, Page

PARTS = [
    *"`*_~[]()<>!#@&|\\/:;=+-.$ \n\r\t\x1b\u2028",
    *["```", "1", "1.", "a", "é", "GH-", "www.", "http://", "x.com", "&commat;", "<!-- specpanel", "    "],
]
texts = st.lists(st.sampled_from(PARTS), max_size=24).map("".join) | st.text(max_size=40) | st.just(HOSTILE)
seeded = settings(derandomize=True, max_examples=250, deadline=None, database=None)


def letters(text):
    """Without what escaping may move: white space, and the backticks of code spans."""
    return re.sub(r"[\s`]", "", text)


@seeded
@given(texts)
def test_any_text_stays_one_paragraph_with_the_same_words(text):
    markdown = inline(text)
    page = Page(markdown)
    assert set(page.tags) <= {"p", "/p", "code", "/code"}
    assert page.tags.count("p") <= 1
    assert letters(page.text) == letters(terminal_text(text))
    assert not LIVE.search(page.prose)
    assert not markdown.startswith("/")
    assert "<!-- specpanel" not in markdown


@seeded
@given(texts, texts)
def test_any_text_stays_in_its_cell_and_its_list_item(one, other):
    table = Page(f"| a | b |\n|---|---|\n| {cell(one)} | {cell(code(other))} |\n")
    assert table.skeleton == Page("| a | b |\n|---|---|\n| c | d |\n").skeleton
    assert letters(table.text) == "ab" + letters(terminal_text(one)) + letters(terminal_text(other))
    assert not LIVE.search(table.prose)
    assert Page(f"- {inline(one)} {inline(other)} z\n- z").skeleton == Page("- z\n- z").skeleton


@seeded
@given(texts)
@example("<! --")
def test_a_fence_holds_any_text_verbatim(text):
    block = fence(text + "é")
    page = Page(f"{block}\n\nafter")
    assert page.tags == ["pre", "code", "/code", "/pre", "p", "/p"]
    shown, wanted = page.text, terminal_text(text + "é") + "\n\nafter\n"
    assert shown.replace("<! --", "<!--") == wanted.replace("<! --", "<!--")
    assert "\n/" not in block
    assert "<!-- specpanel" not in block


@pytest.mark.parametrize(
    "prose",
    [
        "Exports under 10,000 rows (95% of accounts) finish in < 30 s; R&D agrees!",
        "Call `export_rows(account_id)` with max_rows set, e.g. at $5 a day.",
        "导出必须在 30 秒内完成。",
    ],
)
def test_ordinary_prose_is_left_as_it_is(prose):
    assert inline(prose) == prose


@pytest.mark.parametrize(
    ("text", "markdown"),
    [
        ("Ask @ann (see o/r#1).", "Ask `@ann` (see `o/r#1`)."),
        ("/approve now", "`/approve` now"),
        ("1. First", "1\\. First"),
        ("Fixed in 4f2a91c, $x^2$", "Fixed in `4f2a91c`, `$x^2$`"),
    ],
)
def test_what_github_would_act_on_is_disarmed_readably(text, markdown):
    assert inline(text) == markdown


def test_a_url_cannot_end_its_link():
    assert Page(link("a]", "https://hub.example/a b)c")).links == ["https://hub.example/a%20b%29c"]


@seeded
@given(st.lists(st.sampled_from([*":#[ \n\r\x00\x85a", "::", "##[", "\x1b[0m"])).map("".join))
def test_a_log_line_is_no_runner_command(text):
    line = log_line(text)
    assert line.isprintable()
    assert not line.lstrip().startswith("::")
    assert "##[" not in line


def test_an_annotation_is_one_command():
    assert annotation("error", "50%\r\n::stop", "a,b:c.md", 3) == (
        "::error file=a%2Cb%3Ac.md,line=3::50%25%0A::stop"
    )
    assert annotation("notice", "Done") == "::notice::Done"


def test_terminal_text_keeps_only_layout():
    assert terminal_text("a\x1b[2J\x1b]0;title\x07\tb\r\nc\x08\u202e") == "a\tb\nc"


@pytest.mark.parametrize("shown", [str, inline])
@pytest.mark.parametrize(
    "secret",
    [
        "ghp_" + "Z" * 36,
        "ghs_123_" + "Z" * 200 + "." + "Z_-" * 90 + "Z",
        "github_pat_" + "Z" * 82,
        "sk-ant-api03-Z_-" + "Z" * 90,
        "-----BEGIN RSA PRIVATE KEY-----\nZZ+/Z\nZZ==\n-----END RSA PRIVATE KEY-----",
        "own*_ZZ",
    ],
)
def test_secrets_are_redacted_before_or_after_rendering(secret, shown):
    assert redact(shown(f"Use {secret}. Next"), ["", "own*_ZZ\n"]) == "Use [redacted]. Next"


def test_a_private_key_that_was_cut_short_is_redacted():
    assert redact("key: -----BEGIN PRIVATE KEY-----\nZZZZ\nZZ", []) == "key: [redacted]"


def test_jinja_is_not_loaded_until_a_template_is_needed():
    modules = ", ".join(f"specpanel.render.{name}" for name in ("escape", "memory", "comments", "records"))
    script = f"import sys, {modules}; sys.exit('jinja2' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
