import pytest

from specpanel.errors import BadInput
from specpanel.review.admission import Draft, admit, lettered, pose
from specpanel.review.desk import Desk
from specpanel.review.edits import KEEP, Decision, Question, Warrant
from specpanel.review.ledger import Ledger
from specpanel.spec.anchors import Change
from tests.rig.panel import SPEC, replace
from tests.rig.reviews import numbered


def desk(ledger):
    return Desk(base=ledger.base, seen=ledger.splices)


def with_edit(ledger, anchor, text, **options):
    change = Change(**replace(anchor, text))
    draft = Draft(origin="skeptics", change=change, reason=text, warrant=Warrant(votes=2), **options)
    return numbered(admit(ledger, desk(ledger), draft))


def with_question(ledger, anchor, *texts):
    question = Question(key="", origin="editor", topic="How quick?", options=lettered(texts))
    return numbered(
        pose(ledger, desk(ledger), question, [[Change(**replace(anchor, text))] for text in texts])
    )


def keys(ledger, *ids):
    return [ledger.edit(name).key for name in ids]


def choose(ledger, choice):
    question = ledger.question("Q1")
    edits = () if choice == KEEP else question.option(choice).edits
    return numbered(ledger.decide(question, Decision(choice=choice, by="ann"), edits))


@pytest.fixture(params=[SPEC, "\ufeff" + SPEC.replace("\n", "\r\n").rstrip()], ids=["plain", "BOM and CRLF"])
def ledger(request):
    """E2 builds on E1. E3 stands alone."""
    first = with_edit(Ledger(base=request.param), "kept forever", "erased when the claim closes")
    return with_edit(with_edit(first, "closes", "is paid"), "A failed", "Each failed")


def test_reverting_takes_back_what_builds_on_an_edit_and_nothing_else(ledger):
    reverted = ledger.revert(keys(ledger, "E1"), "ann")
    assert [(edit.state, edit.reverted_by) for edit in reverted.edits] == [
        ("reverted", "ann"),
        ("reverted", "ann"),
        ("applied", ""),
    ]
    assert reverted.text == ledger.base.replace("A failed", "Each failed")
    assert "erased when the claim closes." in ledger.revert(keys(ledger, "E2"), "ann").text


def test_an_edit_is_applied_again_only_on_its_foundation(ledger):
    reverted = ledger.revert(keys(ledger, "E1"), "ann")
    with pytest.raises(BadInput, match="E2 builds on E1"):
        reverted.apply(keys(ledger, "E2"), "bo")
    restored = reverted.apply(keys(ledger, "E2", "E1"), "bo")
    assert (restored.text, restored.edit("E2").warrant.person, restored.settled()) == (ledger.text, "bo", [])


def test_an_offered_edit_that_clashes_with_an_applied_one_is_refused(ledger):
    ledger = with_edit(with_edit(ledger, "quick", "instant", opinion=True), "quick", "prompt")
    with pytest.raises(BadInput, match="E4 changes the same text as E5"):
        ledger.apply(keys(ledger, "E4"), "ann")
    assert "be instant." in ledger.revert(keys(ledger, "E5"), "ann").apply(keys(ledger, "E4"), "ann").text


def test_a_decision_can_be_changed_and_changed_back(ledger):
    asked = with_question(ledger, "is paid", "is settled", "is withdrawn")
    for choice, words in [("a", "is settled"), ("b", "is withdrawn"), ("a", "is settled"), (KEEP, "is paid")]:
        asked = choose(asked, choice)
        assert asked.text == ledger.text.replace("is paid", words)
        assert asked.open_questions == []


def test_an_option_that_builds_on_a_reverted_edit_is_refused(ledger):
    asked = with_question(ledger, "is paid", "is settled").revert(keys(ledger, "E2"), "ann")
    with pytest.raises(BadInput, match="builds on E2"):
        choose(asked, "a")


def test_decisions_and_reverts_are_remembered(ledger):
    ledger = choose(with_question(ledger, "quick", "instant", "prompt"), "b").revert(
        keys(ledger, "E3"), "ann"
    )
    assert [(past.outcome, past.stands, past.declined) for past in ledger.settled()] == [
        ("reverted", ("A failed",), ("Each failed",)),
        ("prompt", ("prompt",), ("instant",)),
    ]


def test_overtaken_edits_are_offered_and_not_remembered_as_refused(ledger):
    overtaken = ledger.overtake(keys(ledger, "E1"))
    assert ([edit.id for edit in overtaken.offered], overtaken.settled()) == (["E1", "E2"], [])


def test_a_text_is_recognised_by_the_edits_it_holds(ledger):
    some = keys(ledger, "E1", "E3")
    assert ledger.edits_in(ledger.text_with(some)) == set(some)
    assert ledger.edits_in(ledger.text.replace("Video", "Audio")) is None


@pytest.mark.parametrize(
    ("anchor", "text", "lacks"),
    [
        ("10 days", "30 days", "30 days"),
        ("10", "30", "30 days"),
        ("days", "weeks", "10 weeks"),
        ("10 days", "30 seconds", ""),
        ("30", "30 whole", ""),
        ("section", "part", ""),
    ],
)
@pytest.mark.parametrize("space", [" ", "\n", "\r\n"])
def test_an_edit_that_gives_a_known_number_another_unit_is_asked_about(anchor, text, lacks, space):
    base = f"# T\n\nA request ends after 30 s. As section 4 says, files stay for 10{space}days.\n"
    ledger = with_edit(Ledger(base=base), anchor, text)
    asked = [f"It needs a value that no source supplies ({lacks})."] if lacks else []
    assert ([question.why for question in ledger.questions], len(ledger.applied)) == (asked, 1 - len(asked))


def test_two_seats_that_add_the_same_requirement_id_get_one_each():
    base = "# T\n\n- FR-001: One thing.\n- FR-002: Another.\n"
    ledger, desk = Ledger(base=base), Desk(base, ())
    for anchor, text in (("One thing.", "- FR-003: It is logged."), ("Another.", "- FR-003: It is undone.")):
        change = Change(section="S1", action="insert_after", anchor=anchor, text=text)
        ledger = admit(
            ledger, desk, Draft(origin="skeptics", change=change, reason="", warrant=Warrant(votes=2))
        )
    assert [edit.after for edit in ledger.applied] == ["- FR-003: It is logged.", "- FR-004: It is undone."]


@pytest.mark.parametrize(
    ("second_is_opinion", "state", "after", "answers"),
    [(True, "offered", "a week", ("R1", "F1")), (False, "applied", "seven days", ("F1",))],
)
def test_the_author_is_never_left_two_edits_for_the_same_words(second_is_opinion, state, after, answers):
    base = "# T\n\nA hold waits seven days. It is sent on after a while.\n"
    ledger, desk = Ledger(base=base), Desk(base, ())
    for text, opinion, answered in (("a week", True, "R1"), ("seven days", second_is_opinion, "F1")):
        change = Change(section="S1", action="replace", anchor="a while", text=text)
        draft = Draft(origin="skeptics", change=change, reason=text, warrant=Warrant(votes=2))
        ledger = admit(ledger, desk, draft.but(opinion=opinion, answers=(answered,)))
    assert [(edit.state, edit.after, edit.answers) for edit in ledger.edits] == [(state, after, answers)]
    assert [dropped.what for dropped in ledger.dropped] == ([] if second_is_opinion else ["a week"])
