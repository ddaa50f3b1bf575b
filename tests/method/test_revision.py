"""The editor's replies against the admission rules."""

import pytest

from specpanel.method.critique import critique
from specpanel.method.deliberation import deliberate
from specpanel.method.revision import revise
from specpanel.review.arbitration import overruled_guards
from specpanel.review.ledger import Settled
from tests.rig.messages import in_turn
from tests.rig.panel import (
    DELETED,
    DISPUTE,
    HOW_QUICK,
    OWN_FACTS,
    RETENTION,
    SILOED_FILES,
    SIZE_LIMIT,
    SMALLER,
    SPEC,
    THUMBNAILS,
    ScriptedPanel,
    edit,
    editor,
    insert_after,
    replace,
    scout,
)
from tests.rig.reviews import run_review

GATEWAY = edit(SMALLER, "Gateway.", facts=[SIZE_LIMIT])
POLICY = edit(DELETED, "Policy.", facts=[RETENTION])


def revised(*edits, questions=(), before=(), script=(), **options):
    panel = ScriptedPanel({"editor": editor(edits, questions), **dict(script)})
    return run_review(panel, stages=[*before, revise], **options)[0].ledger


def fates(ledger):
    return (
        {made.reason: made.state for made in ledger.edits}
        | {question.topic: "question" for question in ledger.questions}
        | {dropped.what: "settled" if dropped.settled else "dropped" for dropped in ledger.dropped}
    )


def test_lenses_warrant_an_edit_only_when_three_back_it_and_opinion_is_only_offered():
    ledger = revised(
        edit(replace("A failed upload", "Each failed upload"), "Backed.", "clarifies", [], ["[r1]", "R9"]),
        edit(THUMBNAILS, "Opinion.", "adds_scope", [], ["R2"]),
        edit(replace("Video is", "Film is", "S3"), "One lens.", "clarifies", [], ["R3"]),
        edit(replace("be quick", "take 5 seconds"), "Invented.", "clarifies", [], ["R1"]),
        before=[critique],
    )
    assert fates(ledger) == {
        "Backed.": "applied",
        "Opinion.": "offered",
        "One lens.": "dropped",
        "Invented.": "question",
    }
    assert (len(ledger.applied[0].warrant.lenses), ledger.applied[0].answers) == (5, ("R1",))
    assert ledger.text == SPEC.replace("A failed upload", "Each failed upload")


@pytest.mark.parametrize(
    "quote", ["MAX_BODY_MB = 2", "MB", "A photo may be up to 50 MB"], ids=["altered", "a word", "the spec"]
)
def test_a_quote_that_no_source_holds_warrants_nothing(quote):
    files = {"plans/upload/spec.md": SPEC, "src/gateway.py": "# photo upload\nMAX_BODY_MB = 20\n"}
    ledger = revised(GATEWAY | {"facts": [SIZE_LIMIT | {"quote": quote}]}, files=files)
    assert (ledger.text, fates(ledger)) == (SPEC, {"Gateway.": "dropped"})


def test_a_wrong_quote_and_a_wrong_anchor_get_one_retry_that_names_them():
    wrong = edit(
        replace("up to 60 MB", "up to 20 MB"), "Gateway.", facts=[SIZE_LIMIT | {"quote": "MAX = 20"}]
    )
    script = ScriptedPanel({"editor": in_turn(editor([wrong]), editor([GATEWAY]))})
    review, fake = run_review(script, stages=[revise])
    note = fake.requests[-1].blocks[-1].content["text"]
    assert '"MAX = 20"' in note and '"up to 60 MB"' in note
    assert fates(review.ledger) == {"Gateway.": "applied"}


def test_a_number_must_stand_in_the_edits_own_facts():
    ledger = revised(GATEWAY, POLICY | {"facts": [SIZE_LIMIT]})
    assert fates(ledger) == {"Gateway.": "applied", "Policy.": "question"}
    assert "(90)" in ledger.questions[0].why


def test_an_edit_outside_the_changed_sections_is_only_offered():
    intro = edit(replace("their phone", "a phone", "S1"), "Intro.", facts=[RETENTION])
    ledger = revised(GATEWAY, intro, previous=SPEC.replace("50 MB", "10 MB"))
    assert fates(ledger) == {"Gateway.": "applied", "Intro.": "offered"}


def test_only_a_url_that_a_source_holds_may_be_added():
    files = {"docs/upload.md": "# Photo upload\n\nThe limits are at https://example.com/limits today.\n"}
    fact = {"source": "docs/upload.md", "quote": "The limits are at"}
    added = {
        "Known.": "See https://example.com/limits.",
        "New.": "See https://example.com/other.",
        "Image.": "![a](https://example.com/limits)",
        "HTML.": "Really<script>x</script>.",
    }
    edits = [edit(insert_after("be quick.", text), why, facts=[fact]) for why, text in added.items()]
    assert fates(revised(*edits, files=files)) == dict.fromkeys(added, "dropped") | {"Known.": "applied"}


def test_repeated_and_overlapping_edits_are_made_once():
    added = edit(insert_after("be quick.", "A weak signal is normal."), "Signal.", facts=[RETENTION])
    rival = edit(replace("50 MB", "90 MB"), "Rival.", facts=[RETENTION])
    ledger = revised(added, added, GATEWAY, rival)
    assert ledger.text == SPEC.replace("50", "20").replace("quick.", "quick. A weak signal is normal.")
    assert fates(ledger)["Rival."] == "dropped"


def test_what_a_person_settled_is_not_raised_again_and_its_lookalikes_are():
    settled = (
        Settled(
            topic="Keep photos?", outcome="reverted", stands=("kept forever",), declined=("up to 20 MB",)
        ),
        Settled(topic="How quick must an upload be?", outcome="left as it is"),
    )
    other = HOW_QUICK | {"topic": "How quick must a download be?"}
    assert fates(revised(POLICY, GATEWAY, questions=[HOW_QUICK, other], settled=settled)) == {
        "Policy.": "settled",
        "Gateway.": "applied",
        HOW_QUICK["topic"]: "settled",
        other["topic"]: "question",
    }


@pytest.mark.parametrize("seat", ["editor", "delegates"])
def test_an_intended_change_is_not_edited_back_by_any_seat(seat):
    same_line = SIZE_LIMIT | {"quote": "larger bodies get a 413"}
    intended = {"claim": "may be up to 50", "fact": same_line, "text": "Raised.", "kind": "intended_change"}
    unique = [{"delegate": name, "fact": fact} for name, fact in OWN_FACTS.items()]
    script = {"scout-1": scout(conflicts=[intended], unique_facts=unique)}
    if seat == "editor":
        ledger = revised(GATEWAY, POLICY, script=script)
    else:
        ledger = revised(script=script, before=[deliberate], files=SILOED_FILES)
    assert ledger.text == SPEC.replace("kept forever", DELETED["text"])
    assert [question.why for question in ledger.questions] == [
        "The spec may differ from the source here on purpose."
    ]


def test_the_editor_may_not_alter_the_delegates_edits():
    changes = [
        replace("20 MB", "20 GB"),
        replace("deleted 90", "deleted some 90"),
        replace("closes", "opens"),
    ]
    edits = [edit(change, change["text"], facts=[RETENTION]) for change in changes]
    ledger = revised(*edits, before=[deliberate], files=SILOED_FILES)
    assert [made.origin for made in ledger.edits] == ["delegates"] * 2
    assert len(ledger.dropped) == 3


def test_disputed_text_is_not_edited_and_a_question_on_it_keeps_the_owners_say():
    around = HOW_QUICK | {"options": [{"label": "For good", "changes": [replace("forever", "for good")]}]}
    ledger = revised(POLICY, questions=[around], script=DISPUTE, before=[deliberate], files=SILOED_FILES)
    question = ledger.questions[1]
    assert "kept forever" in ledger.text
    assert overruled_guards(question, "a", "author")
    assert not overruled_guards(question, "keep", "author") + overruled_guards(question, "a", "maintainer")


def test_odd_questions_still_reach_the_author():
    broken = {"label": "Broken", "changes": [replace("no such words", "x")]}
    questions = [
        HOW_QUICK | {"options": [broken, HOW_QUICK["options"][0]], "recommended": "a"},
        HOW_QUICK | {"options": [], "recommended": "c"},
        HOW_QUICK | {"options": [{"label": "Same", "changes": []}] * 40},
    ]
    ledger = revised(questions=questions)
    assert [(len(asked.options), asked.recommended) for asked in ledger.questions] == [
        (1, ""),
        (0, ""),
        (26, "b"),
    ]
    assert [dropped.what for dropped in ledger.dropped] == ["Broken"]


def test_a_gap_at_the_editor_is_inconclusive_and_an_editor_with_no_edits_is_not():
    failed, _ = run_review(ScriptedPanel({"editor": "All fine."}), stages=[revise])
    content, _ = run_review(ScriptedPanel({"editor": editor(verdict="")}), stages=[revise])
    assert (failed.inconclusive, content.inconclusive) == ("the editor gave no usable reply", "")
