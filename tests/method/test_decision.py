import pytest

from specpanel.method.decision import NotDrafted, draft_decision
from specpanel.method.revision import revise
from specpanel.review.edits import OWN_WORDS, Decision
from tests.rig.panel import ScriptedPanel, replace
from tests.rig.reviews import run_review


def decided(*wordings, script=()):
    async def decide(sitting):
        for number, words in enumerate(wordings, 2):
            sitting.suffix = f"-j{number}"
            decision = Decision(choice=OWN_WORDS, by="maintainer", words=words)
            await draft_decision(sitting, sitting.review.ledger.questions[0], decision)

    return run_review(ScriptedPanel(script), stages=[revise, decide])[0].ledger


def test_a_decision_in_own_words_is_applied_on_the_persons_warrant():
    ledger = decided("Uploads finish within 45 seconds.")
    made = ledger.applied[-1]
    assert "- FR-002: Uploads finish within 45 seconds.\n" in ledger.text
    assert (made.warrant.person, ledger.questions[0].decision.edits) == ("maintainer", (made.key,))


def test_deciding_again_takes_the_first_decision_back():
    ledger = decided("Uploads finish within 45 seconds.", "Uploads finish within 15 seconds.")
    assert [made.state for made in ledger.edits[-2:]] == ["reverted", "applied"]
    assert "- FR-002: Uploads finish within 15 seconds.\n" in ledger.text


@pytest.mark.parametrize(
    "change",
    [replace("be quick", "take 12 seconds"), replace("no such words", "x")],
    ids=["number", "anchor"],
)
def test_a_draft_that_invents_a_number_or_cannot_be_placed_is_refused(change):
    with pytest.raises(NotDrafted, match="other words"):
        decided("Make it fast enough.", script={"drafter-*": {"changes": [change]}})
