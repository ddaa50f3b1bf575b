import pytest

from specpanel.spec.anchors import Change, place
from specpanel.spec.checks import check
from specpanel.spec.numbering import renumbered
from specpanel.spec.splices import fold

SPEC = "- **FR-001**: One.\n- **FR-002**: Two.\n"


@pytest.mark.parametrize(
    ("text", "others", "expected"),
    [
        ("- **FR-003**: New.", ["- **FR-003**: Other."], "- **FR-004**: New."),
        ("- FR-003: New, unlike FR-001.", ["- FR-003: A.", "- FR-004: B."], "- FR-005: New, unlike FR-001."),
        ("- FR-003: A.\n- FR-004: See FR-003.", ["- FR-003: B."], "- FR-005: A.\n- FR-004: See FR-005."),
        ("- FR-003: New.", ["- SC-003: Other."], "- FR-003: New."),
        ("- FR-002: Reworded.", ["- FR-002: Reworded too."], "- FR-002: Reworded."),
        ("As FR-003 says.", ["- FR-003: Other."], "As FR-003 says."),
        ("- FR-3: A, as NFR-3.\n- FR-3.1: B.", ["- FR-3: C."], "- FR-4: A, as NFR-3.\n- FR-4.1: B."),
        ("- FR-1.2: A, as FR-1.20.", ["- FR-1.2: B.\n- FR-2.7: C."], "- FR-1.3: A, as FR-1.20."),
        ("- FR-003: A.", ["- FR-003: B.\n- FR-004.1: C."], "- FR-005: A."),
        ("3. _FR-003_: A.", ["| FR-003 | B |"], "3. _FR-004_: A."),
        ("### FR-003 Logs", ["- [ ] FR-003: B."], "### FR-004 Logs"),
    ],
)
def test_a_new_id_that_another_edit_took_moves_to_the_next_free_one(text, others, expected):
    assert renumbered(text, SPEC, others) == expected


def treatment(label):
    """Whether a second one is reported, what it is renumbered to, and whether it gets an item of its own."""
    first, second = f"- {label} It MUST log.\n", f"{label} It MUST sign."
    problems = check(f"{first}- {second}", "spec.md", lambda _: None, lambda _: True)
    placed = place(first, (), Change(section="S1", action="insert_after", anchor="log.", text=second), "k")
    return (
        [problem.rule for problem in problems] == ["duplicate-id"],
        renumbered(second, "", [first]).removesuffix(" It MUST sign."),
        fold(first, [placed.splice]) == f"{first}- {second}\n",
    )


@pytest.mark.parametrize("label", ["{}:", "{}：", "{}.", "**{}**:", "**{}**", "_{}_:"])
@pytest.mark.parametrize(
    ("name", "free"),
    [
        ("FR-009", "FR-010"),
        ("FR-1.2", "FR-1.3"),
        ("FR-003a", "FR-003b"),
        ("FR-A1", "FR-A2"),
        ("US1", "US2"),
        ("REQ-AUTH-01", "REQ-AUTH-02"),
    ],
)
def test_checking_renumbering_and_inserting_know_the_same_ids(label, name, free):
    assert treatment(label.format(name)) == (True, label.format(free), True)


@pytest.mark.parametrize("label", ["S3:", "UTF-8:", "ADR-7:", "TLS-1.2:", "GPT-4o:", "USB-3:", "PROJ-142:"])
def test_a_name_with_a_digit_is_no_requirement_id(label):
    assert treatment(label)[:2] == (False, label)


@pytest.mark.parametrize(
    ("text", "spec", "quoted", "expected"),
    [
        ("- G3: New.", "- G2: Old.", "", "- G4: New."),
        ("- **SEC-2** New.", "- **SEC-1** Old.", "", "- **SEC-3** New."),
        ("- S3 buckets are private.", "- S2: A scenario.", "", "- S3 buckets are private."),
        ("- TLS-1.2 is logged.", "- TLS-1.1 is refused, unlike TLS-1.2.", "", "- TLS-1.2 is logged."),
        ("- GPT-4: drafts.", "- GPT-3: sorts.", 'model = "GPT-4"', "- GPT-4: drafts."),
    ],
)
def test_another_id_moves_only_in_a_series_and_if_nothing_known_has_its_name(text, spec, quoted, expected):
    assert renumbered(text, spec, [f"{text} Another edit."], quoted) == expected
