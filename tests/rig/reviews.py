"""Whole reviews, made by the real pipeline from scripted replies."""

import asyncio
import itertools
import os
import tempfile
from collections import defaultdict
from functools import cache
from pathlib import Path
from unittest import mock

from specpanel.config.load import load_config
from specpanel.context.load import load
from specpanel.context.plan import plan
from specpanel.context.request import Request
from specpanel.context.tree import DiskTree
from specpanel.journal.journal import Journal
from specpanel.journal.stores import MemoryStore
from specpanel.method import pipeline
from specpanel.method.catalogue import catalogue
from specpanel.method.proposal import propose
from specpanel.method.sitting import Sitting
from specpanel.model.budget import Limit
from specpanel.model.client import Models
from specpanel.review.proposal import Proposal, Wishes
from specpanel.review.review import begin, whole_method
from specpanel.review.subject import Subject
from tests.rig.messages import FakeMessages
from tests.rig.panel import DISPUTE, FILES, SILOED_FILES, SPEC, SPEC_PATH, ScriptedPanel


def run_review(
    script,
    files=FILES,
    spec=SPEC,
    previous=None,
    settled=(),
    store=None,
    then=None,
    stages=(pipeline.review,),
):
    """The review, with its edits and questions numbered, and the fake that answered.

    `stages` are what runs after the proposal, and `then` runs after them. Each takes the sitting.
    """
    stages = (*stages, then) if then else stages
    with (
        tempfile.TemporaryDirectory() as folder,
        FakeMessages(script) as fake,
        mock.patch.dict(os.environ, fake.env),
    ):
        for path, text in files.items():
            Path(folder, path).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, path).write_bytes(text.encode())
        subject = Subject(path=SPEC_PATH, text=spec, previous=previous)
        tree = DiskTree(Path(folder))
        review = asyncio.run(_review(tree, subject, settled, store or MemoryStore(), stages))
    return review.but(ledger=numbered(review.ledger)), fake


def numbered(ledger):
    counters = defaultdict(lambda: itertools.count(1))
    return ledger.numbered(lambda letter, _: f"{letter}{next(counters[letter])}")


async def _review(tree, subject, settled, store, stages):
    def read(refs):
        return load(refs, lambda _: tree)

    config = load_config(tree.read(".github/specpanel.yml"))
    found = plan(Request(subject.path, subject.text, config), tree, open_repository=None)
    draft = Proposal(
        run="2027_01_04_upload",
        date="2027-01-04",
        subject=subject,
        config=config,
        wishes=Wishes(),
        scope="global",
        settled=settled,
        plan=found,
        lenses=catalogue(config.lenses),
        panel=(),
        route=found.route,
        route_reason=found.reason,
    )
    models = Models(Journal(store), Limit(5, 10**6))
    try:
        proposal = await propose(models, "scout-1", draft, read, keep_panel=False)
        sitting = Sitting(begin(proposal, stages=whole_method(proposal)), models, read, lambda _: None)
        for stage in stages:
            await stage(sitting)
    finally:
        await models.aclose()
    return sitting.review


@cache
def central_review():
    return run_review(ScriptedPanel())[0]


@cache
def delegate_review():
    return run_review(ScriptedPanel(), SILOED_FILES)[0]


@cache
def disputed_review():
    return run_review(ScriptedPanel(DISPUTE), SILOED_FILES)[0]
