import pytest

from specpanel.spec.additions import new_markup, new_numbers


@pytest.mark.parametrize(
    "known",
    ["10k", "10,000", "10000", "10.000", "10_000", "10\u00a0000", "１００００", "ten thousand", "1万"],
)
def test_spellings_of_one_value(known):
    assert new_numbers("10K or 10,000 rows", [f"up to {known} rows"]) == []
    assert new_numbers("10 rows", [f"up to {known} rows"]) == ["10"]


@pytest.mark.parametrize(
    ("after", "known", "new"),
    [
        ("Within 30 s and 100MB.", "a 30s timeout", ["100"]),
        ("Within 30 s.", "300 s, 1.30 s", ["30"]),
        ("7. **FR-012**: UTF-8, SHA-256, p95, S3, v1.2 (REQ-3), RFC 4180", "", []),
        ("### 2.1 Limits\nSee section 4.", "", []),
        ("As in requirement 5, and in requirements 2, 3 and 7, for 9 days.", "", ["9"]),
        ("Wait thirty seconds for one reply.", "", ["thirty"]),
        ("Wait twenty-five or two hundred and five days.", "25, 205", []),
        ("Sixteen or ninety.", "6, 9", ["Sixteen", "ninety"]),
        ("在三十秒内，一次", "", ["三十"]),
        ("在３０秒内", "within thirty seconds", []),
        ("Keep 3 or 12 days.", "3. An item\n- FR-012: p12", ["3", "12"]),
        ("A sub-200ms reply in 5-10 tries, 99.9%.", "5, 99,9 %", ["200", "10"]),
        ("1,234.50 for 2 million", "1234.5 and 2M", []),
        ("Limits:\n- 45 rows", "", ["45"]),
    ],
)
def test_new_numbers(after, known, new):
    assert new_numbers(after, iter([known])) == new


@pytest.mark.parametrize(
    ("after", "known", "new"),
    [
        ("![a](https://a.test/x.png)", "https://a.test/x.png", ["https://a.test/x.png"]),
        ("![a](x.png)", "![b](x.png)", []),
        ("![a][ref]", "", ["![a][ref]"]),
        ("Some <b>bold</b> <!-- note -->", "`<b>`", ["<b>", "<!-- note -->"]),
        ("    <img src=x>", "", ["<img src=x>"]),
        ("a<br>b", "| x<br>y |", []),
        ("`List<T>` and a < b\n\n```html\n<div>\n```", "", []),
        ("[a](//a.test) <https://b.test> www.c.test.", "", ["//a.test", "https://b.test", "www.c.test"]),
        ("[a]: https://a.test/x", "", ["https://a.test/x"]),
        ("[a](javascript:x) me@a.test", "", ["javascript:x", "me@a.test"]),
        ("See https://a.test/x.", "[doc](https://a.test/x)", []),
        ("See https://a.co", "https://a.com", ["https://a.co"]),
        ("[up](#limits) [doc](docs/a.md) [b](docs/b.md)", "see docs/a.md", ["docs/b.md"]),
    ],
)
def test_new_markup(after, known, new):
    assert new_markup(after, iter([known])) == new
