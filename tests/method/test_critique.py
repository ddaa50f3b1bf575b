import pytest

from specpanel.errors import RunStopped
from specpanel.journal.stores import MemoryStore
from specpanel.method.critique import critique
from specpanel.method.report import write_report
from specpanel.render.outcomes import attendance
from specpanel.review.critique import moves
from tests.rig.messages import in_turn
from tests.rig.panel import PANEL, REVISED, ScriptedPanel, claim, report, summary, view
from tests.rig.reviews import central_review, run_review


def criticised(overrides, **options):
    return run_review(ScriptedPanel(overrides), stages=[critique, write_report], **options)


def test_three_rounds_are_held_and_code_works_out_spreads_and_moves():
    rounds = central_review().rounds
    risk = next(spread for spread in rounds[0].spreads() if spread.dimension == "risk_exposure")
    assert [[held.lens for held in each.views] for each in rounds] == [list(PANEL)] * 3
    assert (risk.low, risk.high, risk.low_lenses) == (2, 3, ("security",))
    assert {(move.round, move.dimension, move.before, move.after) for move in moves(rounds)} == {
        (2, "readiness", 3, 2)
    }


def test_a_lens_that_fails_is_a_gap_and_is_asked_in_the_next_round():
    pointless = view("product", 2) | {
        kind: [] for kind in ("strengths", "weaknesses", "risks", "suggestions")
    }
    review, fake = criticised({"lens-security-r1": "I think it is fine.", "lens-product-r2": pointless})
    assert [attendance(review, held) for held in review.rounds] == [
        "4/5 answered (gap: security)",
        "4/5 answered (gap: product)",
        "5/5 answered",
    ]
    assert fake.seats.count("lens-security-r1") == fake.seats.count("lens-product-r2") == 2
    assert not review.inconclusive


def test_style_is_forgiven_but_an_unexplained_move_is_not():
    terse = view("product", 1) | {"strengths": [], "confidence": "LOW", "missing_context": ["The roadmap."]}
    silent = view("engineer", 2, merit=1) | {"changelog": ""}
    silent["scores"]["merit"]["reason"] = ""
    review, fake = criticised(
        {"lens-product-r1": terse, "lens-engineer-r2": in_turn(silent, view("engineer", 2))}
    )
    assert (fake.seats.count("lens-product-r1"), fake.seats.count("lens-engineer-r2")) == (1, 2)
    assert (review.gaps, review.rounds[0].view_of("product").confidence) == ((), "Low")
    assert [(remark.seat, remark.text) for remark in review.remarks] == [("lens-product-r1", "The roadmap.")]


def test_fewer_than_three_views_stop_the_run_and_resuming_asks_only_the_silent():
    store, silent = MemoryStore(), [f"lens-{lens}-r2" for lens in PANEL[:3]]
    with pytest.raises(RunStopped, match="Only 2/5 lenses answered in round 2"):
        criticised(dict.fromkeys(silent, "prose"), store=store)
    review, fake = criticised({}, store=store)
    assert sorted(seat for seat in fake.seats if seat.startswith("lens") and "r3" not in seat) == silent
    assert (review.rounds, review.gaps) == (central_review().rounds, ())


def test_gaps_at_the_synthesizer_and_the_report_writer_are_listed_and_stop_nothing():
    blank = report(PANEL) | {"executive_summary": " "}
    review, _ = run_review(ScriptedPanel({"synthesizer-r3": "prose", "report": blank}))
    assert [gap.seat for gap in review.gaps] == ["report", "synthesizer-r3"]
    assert review.recommendations == review.rounds[1].summary.recommendations
    assert (review.report, review.ledger.text, review.inconclusive) == (None, REVISED, "")


def test_claims_keep_only_points_that_exist_and_recommendations_are_ranked():
    odd = {"text": "Odd ids.", "points": ["[ENGINEER.R3.risk1]", "engineer.r3.risk1", "cto.r3.risk1"]}
    late = view("storyteller", 3) | {"suggestions": [{"text": "New.", "continues": "product.r2.suggestion1"}]}
    summed = summary(PANEL, 3) | {
        "consensus": [claim("Two agree.", PANEL[:2], 3), claim("Three agree.", PANEL[:3], 3)],
        "recommendations": [
            claim("Late.", ["storyteller"], 3),
            claim("Invented.", ["cto", "seo", "artist"], 3),
            {"text": "Bare.", "points": []},
            odd,
            claim("Backed.", PANEL[:3], 3),
        ],
    }
    review, _ = criticised({"synthesizer-r3": summed, "lens-storyteller-r3": late})
    assert [agreed.text for agreed in review.rounds[2].summary.consensus] == ["Three agree."]
    assert [(made.id, made.text, len(made.endorsers), made.rounds) for made in review.recommendations] == [
        ("R1", "Backed.", 3, 3),
        ("R2", "Odd ids.", 1, 3),
        ("R3", "Late.", 1, 1),
    ]


def test_the_reports_consensus_is_what_three_lenses_held_in_every_round_and_the_rest_is_kept():
    written = report(PANEL) | {
        "consensus": [
            claim("Held.", PANEL, 3, "weakness"),
            claim("Given up.", PANEL, 1, "weakness"),
            claim("Praised by two.", PANEL[:2], 3, "strength"),
            claim("Invented.", ["cto"], 3),
        ],
        "risks": [claim(level, PANEL, 3, "risk") | {"level": level} for level in ("medium", "critical")],
    }
    made = criticised({"report": written})[0].report
    assert [held.text for held in made.consensus] == ["Held."]
    assert (made.weaknesses[-1].text, made.strengths[-1].text) == ("Given up.", "Praised by two.")
    assert [risk.level for risk in made.risks] == ["critical", "medium"]
