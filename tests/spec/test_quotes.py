import subprocess
import sys

import pytest

from specpanel.spec.quotes import find_quote


@pytest.mark.parametrize(
    ("text", "quote", "found"),
    [
        ("a limit\r\n  of 30\u00a0s.", "limit of 30 s", ["limit\r\n  of 30\u00a0s"]),
        ("the user’s “own” — all…", 'user\'s "own" -- all...', ["user’s “own” — all…"]),
        ("un cafe\u0301 noir", "café", ["cafe\u0301"]),
        ("un café noir", "cafe", []),
        ("系统必须\n导出记录，并审计", "必须导出记录,并", ["必须\n导出记录，并"]),
        ("> every export\n> is audited", "export is audited", ["export\n> is audited"]),
        ("  // times out\n  // at once", "// times out at once", ["// times out\n  // at once"]),
        ("> - one\n>   two", "> - one two", ["> - one\n>   two"]),
        ("<!-- c -->\n\n> one\n> two", "> one two", ["> one\n> two"]),
        ("## Scope\nScope is small", "## Scope", ["## Scope"]),
        ("log it, log it", "log it", ["log it", "log it"]),
        ("300 or 130 or 30.5 or 1,30 or 3 0", "30", []),
        ("15 s, 0.5 s or 5 shards", "5 s", []),
        ("after 30s or 30.", "30", ["30", "30"]),
        ("it is unlimited", "limited", []),
        ("a ... b", "...", []),
        ("a b", " ", []),
    ],
)
def test_find_quote(text, quote, found):
    assert [text[start:end] for start, end in find_quote(text, quote)] == found


def test_importing_does_not_load_the_parser():
    modules = ", ".join(
        f"specpanel.spec.{name}" for name in ("quotes", "splices", "carry", "anchors", "checks")
    )
    code = f"import sys, {modules}; sys.exit('markdown_it' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
