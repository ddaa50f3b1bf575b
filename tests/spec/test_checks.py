import pytest

from specpanel.spec.checks import check

FILES = {"docs/a b.md": b"# Rate limits\n", "plans/x/spec.md": b"", "src/a.py": b""}


def found(text):
    def exists(path):
        assert not path.startswith(("/", ".."))
        return any(name == path or name.startswith(path + "/") for name in FILES)

    return [(problem.rule, problem.line) for problem in check(text, "plans/x/spec.md", FILES.get, exists)]


@pytest.mark.parametrize(
    ("text", "rule", "line"),
    [
        ("Intro\nand [a](gone.md)", "dead-link", 2),
        ("![a](gone.png)", "dead-link", 1),
        ("See [a].\n\n[a]: gone.md", "dead-link", 3),
        ("| a |\n|---|\n| [a](gone.md) |", "dead-link", 3),
        ("# A\n[b](#b)", "dead-anchor", 2),
        ("[a](/docs/a%20b.md#limits)", "dead-anchor", 1),
        ("Text\nThe limit is TBD.", "placeholder", 2),
        ("- Keep for [NEEDS CLARIFICATION: how long?]", "placeholder", 1),
        ("TODO: write", "placeholder", 1),
        ("- **FR-001**: It MUST log.\n- **FR-001**: It MUST sign.", "duplicate-id", 2),
        ("Text\n\n```\ncode\n\n# Lost", "unclosed-fence", 3),
        ("Text\n## Risks\n<!-- fill in -->\n## Plan\nText", "empty-section", 2),
        ("- **FR-001**: Exports MUST be fast.", "vague-requirement", 1),
        ("It should\nhandle large accounts.", "vague-requirement", 2),
    ],
)
def test_findings(text, rule, line):
    assert found(text) == found("\ufeff" + text.replace("\n", "\r\n")) == [(rule, line)]


@pytest.mark.parametrize(
    "text",
    [
        "[a](../../src/) [b](/src/a.py#L3) [c](<../../docs/a b.md#rate-limits>) [d](https://a.test/x)",
        "[issues](../../../../issues/1) [top](#) `[a](gone.md)`\n\n[unused]: gone.md",
        "# 🚀 `Go` & Run\nx\n# Ü\nx\n# Ü\n<a name='n'></a>[a](#-go--run) [b](#ü-1) [c](#n)",
        "A TODO list app writes `TODO:` and the TBD placeholder.\n<!-- TODO: x -->\n```\nTBD\n```",
        "# A\n- **FR-1**: It MUST log.\n# Trace\n- **FR-1**: covered by a test",
        "# Title\n## Byline\n## A\n### B\nText\n## Q & A\n## Why?\nText\n## More (Optional)",
        "Use [NEEDS CLARIFICATION: specific question] for any assumption.",
        "It MUST be fast: under 2 s.\n\nIt must support huge pages and fail fast.",
        "",
    ],
)
def test_no_false_alarms(text):
    assert found(text) == []
