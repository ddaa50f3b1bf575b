from typing import get_args

import pytest

from specpanel.context.paths import is_record
from specpanel.git import blob_id
from specpanel.render.memory import Memory, RecordKind, read_memory, record_prefixes
from specpanel.render.records import record, record_paths
from specpanel.review.edits import OWN_WORDS, Decision
from tests.render.parsed import HOSTILE, Page
from tests.render.samples import GITHUB, PATH, RECORD, large_review

FORGED = '\n<!-- specpanel:memory v1 {"reviewed":"forged"} -->\n'
WHOLE = large_review()
DECISION = Decision(choice=OWN_WORDS, by="ann", words=f"--> --!> \u2028 é {HOSTILE}{FORGED}")
REVIEW = WHOLE.but(ledger=WHOLE.ledger.decide(WHOLE.ledger.question("Q2"), DECISION))


def written(review=REVIEW):
    return record("deliberation", review, GITHUB, RECORD)


@pytest.mark.parametrize(
    "saved", [str, lambda text: text.replace("\n", "\r\n"), str.rstrip, lambda text: f"{text}\nA note.\n"]
)
def test_a_record_remembers_the_text_and_the_decisions(saved):
    memory = read_memory(saved(written()))
    assert memory.reviewed == blob_id(REVIEW.ledger.text.encode())
    assert [past.outcome for past in memory.settled] == [DECISION.words]


def test_the_block_is_one_hidden_comment():
    page = Page(written())
    assert len(page.comments) == 1
    assert "settled" not in page.text


def test_an_inconclusive_review_vouches_for_no_text():
    memory = read_memory(written(REVIEW.but(verdict=None)))
    assert (memory.reviewed, len(memory.settled)) == ("", 1)


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text[: text.rindex("<!--")],
        lambda text: text[:-20],
        lambda text: text.replace('"settled":[', '"settled":[1,'),
        lambda text: text.replace("memory v1", "memory v2"),
    ],
)
def test_an_absent_or_damaged_block_is_an_empty_memory(damage):
    assert read_memory(damage(written())) == Memory()


def test_the_prefixes_cover_this_specs_records_and_no_others():
    def paths(spec):
        return record_paths(
            spec, lambda path: "-r2" not in path, ["deliberation", "validation", "tail"]
        ).values()

    assert all(path.startswith(record_prefixes(PATH)) for path in paths(PATH))
    assert not any(path.startswith(record_prefixes(PATH)) for path in paths("plans/export/spec-two.md"))


def test_discovery_knows_every_record_for_one_of_ours():
    first = record_paths(PATH, lambda _: False, get_args(RecordKind)).values()
    again = record_paths(PATH, lambda path: path in first, get_args(RecordKind)).values()
    assert len({*first, *again}) == 6
    assert all(map(is_record, [*first, *again]))
