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


SPELLINGS = [
    ["30 ms", "30 milliseconds", "30毫秒"],
    ["30 s", "30s", "30 sec.", "thirty seconds", "a 30-second wait", "30 Sekunden", "三十秒", "30-60 s"],
    ["30 min", "30 Minuten", "30分钟", "30分間", "30 to 45 minutes"],
    ["30h", "30 hours", "30 Std.", "30 个小时", "30時間"],
    ["30 days", "30d", "30-day", "30\u2011day", "30 Tage", "30-tägige", "30 Werktagen", "30 天", "30日間"],
    ["30 weeks", "30 Wochen", "30周"],
    ["30 months", "30 Monate", "30个月", "30か月"],
    ["**30** years", "`30` years", "30 _years_", "30\u00a0Years", "30\r\n> years", "30 calendar years"],
    ["30 MB", "30MiB", "30 megabytes"],
    ["30 GB", "30gb"],
    ["30%", "30 ％", "30 per cent", "30 Prozent"],
    ["$30", "30 USD", "30 dollars"],
    ["€ 30", "30 €", "30 Euro"],
]


@pytest.mark.parametrize("spellings", SPELLINGS, ids=lambda spellings: spellings[0])
def test_a_number_is_supplied_in_its_own_unit_and_no_other(spellings):
    others = ", ".join(other for unit in SPELLINGS if unit is not spellings for other in unit)
    for after in spellings:
        assert new_numbers(after, [f"{others}, 45, 60"]), after
        assert [known for known in spellings if new_numbers(after, [known, "45, 60"])] == [], after


@pytest.mark.parametrize(
    "known",
    [
        "RETENTION_DAYS = 30",
        "| Days |\n|---|\n| 30 | s |",
        "days: 30\nhours: 2",
        "days = 30\r\n  seconds = 0",
        "keep days=30 hours=2",
        "Days: 30\n\nHours are not counted.",
        "- days: 30\n- second try: none",
        "30 jours",
        "30 sessions",
        "30 s, or else 30",
    ],
)
def test_a_number_with_no_unit_supplies_any(known):
    assert new_numbers("Keep it for 30 days.", [known]) == []


def test_each_unit_of_a_number_is_judged_by_itself():
    assert new_numbers("30 days, 30 s and 30 rows", ["30 s"]) == ["30 days"]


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
