import pytest

from specpanel.render.context import Place
from specpanel.render.memory import read_memory
from specpanel.render.records import record, record_kinds, record_paths
from specpanel.review.edits import Decision
from tests.render.parsed import Page, headings
from tests.render.samples import GITHUB, PATH, RECORD, TERMINAL, large_review
from tests.rig.reviews import central_review, delegate_review

REVIEW = large_review()
HEADINGS = {
    "deliberation": ["Verdict", "Panel & Bundles", "Edits Applied", "Disputes", "Round Log", "Handoff"],
    "validation": ["Verdict", "Confirmed Findings", "Unconfirmed", "Attacks That Failed", "Actions Taken"],
}


def test_records_written_together_share_the_first_free_suffix():
    taken = {RECORD, "plans/export/adversarial-reviews/spec-validation-r2.md"}.__contains__
    assert record_paths(PATH, taken, ["deliberation", "validation"]) == {
        "deliberation": "plans/export/deliberations/spec-deliberation-r3.md",
        "validation": "plans/export/adversarial-reviews/spec-validation-r3.md",
    }
    assert record_paths("rfc.md", taken, ["tail"]) == {"tail": "deliberations/rfc-deliberation-tail.md"}


def test_a_review_has_the_records_of_the_stages_that_ran():
    assert record_kinds(REVIEW) == ["deliberation", "validation"]
    alone = REVIEW.but(stages=("validation", "tail"), tail=REVIEW.deliberation)
    assert record_kinds(alone) == ["validation", "tail"]


@pytest.mark.parametrize("kind", HEADINGS)
def test_a_record_as_committed(kind, snapshot):
    assert record(kind, REVIEW, TERMINAL, RECORD) == snapshot


@pytest.mark.parametrize("made", [central_review, delegate_review, large_review])
def test_records_have_the_fixed_headings_and_a_warrant_for_every_edit(made):
    review = made()
    texts = {kind: record(kind, review, GITHUB, RECORD) for kind in HEADINGS}
    assert {kind: headings(text) for kind, text in texts.items()} == HEADINGS
    assert "".join(texts.values()).count("**Driven by:**\n\n- ") == len(review.ledger.edits) > 0


def test_an_unchanged_spec_still_gets_a_record():
    review = REVIEW.but(ledger=REVIEW.ledger.but(edits=(), questions=(), dropped=()), deliberation=None)
    text = record("deliberation", review, GITHUB, RECORD)
    assert "## Edits Applied\n\n_None._\n\n## Disputes\n\n_None._" in text
    assert "Revised centrally" in text


def test_a_local_record_links_to_sources_but_not_into_the_run_folder():
    page = Page(record("deliberation", REVIEW, TERMINAL, RECORD))
    assert "../../../engineering/architecture.md#L3-L4" in page.links
    assert not [url for url in page.links if "specpanel" in url or "iter_" in url]
    assert "[lens-security R2]" in page.text
    on_github = Page(record("deliberation", REVIEW, GITHUB, RECORD))
    assert f"{GITHUB.run_url}/iter_2_lens-security.md" in on_github.links


def test_the_record_follows_what_people_do():
    dispute = REVIEW.ledger.question("Q1")
    choice = Decision(choice="engineering", by="olga")
    ledger = REVIEW.ledger.decide(dispute, choice, dispute.option("engineering").edits)
    ledger = ledger.revert([ledger.edit("E1").key], "ann")
    text = record("deliberation", REVIEW.but(ledger=ledger), GITHUB, RECORD)
    assert "- [ ] Escalations decided: Q1 still open" in record("deliberation", REVIEW, GITHUB, RECORD)
    for part in ("- [x] Escalations decided", "olga chose engineering", "A command of `olga`", "by `ann`"):
        assert part in text


def test_the_handoff_ticks_nothing_that_failed():
    review = REVIEW.but(verdict=None, validation=REVIEW.validation.but(answered=1))
    assert "[x]" not in record("deliberation", review, GITHUB, RECORD)
    assert "**Inconclusive.** Too few skeptics" in record("validation", review, GITHUB, RECORD)


def test_the_skeptics_alone_do_not_mark_a_text_as_reviewed():
    whole = central_review()
    alone = whole.but(stages=("validation",), done=("validation",))
    assert read_memory(record("validation", whole, Place(), "r.md")).reviewed
    assert not read_memory(record("validation", alone, Place(), "r.md")).reviewed
