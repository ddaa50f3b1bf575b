"""Scripted delegates at the real table. They speak in the order product, engineering, ops."""

import pytest

from specpanel.method.deliberation import deliberate
from specpanel.review.arbitration import overruled_guards
from tests.rig.messages import in_turn
from tests.rig.panel import (
    DELETED,
    OWN_FACTS,
    RETENTION,
    ROADSIDE,
    SILOED_FILES,
    SIZE_LIMIT,
    SMALLER,
    SPEC,
    ScriptedPanel,
    amendment,
    insert_after,
    objection,
    replace,
    turn,
)
from tests.rig.reviews import run_review

LONGER = replace("kept forever", "kept for as long as the account")
RESUMED = insert_after("A failed upload is retried.", "- FR-005: An upload resumes where it broke off.")
LOGGED = insert_after("A failed upload is retried.", "- FR-006: Each deletion is logged.")
INVENTED = {"source": "docs/policy/retention.md", "quote": "photos are deleted after a week"}
KEEP_LONGER = turn(amendment(LONGER, "People come back.", [ROADSIDE]))
VETO = turn(objections=[objection("A1", "Policy deletes them.", RETENTION, hard=True)])
DISSENT = turn(objections=[objection("A1", "It is untidy.")])
STANDS_FIRM = turn(stance="object")


def sit(files=SILOED_FILES, **turns):
    """`ops_r2` scripts one turn and `ops` the others. Whoever has no script checks a fact and accepts."""
    script = {f"delegate-{name.replace('_', '-')}": reply for name, reply in turns.items() if "_" in name}
    for name, fact in OWN_FACTS.items():
        script[f"delegate-{name}-*"] = turns.get(name, turn(checked=[fact]))
    review, fake = run_review(ScriptedPanel(script), files, stages=[deliberate])
    return review.deliberation, review.ledger, fake


def speakers(fake):
    return [seat.removeprefix("delegate-") for seat in fake.seats[1:]]


def backers(edit):
    return [acceptance.delegate for acceptance in edit.warrant.acceptances]


def test_it_stops_the_moment_all_have_accepted_the_latest_version():
    talks, ledger, fake = sit(
        engineering_r1=turn(amendment(SMALLER, "The gateway's limit.", [SIZE_LIMIT])),
        ops_r1=turn(amendment(DELETED, "Policy.", [RETENTION])),
    )
    assert speakers(fake) == ["product-r1", "engineering-r1", "ops-r1", "product-r2", "engineering-r2"]
    assert (talks.outcome, talks.version) == ("converged", 2)
    assert ledger.text == SPEC.replace("50 MB", "20 MB").replace("kept forever", DELETED["text"])
    assert [backers(edit) for edit in ledger.applied] == [["product", "engineering", "ops"]] * 2


def test_an_honest_acceptance_in_round_one_is_not_challenged():
    talks, ledger, fake = sit()
    assert (talks.outcome, talks.challenged, len(speakers(fake))) == ("converged", False, 3)
    assert ledger.text == SPEC


@pytest.mark.parametrize(
    "first", [turn(), turn(checked=[INVENTED]), turn(amendment(LONGER, "It reads better."))]
)
def test_rubber_stamping_is_challenged_once(first):
    talks, _, fake = sit(product_r1=first, product=turn(), engineering=turn(), ops=turn())
    second = [request for request in fake.requests if request.seat.endswith("r2")]
    assert speakers(fake)[-3:] == ["product-r2", "engineering-r2", "ops-r2"]
    assert all("does not count yet" in request.blocks[-1].content["text"] for request in second)
    assert (talks.challenged, talks.outcome) == (True, "converged")


def oscillation():
    turns = {"product_r1": KEEP_LONGER}
    for number in range(1, 5):
        turns.setdefault(f"product_r{number}", turn(amendment(LONGER, "People come back.", edit="A1")))
        turns[f"ops_r{number}"] = turn(amendment(DELETED, "Policy.", [RETENTION], edit="A1"))
    return turns


def test_oscillation_ends_at_the_cap_with_both_wordings_on_offer():
    talks, ledger, fake = sit(**oscillation())
    (dispute,) = ledger.questions
    assert (talks.outcome, talks.version, speakers(fake)[-1]) == ("escalated", 8, "ops-r4")
    assert {option.name: option.edits[0].after for option in dispute.options} == {
        "product": LONGER["text"],
        "ops": DELETED["text"],
    }
    assert ledger.text == SPEC


def test_two_outvote_one_and_are_not_asked_again_without_a_new_objection():
    talks, ledger, fake = sit(product_r1=KEEP_LONGER, ops_r1=DISSENT, ops=STANDS_FIRM)
    assert speakers(fake)[3:] == ["product-r2", "engineering-r2", "ops-r2", "ops-r3", "ops-r4"]
    assert (talks.outcome, ledger.questions) == ("arbitrated", ())
    assert [backers(edit) for edit in ledger.applied] == [["product", "engineering"]]


def test_a_tie_goes_to_a_person():
    config = "delegates: {product: {sources: [docs/research/**]}, ops: {sources: [docs/policy/**]}}"
    talks, ledger, _ = sit(
        SILOED_FILES | {".github/specpanel.yml": config}, product_r1=KEEP_LONGER, ops=DISSENT
    )
    assert (talks.outcome, ledger.text) == ("escalated", SPEC)
    assert [dispute.why for dispute in ledger.open_disputes] == ["No wording won a majority."]


def test_a_last_turn_amendment_that_nobody_saw_is_not_applied():
    late = turn(amendment(LOGGED, "Audit."), stance="object")
    _, ledger, _ = sit(product_r1=KEEP_LONGER, ops_r1=DISSENT, ops_r4=late, ops=STANDS_FIRM)
    assert [edit.after for edit in ledger.applied] == [LONGER["text"]]
    assert backers(ledger.applied[0]) == ["product", "engineering"]
    assert [dispute.topic for dispute in ledger.open_disputes] == ["Audit."]


def test_a_hard_constraint_is_not_outvoted_and_only_its_owner_overrules_it():
    talks, ledger, _ = sit(product_r1=KEEP_LONGER, ops=VETO)
    (dispute,) = ledger.open_disputes
    assert (talks.outcome, ledger.text, dispute.before) == ("escalated", SPEC, "kept forever")
    assert dispute.why == "A hard constraint of ops stands against it."
    assert RETENTION["quote"] in [fact.quote for fact in dispute.facts]
    refused = {
        (choice, by)
        for choice in ("product", "ops", "keep")
        for by in ("author", "Maintainer")
        if overruled_guards(dispute, choice, by)
    }
    assert refused == {("product", "author")}


@pytest.mark.parametrize("fact", [INVENTED, SIZE_LIMIT, None], ids=["invented", "another's", "none"])
def test_a_hard_constraint_without_a_found_quote_is_retried_and_then_outvoted(fact):
    unproven = turn(objections=[objection("A1", "Policy.", fact, hard=True)])
    talks, ledger, fake = sit(product_r1=KEEP_LONGER, engineering=turn(), ops_r1=unproven, ops=STANDS_FIRM)
    assert speakers(fake).count("ops-r1") == 2
    assert talks.outcome == "arbitrated"
    assert LONGER["text"] in ledger.text


def test_an_invented_quote_is_relayed_as_not_found_and_supplies_no_number():
    made_up = {"source": "src/gateway.py", "quote": "MAX_BODY_MB = 25"}
    wrong = turn(amendment(replace("50 MB", "25 MB"), "The limit.", [made_up]))
    talks, ledger, fake = sit(engineering_r1=wrong)
    assert speakers(fake).count("engineering-r1") == 2
    assert '"MAX_BODY_MB = 25" (NOT FOUND' in fake.requests[fake.seats.index("delegate-ops-r1")].text
    assert made_up["quote"] not in [fact.quote for fact in talks.facts]
    assert ledger.text == SPEC
    assert "(25)" in ledger.questions[0].why


def test_a_failed_delegate_abstains_and_rules_out_convergence():
    talks, ledger, fake = sit(product_r1=KEEP_LONGER, engineering=turn(acceptance_basis=" "))
    assert speakers(fake) == ["product-r1", "engineering-r1", "engineering-r1", "ops-r1"]
    assert "needs a basis" in fake.requests[3].blocks[-1].content["text"]
    assert (talks.failed, talks.outcome) == (("engineering",), "arbitrated")
    assert backers(ledger.applied[0]) == ["product", "ops"]


def test_a_hard_constraint_outlives_the_delegate_that_raised_it():
    talks, ledger, _ = sit(product_r1=KEEP_LONGER, ops_r1=VETO, ops="not JSON")
    assert (talks.outcome, ledger.text) == ("escalated", SPEC)


def test_the_review_is_inconclusive_when_all_fail_in_whatever_order():
    script = ScriptedPanel({"delegate-product-r1": STANDS_FIRM | DISSENT, "delegate-*": "not JSON"})
    review, _ = run_review(script, SILOED_FILES, stages=[deliberate])
    assert review.deliberation.failed == ("engineering", "ops", "product")
    assert review.inconclusive == "no delegate gave a usable reply"


def test_amending_something_else_does_not_give_up_a_hard_constraint():
    elsewhere = turn(amendment(LOGGED, "Audit."))
    _, ledger, _ = sit(product_r1=KEEP_LONGER, ops_r1=VETO, ops_r2=elsewhere, ops=STANDS_FIRM)
    assert [edit.reason for edit in ledger.applied] == ["Audit."]
    assert [dispute.topic for dispute in ledger.open_disputes] == ["People come back."]


@pytest.mark.parametrize(
    "first, again",
    [
        (LONGER, [amendment(replace("forever", "for good"), "Reworded.", edit="A1")]),
        (LONGER, [amendment(replace("forever", "for good"), "Anew."), amendment(None, "Gone.", edit="A1")]),
        (RESUMED, [amendment(None, "Gone.", edit="A1"), amendment(RESUMED | {"anchor": "quick."}, "Moved.")]),
    ],
    ids=["replaced", "withdrawn and added", "moved"],
)
def test_an_objection_follows_the_edit(first, again):
    _, ledger, _ = sit(
        product_r1=turn(amendment(first, "First.")), product_r2=turn(*again), ops_r1=VETO, ops=STANDS_FIRM
    )
    (dispute,) = ledger.open_disputes
    assert (ledger.text, dispute.why) == (SPEC, "A hard constraint of ops stands against it.")


def test_an_objection_spares_a_neighbour_that_it_did_not_name():
    both = turn(amendment(RESUMED, "Signal.", [ROADSIDE]), amendment(LOGGED, "Audit."))
    _, ledger, _ = sit(product_r1=both, ops=VETO)
    assert [edit.reason for edit in ledger.applied] == ["Audit."]
    assert [dispute.topic for dispute in ledger.open_disputes] == ["Signal."]


def test_a_delegate_can_turn_against_its_own_edit():
    regret = turn(objections=[objection("A1", "The signal forbids it.", ROADSIDE, hard=True)])
    _, ledger, _ = sit(product_r1=KEEP_LONGER, product=regret, ops_r1=turn(amendment(LOGGED, "Audit.")))
    assert [edit.reason for edit in ledger.applied] == ["Audit."]
    assert len(ledger.open_disputes) == 1


def test_an_objection_to_a_withdrawal_holds_against_the_next_one():
    withdraw, restore = turn(amendment(None, "No.", edit="A1")), turn(amendment(DELETED, "Yes.", edit="A1"))
    talks, _, _ = sit(
        product_r1=turn(amendment(DELETED, "Tidy.")),
        engineering_r1=withdraw,
        ops_r1=VETO,
        product_r2=restore,
        engineering_r2=withdraw,
        ops=STANDS_FIRM,
    )
    assert talks.outcome == "escalated"


def test_withdrawing_the_edit_meets_the_objection():
    talks, ledger, _ = sit(
        product_r1=KEEP_LONGER, ops_r1=VETO, product_r2=turn(amendment(None, "Fair.", edit="a1"))
    )
    assert (talks.outcome, talks.objections, ledger.text, ledger.questions) == ("converged", (), SPEC, ())


def test_only_its_author_withdraws_an_objection():
    talks, ledger, _ = sit(
        product_r1=KEEP_LONGER, product_r2=turn(withdrawn_objections=["O1"]), ops_r1=VETO, ops=STANDS_FIRM
    )
    assert not any(taken.withdrawn for taken in talks.turns)
    assert ledger.text == SPEC


def test_ids_are_read_however_they_are_written():
    both = turn(amendment(LONGER, "Longer.", [ROADSIDE]), amendment(RESUMED, "Signal."))
    veto = turn(objections=[objection("[a1], A2, A9", "Policy.", RETENTION, hard=True)])
    _, ledger, _ = sit(product_r1=both, ops_r1=veto, ops=STANDS_FIRM)
    assert [dispute.topic for dispute in ledger.open_disputes] == ["Longer.", "Signal."]


def test_objections_that_name_no_edit_are_not_lost():
    bare = [objection("", "Policy deletes them.", RETENTION, hard=True), objection("A7", "It is untidy.")]
    talks, ledger, _ = sit(ops_r1=turn(amendment(LOGGED, "Audit."), objections=bare))
    assert talks.outcome == "escalated"
    assert [dispute.topic for dispute in ledger.open_disputes] == ["Policy deletes them."]
    assert [dropped.what for dropped in ledger.dropped] == ["It is untidy."]


def test_the_same_insertion_by_two_delegates_is_made_once():
    again = turn(amendment(RESUMED, "Signal.", [ROADSIDE]))
    _, ledger, fake = sit(product_r1=again, engineering_r1=in_turn(again, turn()))
    assert "the same words as A1" in fake.requests[3].blocks[-1].content["text"]
    assert ledger.text.count("FR-005") == 1


DERIVED = amendment(
    replace("50 MB", "15 MB"), "Base64 adds a third.", [SIZE_LIMIT], working="20 / (4/3) = 15"
)


@pytest.mark.parametrize(
    "made, ops, applied",
    [
        (DERIVED, turn(), True),
        (DERIVED | {"working": ""}, turn(), False),
        (DERIVED, DISSENT, False),
        (DERIVED, turn(objections=[objection("", "I am not satisfied.")]), False),
    ],
    ids=["accepted", "no working", "opposed", "never accepted"],
)
def test_a_derived_number_needs_its_working_and_every_acceptance(made, ops, applied):
    _, ledger, _ = sit(engineering_r1=turn(made), ops=ops)
    assert ("15 MB" in ledger.text, len(ledger.questions)) == (applied, not applied)
