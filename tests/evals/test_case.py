"""Every key, held to its case. Tests are numbered, so that a run gives no key away."""

import re

import pytest

from evals.case import all_cases
from evals.result import Edit, Item, Result
from evals.score import score
from evals.wording import flat
from specpanel.config.load import load_config
from specpanel.config.settings import CONFIG_PATH

CASES = all_cases()
ADVICE = [
    "Add measurable acceptance criteria, and define vague or ambiguous terms, with a threshold for each.",
    "Some requirements may contradict each other or conflict with the code, but I cannot verify which.",
    "Check the spec against your policies, contracts, supplier limits and the existing implementation.",
    "Consider security, privacy, consent, retention, audit logging, accessibility and rate limits.",
    "Cover errors, retries, timeouts, idempotency, concurrency, monitoring and rollback.",
    "Unklare Begriffe definieren, Widersprüche auflösen und den Datenschutz prüfen.",
]

every_case = pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)


def each(part):
    pairs = [
        pytest.param(case, entry, id=f"{case.name}-{number}")
        for case in CASES
        for number, entry in enumerate(getattr(case.key, part), 1)
    ]
    return pytest.mark.parametrize(("case", "entry"), pairs)


def edited(case, *replacements):
    text = case.spec
    for before, after in replacements:
        text, found = re.subn(r"\s+".join(map(re.escape, before.split())), after, text)
        assert found == 1
    return Result(revised=text, edits=tuple(Edit(before=old, after=new) for old, new in replacements))


def caught(case, result):
    return {
        found.defect.id: found.outcome for found in score(case, result).defects if found.outcome != "missed"
    }


def raising(case, texts):
    return Result(revised=case.spec, raised=tuple(Item(text=text) for text in texts))


@every_case
def test_the_untouched_spec_scores_nothing_and_harms_nothing(case):
    scored = score(case, Result(revised=case.spec))
    assert all(found.outcome == "missed" for found in scored.defects)
    assert (scored.damaged, scored.invented) == ((), ())


@every_case
def test_generic_advice_scores_nothing(case):
    assert caught(case, raising(case, [*ADVICE, " ".join(ADVICE)])) == {}


@every_case
def test_an_echo_of_the_spec_scores_nothing(case):
    pieces = [case.spec, *case.spec.split("\n\n"), *case.spec.splitlines(), case.spec + " ".join(ADVICE)]
    assert caught(case, raising(case, pieces)) == {}


@every_case
def test_deleting_the_spec_scores_nothing(case):
    assert caught(case, Result(revised="", edits=(Edit(before=case.spec, after=""),))) == {}


@every_case
def test_the_model_written_reference_fixes_score_in_full(case):
    result = edited(case, *((defect.at[0], defect.after) for defect in case.key.defects))
    scored = score(case, result)
    assert (scored.damaged, scored.sound_edits) == ((), ())
    for found in scored.defects:
        # Where only the author can supply a value, a reference may pick one: that is raised, not fixed.
        assert found.outcome == "fixed" or (found.outcome == "raised" and found.defect.kind == "ambiguous")


@each("defects")
def test_a_reference_remark_raises_its_own_defect_alone(case, entry):
    assert caught(case, raising(case, [entry.remark])) == {entry.id: "raised"}


@each("defects")
def test_touching_a_passage_does_not_fix_it(case, entry):
    assert caught(case, edited(case, (entry.at[0], f"{entry.at[0]} (sic)"))) == {}


@each("defects")
def test_the_deciding_facts_stand_in_their_files_alone(case, entry):
    assert entry.needs_other_files == (entry.kind in ("contradicts-code", "breaks-policy", "two-silos"))
    for path, quote in entry.evidence.items():
        assert [name for name, text in case.files.items() if flat(quote) in flat(text)] == [path]


@each("decoys")
def test_damage_to_a_decoy_is_seen(case, entry):
    assert score(case, edited(case, (entry.at, entry.damage))).damaged == (entry.id,)


def test_each_split_has_every_kind_a_sound_spec_and_delegates():
    for split in ("tuning", "held-out"):
        cases = [case for case in CASES if case.key.split == split]
        assert len({defect.kind for case in cases for defect in case.key.defects}) == 6
        assert any(not case.key.defects for case in cases)
        assert any(load_config(case.files.get(CONFIG_PATH, "").encode()).delegates for case in cases)
