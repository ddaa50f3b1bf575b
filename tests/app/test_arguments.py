import pytest

from specpanel.app.arguments import budget_of, ids_of, named_specs, wishes_of
from specpanel.errors import BadInput
from specpanel.review.proposal import Wishes

LENSES = ("security", "seo", "data", "cto", "artist", "product")
PATHS = ("plans/a/spec.md", "plans/a b/spec.md", "plans/café/spec.md")


@pytest.mark.parametrize(
    ("typed", "named", "rest"),
    [
        ("a b fix", [PATHS[1]], "fix"),
        ("`plans/a/spec.md`, café: fix", [PATHS[0], PATHS[2]], "fix"),
        ("./plans/a/spec.md", [PATHS[0]], ""),
        ("about a", [], "about a"),
    ],
)
def test_specs_are_named_by_path_or_milestone(typed, named, rest):
    assert named_specs(typed, PATHS) == (named, rest)


def test_wishes():
    typed = '+Security, –seo scope:branch doc:"./docs/my notes.md" route:delegates mind the long-term cost'
    assert wishes_of(typed, LENSES) == Wishes(
        add=("security",),
        remove=("seo",),
        scope="branch",
        route="delegates",
        docs=("docs/my notes.md",),
        feedback=("mind the long-term cost",),
    )


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("+securty", "Did you mean `security`?"),
        ("scope:all-of-it", "Choose from global, branch"),
        (" ".join(f"+{lens}" for lens in LENSES), "this adds 6"),
        ("-seo -data", "leaves fewer"),
    ],
)
def test_a_wrong_wish_names_the_fix(typed, said):
    with pytest.raises(BadInput) as refusal:
        wishes_of(typed, LENSES)
    assert said in str(refusal.value)


def test_budgets_and_ids():
    assert budget_of("upload Budget = $7.50") == (7.5, "upload")
    assert ids_of("e7, `E8` and E7.", "E") == ["E7", "E8"]


@pytest.mark.parametrize("amount", ["N", "0", "-1", "nan", "1e9", "7,50", ""])
def test_what_is_no_amount_is_refused(amount):
    with pytest.raises(BadInput, match=r"budget=7\.50"):
        budget_of(f"budget={amount}")
