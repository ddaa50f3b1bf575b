"""Every fault at every point of a pull request's life. Unless SPECPANEL_SWEEP is `all`, it seeds a sample."""

import os
import random
from contextlib import ExitStack
from functools import cache

import pytest

from specpanel.bot.api import Api
from specpanel.bot.rounds import Worker
from specpanel.bot.thread import Thread
from specpanel.model import client
from specpanel.model.steps import Step
from tests.rig.audit import Meter
from tests.rig.bot import World
from tests.rig.life import RECOVERIES, Life
from tests.rig.sweep import FAULTS, FINISHED, Point, Striker, die_before_delivery

SEED = os.environ.get("SPECPANEL_SWEEP", "1")
ALL = SEED == "all"
JOBS = ("opened", "approve", "rounds", "decide", "suggestions")
SHARES = 4  # a whole sweep is cut into pieces, so that workers end together


class Scene:
    """The moment before one job, and the points that the job passes when nothing goes wrong."""

    def __init__(self, life, stage):
        self.life, self.stage, self.restore = life, stage, life.snapshot()
        watcher = Striker(life)
        watcher.play(stage)
        life.check(stage)
        # A wave's later checkpoints are like its first. The last wave's end the job, so they are kept.
        last = next((p.after for p in reversed(watcher.points) if p.after not in ("", FINISHED)), "")
        kept = [p for p in watcher.points if p.nth == 1 or p.after in ("", last, FINISHED)]
        self.points = sorted(kept)

    def strike(self, fault, point, recoveries=RECOVERIES[:1]):
        """Returns how many cases were checked: none, if the job did not pass that point this time."""
        life, stage = self.life, self.stage
        self.restore()
        striker = Striker(life, fault, point)
        striker.kill(stage) if fault == "kill" else striker.play(stage)
        if not striker.struck:
            assert point.may_not_come, "The job never got there"
            return 0
        if fault != "kill":
            life.check(stage)  # the job rode it out, and a re-run must then change nothing
        back = life.snapshot()
        for how in recoveries:
            back()
            try:
                life.recover(stage, how)
                life.check_to_the_end(stage)
            except AssertionError as error:
                error.add_note(f"Recovered by: {how}")
                raise
        return len(recoveries)


def committing(world):
    life = Life(world)
    for stage in life.stages:
        life.begin(stage)
        yield stage, Scene(life, stage)


def suggesting(world):
    """Only the delivery differs, so this starts from a job that died with the review just stored."""
    life = Life(world, suggests=True)
    life.play_through("opened", "approve")
    die_before_delivery(life)
    yield "suggestions", Scene(life, "rounds")


@pytest.fixture(scope="module")
def scene(tmp_path_factory):
    with ExitStack() as stack:

        @cache
        def scenes(story, config):
            return dict(story(stack.enter_context(World(tmp_path_factory.mktemp("sweep"), config=config))))

        stories = {"suggestions": (suggesting, "deliver: suggest\n")}
        yield lambda job: scenes(*stories.get(job, (committing, "")))[job]


def cases(scene, job, fault):
    points = [point for point in scene.points if point.writes or fault != "lost reply"]
    for index, point in enumerate(points):
        # After a write every recovery is tried, unless the models must run again. Else they take turns.
        in_turn = not (ALL and point.writes) or (job == "rounds" and point.after != FINISHED)
        ways = [RECOVERIES[index % len(RECOVERIES)]] if in_turn else RECOVERIES
        yield point, ways if fault == "kill" else RECOVERIES[:1]


def pieces():
    if ALL:
        return [(job, fault, share) for job in JOBS for fault in FAULTS for share in range(SHARES)]
    chance = random.Random(SEED)
    return [(job, fault, 0) for job in JOBS for fault in ("kill", chance.choice(FAULTS[:3]))]


@pytest.mark.parametrize(("job", "fault", "share"), pieces())
def test_a_fault_changes_nothing_in_the_end(scene, record_property, job, fault, share):
    every = list(cases(scene(job), job, fault))
    if ALL:
        chosen = every[share::SHARES]
    else:
        sure = [(point, ways) for point, ways in every if not point.may_not_come]
        chosen = random.Random(f"{SEED} {job} {fault}").sample(sure, 1)
    failures, counts = [], []
    for point, ways in chosen:
        try:
            counts.append(scene(job).strike(fault, point, ways))
        except AssertionError as error:
            failures.append(f"{point}: {error} {getattr(error, '__notes__', '')}")
    record_property("sweep", (sum(counts), counts.count(0)))
    assert not failures, "\n".join(failures)


POST = Point("POST /issues/{issue_number}/comments")
COMMIT = Point("POST /graphql")
GROUPING = Point("model grouping")


@pytest.mark.parametrize(
    ("broken", "job", "fault", "point", "complaint"),
    [
        ((Api, "commit_with", lambda *_: None), "decide", "kill", COMMIT, "number of commits"),
        ((Thread, "_adopt", lambda *_: None), "decide", "lost reply", POST, "posted twice"),
        ((Api, "set_status", lambda *_: False), "decide", "5xx", POST, "status is untrue"),
        ((Worker, "save", lambda _: True), "rounds", "kill", GROUPING, "More than a wave"),
    ],
)
def test_the_checks_catch_a_broken_bot(scene, monkeypatch, broken, job, fault, point, complaint):
    staged = scene(job)
    monkeypatch.setattr(*broken)
    monkeypatch.setattr(Meter, "patience", 0)
    with pytest.raises(AssertionError, match=complaint):
        staged.strike(fault, point)


def test_the_checks_catch_a_bot_that_ignores_its_journal(scene, monkeypatch):
    staged = scene("rounds")
    staged.restore()
    Striker(staged.life, "kill", Point("model lens-engineer-r2")).kill("rounds")
    monkeypatch.setattr(client, "Step", lambda journal, name: Step(journal, f"{name}-anew"))
    staged.life.recover("rounds", "re-run")
    with pytest.raises(AssertionError, match="Stored calls were repeated"):
        staged.life.check("rounds")
