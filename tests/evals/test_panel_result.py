from evals.panel_result import result_of
from evals.score import score
from tests.rig.panel import REVISED
from tests.rig.reviews import central_review, delegate_review, disputed_review


def credit(case, review):
    found = score(case, result_of(review)).defects
    return {each.defect.id: (each.outcome, set(each.seats), set(each.fixers)) for each in found}


def test_only_what_the_author_can_act_on_is_raised():
    result = result_of(central_review())
    said = "\n".join(item.text for item in result.raised)
    assert (result.revised, len(result.edits)) == (REVISED, 3)
    for shown in ("How quick", "thumbnail of each", "stops at 20 MB", "start again", "Allow captions"):
        assert shown in said
    for unshown in ("has no figure", "Large photos fail", "Video"):
        assert unshown not in said


def test_defects_are_credited_to_the_seats_that_found_them(upload):
    assert credit(upload, central_review()) == {
        "size": ("fixed", {"scout", "editor"}, {"editor"}),
        "quick": ("raised", {"editor", "lenses"}, set()),
        "retention": ("fixed", {"editor"}, {"editor"}),
    }
    assert credit(upload, delegate_review())["retention"] == ("fixed", {"delegates"}, {"delegates"})


def test_a_dispute_raises_its_defect(upload):
    assert credit(upload, disputed_review())["retention"] == ("raised", {"delegates"}, set())
