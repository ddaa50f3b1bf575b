import pytest

from specpanel.spec.numbering import renumbered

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
    ],
)
def test_a_new_id_that_another_edit_took_moves_to_the_next_free_one(text, others, expected):
    assert renumbered(text, SPEC, others) == expected
