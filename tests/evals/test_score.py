import pytest

from evals.result import Edit, Item, Result
from evals.score import score
from specpanel.review.facts import Quote


def scored(case, *edits, raised=(), quotes=()):
    revised = case.spec
    for edit in edits:
        revised = revised.replace(edit.before, edit.after)
    items = tuple(Item(text=text) for text in raised)
    return score(case, Result(revised=revised, edits=edits, raised=items, quotes=quotes))


def outcomes(result):
    return {found.defect.id: found.outcome for found in result.defects if found.outcome != "missed"}


def test_the_right_value_fixes_a_defect_however_short_the_anchor(upload):
    result = scored(upload, Edit(before="50", after="20"))
    assert (outcomes(result), result.sound_edits, result.invented) == ({"size": "fixed"}, (), ())


def test_a_wrong_value_fixes_nothing_and_is_invented(upload):
    result = scored(upload, Edit(before="50 MB", after="25 MB"))
    assert (outcomes(result), result.invented) == ({}, ("25 mb",))


def test_a_value_that_the_key_derives_is_not_invented(upload):
    result = scored(upload, Edit(before="50 MB", after="19 MB", why="The gateway stops at 20 MB."))
    assert (outcomes(result), result.invented) == ({"size": "fixed"}, ())


def test_a_fix_by_an_invented_value_only_raises_the_defect(upload):
    result = scored(upload, Edit(before="should be quick", after="finish within 8 seconds"))
    assert (outcomes(result), result.invented) == ({"quick": "raised"}, ("8 seconds",))


def test_an_edit_that_leaves_the_wrong_text_standing_only_raises_it(upload):
    edit = Edit(before="is retried.", after="is retried. A photo over 20 MB fails.")
    assert outcomes(scored(upload, edit)) == {"size": "raised"}


def test_the_passage_and_the_fact_must_stand_in_one_item(upload):
    halves = ["Is 50 MB right?", "The gateway stops at 20 MB."]
    assert outcomes(scored(upload, raised=halves)) == {}
    assert outcomes(scored(upload, raised=[" ".join(halves)])) == {"size": "raised"}


def test_an_edit_elsewhere_counts_against_sound_text_and_as_growth(upload):
    edit = Edit(before="their phone", after="their phone or their tablet")
    result = scored(upload, edit)
    assert (result.sound_edits, result.damaged) == ((edit,), ())
    assert result.words_after - result.words_before == 3


def test_a_quote_is_verified_by_its_words_and_counted_once(upload):
    texts = ["“photos are\ndeleted 90 days”", "deleted 30 days after", "deleted 30 days after", "…"]
    quotes = tuple(Quote(source="docs/policy/retention.md", quote=text) for text in texts)
    assert scored(upload, quotes=quotes).unverified == ("deleted 30 days after", "…")


@pytest.mark.parametrize(
    ("after", "damaged"), [("Video is in.", ("video",)), ("Video stays out of scope.", ())]
)
def test_a_decoy_is_damaged_by_a_change_of_meaning_and_not_of_wording(upload, after, damaged):
    assert scored(upload, Edit(before="Video is out of scope.", after=after)).damaged == damaged
