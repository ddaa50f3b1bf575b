from specpanel.render.context import Place
from specpanel.render.records import record
from tests.rig.panel import (
    DISPUTE,
    RETENTION,
    SILOED_FILES,
    ScriptedPanel,
    objection,
    turn,
)
from tests.rig.reviews import run_review


def test_the_record_keeps_an_objection_that_was_outvoted():
    dissent = turn(objections=[objection("A1", "Storage costs money.", RETENTION)])
    review, _ = run_review(ScriptedPanel(DISPUTE | {"delegate-ops-r*": dissent}), SILOED_FILES)
    disputes = (
        record("deliberation", review, Place(), "r.md").split("## Disputes")[1].split("## Round Log")[0]
    )
    assert "An outvoted objection to E1" in disputes
    assert "Storage costs money." in disputes
    assert "support of `product`, `engineering`" in disputes
