import pytest

from evals.values import invented, supplied

KNOWN = supplied(
    [
        "Requests end after 30 s, and carry at most 1,000 rows. We retry three times, and poll every hour.",
        "TIMEOUT_MINUTES = 120",
        "7. The job starts at 06:30 and keeps 5% spare.",
    ]
)


@pytest.mark.parametrize(
    "text",
    [
        "a 30-second limit",
        "at most **1000** rows",
        "3 tries",
        "within 2 hours",
        "every 60 minutes",
        "at 6:30",
        "5 percent",
        "12. See requirements 4 and 9, FR-17 and R8.",
        "as in docs/adr/0042-limits.md",
    ],
)
def test_supplied_values_and_numbering_pass(text):
    assert invented(text, KNOWN) == []


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("kept for 30 days", "30 days"),
        ("at most 2,000 rows", "2,000"),
        ("at most 10k rows", "10k"),
        ("after six tries", "six"),
        ("7 tries", "7"),
        ("at 07:30", "07:30"),
        ("99.5% of runs", "99.5%"),
        ("nach zehn Arbeitstagen", "zehn arbeitstagen"),
    ],
)
def test_any_other_value_is_invented(text, value):
    assert invented(text, KNOWN) == [value]
