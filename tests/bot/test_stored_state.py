"""State that an earlier version stored still opens. docs/state.md says what to do if this fails."""

import asyncio
import json
from typing import get_args

import pytest

from specpanel.app.events import Event
from specpanel.app.state import State
from specpanel.app.workspace import Workspace
from specpanel.context.tree import DiskTree
from specpanel.journal.stores import FolderStore, MemoryStore
from specpanel.method import pipeline
from specpanel.method.sitting import Sitting
from specpanel.model.budget import Limit
from specpanel.model.client import Models
from specpanel.model.steps import spent
from specpanel.review.review import begin, whole_method
from tests.rig.life import DECIDED
from tests.rig.panel import FILES, REVISED, SPEC
from tests.rig.stored_state import FOLDER, MOVED_TO


@pytest.fixture
def state():
    stored = FolderStore(FOLDER)
    return State(MemoryStore({path: stored.read(path) for path in stored.paths("")}))


def test_it_holds_every_kind_of_event():
    batches = [json.loads(path.read_bytes()) for path in (FOLDER / "log").iterdir()]
    stored = {event["kind"] for batch in batches for event in batch["events"]}
    assert stored == {kind.model_fields["kind"].default for kind in get_args(Event)}


def test_it_folds_to_where_the_pull_request_stood(state):
    (spec,) = state.specs.values()
    rejected, reviewed = spec.runs
    assert (spec.path, spec.lease, spec.waivers) == (MOVED_TO, None, {})
    assert (rejected.rejected_by, rejected.proposal.subject.text) == ("maintainer", SPEC)
    assert (reviewed.status, reviewed.review.ledger.text) == ("complete", DECIDED)
    assert [delivery.how for delivery in reviewed.deliveries] == ["commit", "commit"]
    assert state.spent[reviewed.name] == pytest.approx(spent(reviewed.journal).usd)


def test_its_steps_replay_with_no_model(state, tmp_path):
    for path, text in FILES.items():
        FolderStore(tmp_path).create(path, text.encode())
    run, tree = state.spec(MOVED_TO).runs[-1], DiskTree(tmp_path)
    workspace = Workspace(tree, lambda *_: tree, lambda _: frozenset(), lambda _: None)
    sitting = Sitting(
        review=begin(run.proposal, None, whole_method(run.proposal)),
        models=Models(run.journal, Limit(0, 0), connect=lambda: pytest.fail("A model was asked.")),
        load=workspace.loader(run.proposal),
        on_progress=lambda _: None,
    )
    asyncio.run(pipeline.review(sitting))
    assert sitting.review.ledger.text == REVISED
