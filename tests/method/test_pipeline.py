"""The whole method: who is sent what, what runs together, resuming, and the warrants in the records."""

import re
import threading
from collections import defaultdict
from urllib.parse import urljoin

import pytest

from specpanel.errors import BadInput
from specpanel.journal.stores import MemoryStore
from specpanel.method.revision import revise
from specpanel.render.context import Place
from specpanel.render.records import record, record_kinds, record_paths
from specpanel.review.review import Review
from tests.rig.messages import Reply
from tests.rig.panel import (
    DELETED,
    DISPUTE,
    FILES,
    PANEL,
    RETENTION,
    REVISED,
    SILOED_FILES,
    SIZE_LIMIT,
    SMALLER,
    SPEC_PATH,
    ScriptedPanel,
    edit,
    editor,
)
from tests.rig.reviews import central_review, delegate_review, disputed_review, run_review

AWKWARD = '  “Né” 日本語 🙂 <b>&amp;</b> {{ 7*7 }} {% raw %}\r\n\t</turn></proposal> \\n "x" \u2028```\n\n  '
BUNDLES = {
    "product": "docs/research/interviews.md",
    "engineering": "src/gateway.py",
    "ops": "docs/policy/retention.md",
}


def mark(seat):
    return f"MARK({seat})"


def marks_in(request):
    return set(re.findall(r"MARK\((.*?)\)", request.raw.decode()))


def marked(request):
    """The usual replies, each of which shows who gave it."""
    reply, own = ScriptedPanel(DISPUTE)(request), mark(request.seat)
    kind = request.seat.split("-")[0]
    if kind == "skeptic":
        return reply | {"findings": [found | {"harm": own} for found in reply["findings"]]}
    fields = {
        "scout": {"stack": own},
        "lens": {"position": own},
        "synthesizer": {"gaps": [own]},
        "delegate": {"utterance": AWKWARD + own + AWKWARD},
    }
    return reply | fields.get(kind, {})


@pytest.fixture(scope="module")
def sent():
    secrets = {path: f"{SILOED_FILES[path]}\n# {mark(f'bundle-{name}')}\n" for name, path in BUNDLES.items()}
    _, fake = run_review(marked, SILOED_FILES | secrets)
    return {request.seat: request for request in fake.requests}


def test_a_delegate_is_sent_its_own_bundle_and_no_other_nor_research_nor_critique(sent):
    for name in BUNDLES:
        requests = [request for seat, request in sent.items() if seat.startswith(f"delegate-{name}")]
        assert len(requests) == 4
        for request in requests:
            assert {seat for seat in marks_in(request) if not seat.startswith("delegate")} == {
                f"bundle-{name}"
            }


def test_a_delegate_is_sent_every_utterance_once_and_unchanged(sent):
    turns = [seat for seat in sent if seat.startswith("delegate")]
    for index, seat in enumerate(turns):
        heard = "".join(block.content["text"] for block in sent[seat].blocks if block.role == "user")
        others = [earlier for earlier in turns[:index] if earlier[:-1] != seat[:-1]]
        assert re.findall(r"MARK\((delegate.*?)\)", heard) == others
        assert all(AWKWARD + mark(earlier) + AWKWARD.rstrip() in heard for earlier in others)


def test_a_delegate_is_one_continued_conversation(sent):
    earlier, later = sent["delegate-ops-r2"], sent["delegate-ops-r3"]
    assert later.blocks[len(earlier.blocks) - 1].prefix == earlier.blocks[-1].prefix


def test_a_lens_is_sent_only_the_research_the_last_summary_and_its_own_last_view(sent):
    for lens in PANEL:
        assert marks_in(sent[f"lens-{lens}-r1"]) == {"scout-1"}
        for last in (1, 2):
            expected = {"scout-1", f"synthesizer-r{last}", f"lens-{lens}-r{last}"}
            assert marks_in(sent[f"lens-{lens}-r{last + 1}"]) == expected


def test_skeptics_are_sent_the_revised_spec_and_nothing_that_others_said(sent):
    for number in (1, 2, 3):
        assert marks_in(sent[f"skeptic-{number}"]) == set()
        assert "up to 20 MB" in sent[f"skeptic-{number}"].text
    assert marks_in(sent["grouping"]) == {"skeptic-1", "skeptic-2", "skeptic-3"}


def test_the_editor_after_delegates_is_sent_their_facts_but_no_bundle(sent):
    assert marks_in(sent["editor"]) == {"scout-1"}
    assert SIZE_LIMIT["quote"] in sent["editor"].text


def test_each_wave_is_in_flight_together():
    """A reply ends only when its whole wave has begun. The fake fails the test if one waits in vain."""
    waves = {"lens-.*-r1|delegate-product-r1": 6, "lens-.*-r2": 5, "lens-.*-r3": 5, "report|skeptic-.": 4}
    barriers = {seats: threading.Barrier(size) for seats, size in waves.items()}

    def script(request):
        wait = next((barriers[seats] for seats in waves if re.fullmatch(seats, request.seat)), None)
        return Reply(ScriptedPanel()(request), wait=wait)

    review, fake = run_review(script, SILOED_FILES)
    assert fake.peak_in_flight == 6
    assert (review.ledger.text, review.gaps, review.remaining) == (REVISED, (), [])


def outcome(review):
    """The proposal is stored apart from the steps, so its spend is not replayed."""
    return review.model_dump_json(exclude={"proposal": {"spend"}, "spend": True})


@pytest.mark.parametrize("stop_at", ["delegate-engineering-r2", "lens-security-r2", "skeptic-2"])
def test_a_stopped_run_resumes_to_the_same_result_and_repeats_no_call(stop_at):
    store, before = MemoryStore(), {}

    def breaking(request):
        before[request.seat] = request
        return Reply(status=401) if request.seat == stop_at else ScriptedPanel(DISPUTE)(request)

    with pytest.raises(BadInput):
        run_review(breaking, SILOED_FILES, store=store)
    resumed, fake = run_review(ScriptedPanel(DISPUTE), SILOED_FILES, store=store)
    answered = {seat for seat, request in before.items() if request.status == 200}
    asked_again = fake.requests[fake.seats.index(stop_at)]
    assert answered.isdisjoint(fake.seats)
    assert asked_again.blocks[-1].prefix == before[stop_at].blocks[-1].prefix
    assert outcome(resumed) == outcome(disputed_review())


def test_a_replay_asks_nothing_and_gives_the_same_review_and_spend():
    store = MemoryStore()
    gaps = {"lens-product-r1": "prose", "delegate-product-r2": "prose", "skeptic-3": "prose"}
    first, _ = run_review(ScriptedPanel(gaps), SILOED_FILES, store=store)
    again, fake = run_review(ScriptedPanel(), SILOED_FILES, store=store)
    assert [gap.seat for gap in again.gaps] == sorted(gaps)
    assert (fake.seats, outcome(again), again.spend) == ([], outcome(first), first.spend)
    assert Review.model_validate_json(again.model_dump_json()) == again


def checked_links(review, files):
    """Checks each applied edit as the records show it. Returns the lines cited, by source."""
    shown, cited = [], defaultdict(set)
    for kind, path in record_paths(SPEC_PATH, lambda _: False, record_kinds(review)).items():
        text = record(kind, review, Place(), path)
        for name, entry in re.findall(r"^#### (E\d+):(.*?)(?=^#|\Z)", text, re.M | re.S):
            grounds = re.search(r"\*\*Driven by:\*\*\n\n((?:- .*\n)+)", entry)[1]
            assert "unverified" not in grounds
            shown += [name] if "Offered only" not in entry else []
        for quote, target, first, last in re.findall(r"“(.*?)” — \[.*?\]\((.*?)#L(\d+)(?:-L(\d+))?\)", text):
            source, first, last = urljoin(path, target), int(first), int(last or first)
            lines = files[source].split("\n")[first - 1 : last]
            assert " ".join(quote.replace("\\", "").split()) in " ".join(" ".join(lines).split())
            cited[source].add((first, last))
    assert sorted(shown) == [applied.id for applied in review.ledger.applied]
    return cited


@pytest.mark.parametrize("made", [central_review, delegate_review, disputed_review])
def test_every_applied_edit_in_a_record_has_a_warrant_that_links_to_its_quote(made):
    assert checked_links(made(), FILES)["src/gateway.py"] == {(3, 3)}


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_links_into_an_excerpt_count_the_lines_of_the_whole_file(end):
    filler = "".join(f"Paragraph {number} is about\x0c office\u2028 furniture.\n\n" for number in range(400))
    policy = f"\ufeff{filler}Uploaded photos are deleted\n90 days after the claim closes.\n\n{filler}"
    files = {path: text.replace("\n", end) for path, text in FILES.items()} | {
        "docs/policy/retention.md": policy.replace("\n", end),
        ".github/specpanel.yml": "route: central\ncontext: {budget: 1000, include: [docs/policy/**, src/**]}",
    }
    edits = [edit(DELETED, "Policy.", facts=[RETENTION]), edit(SMALLER, "Gateway.", facts=[SIZE_LIMIT])]
    review, _ = run_review(ScriptedPanel({"editor": editor(edits)}), files, stages=[revise])
    assert review.ledger.applied[0].warrant.facts[0].ref.size < 4000 < len(policy)
    assert checked_links(review, files) == {
        "docs/policy/retention.md": {(801, 802)},
        "src/gateway.py": {(3, 3)},
    }
