"""Jobs that die or give up: the pull request is told, and the work goes on from where it stopped."""

import json
import random
from dataclasses import replace

import pytest

from specpanel.bot import rounds
from specpanel.bot.retry import PAUSES
from tests.rig.audit import check_at_rest, check_reviewed, check_told, stored_state
from tests.rig.bot import World, posted
from tests.rig.forked import until
from tests.rig.github import Dropped, LostReply, RateLimit, ServerError
from tests.rig.life import Life
from tests.rig.messages import Reply
from tests.rig.panel import SILOED_FILES, SPEC, SPEC_PATH
from tests.rig.races import at_model, is_commit, is_push, posts
from tests.rig.sweep import Point, Striker


def test_a_kill_in_mid_deliberation_resumes_to_the_same_spec(tmp_path):
    with World(tmp_path, SILOED_FILES) as world:
        life = Life(world)
        life.play_through("opened", "approve")
        striker = Striker(life, "kill", Point("model delegate-product-r2"))
        striker.kill("rounds")
        assert striker.struck and life.meter.is_stored("delegate-ops-r1")
        life.recover("rounds", "clean-up, /approve")
        check_reviewed(life.pull)
        assert not life.meter.repeated and life.meter.paid["delegate-ops-r1"] == 1


def test_a_gate_that_dies_after_queueing_ends_in_an_error(life):
    life.begin("approve")
    Striker(life, "kill", Point("git push")).kill("approve")
    life.clean_up("approve")
    check_told(life.pull, "The job ended before")


def test_a_rounds_job_that_never_got_a_runner_ends_in_an_error(life):
    life.play_through("approve")
    life.world.run(**life.flow.options("cleanup"))
    check_told(life.pull, "The job ended before")


def test_a_clean_up_leaves_another_runs_work_alone(life):
    life.play_through("approve")
    life.world.run(**life.flow.options("cleanup") | {"run_id": 0xDEAD})
    assert (life.pull.status.state, posted(life.pull, "stop")) == ("pending", [])
    assert stored_state(life.world.repo).spec(SPEC_PATH).working


def test_a_gate_that_fails_on_one_spec_still_hands_on_the_other(life):
    world, pull = life.world, life.pull
    life.begin("approve")
    pull.push({"plans/other/spec.md": SPEC + "\nMore.\n"})
    world.panel.overrides["scout-*"] = Reply(status=402)
    gate = world.run(**life.job("approve"))
    life.clean_up("approve")
    assert (gate.code, json.loads(gate.outputs["jobs"])) == (3, [1])
    assert stored_state(world.repo).spec(SPEC_PATH).working and not posted(pull, "stop")


def test_a_re_run_takes_back_the_error_while_it_works(life):
    life.play_through("approve")
    life.clean_up("rounds")
    with at_model(life, "lens-engineer-r1"):
        worker = life.world.fork(**life.job("rounds") | {"attempt": 2})
        until(lambda: life.pull.status.state == "pending", "the status")
    assert worker.wait().code == 0
    life.check("rounds")


def test_the_deadline_stops_a_run_that_approve_then_resumes(life, monkeypatch):
    life.play_through("approve")
    with monkeypatch.context() as patch, at_model(life, "editor"):
        patch.setattr(rounds, "DEADLINE_SECONDS", 1)
        assert life.world.run(**life.job("rounds")).code == 3
    check_told(life.pull, "reached its limit")
    check_at_rest(life.pull)
    life.recover("rounds", "/approve")
    life.check("rounds")


def test_a_delivery_goes_on_when_every_push_loses_its_reply(undelivered):
    undelivered.world.hub.intercept = lambda request: LostReply() if is_push(request) else None
    undelivered.play("rounds")
    undelivered.check("rounds")


def test_an_outage_over_the_end_of_a_run_loses_no_step(life):
    world = life.world
    life.play_through("approve")

    def outage(request):
        return ServerError() if life.meter.paid["lens-engineer-r1"] and sum(world.waits) < 240 else None

    world.hub.intercept = outage
    life.play("rounds")
    life.check("rounds")
    assert max(life.meter.paid.values()) == 1


@pytest.mark.parametrize(
    ("fault", "fails", "cause"),
    [
        (ServerError(), is_commit, "answered 502"),
        (RateLimit(seconds=3000), posts("report"), "rate limit is used up"),
    ],
    ids=["outage", "rate limit"],
)
def test_a_job_that_gives_up_on_github_says_so(undelivered, fault, fails, cause):
    life = undelivered
    world = life.world
    world.hub.intercept = lambda request: fault if fails(request) else None
    assert world.run(**life.job("rounds")).code == 3
    assert sum(world.waits) <= sum(PAUSES)
    check_told(life.pull, cause)
    world.hub.intercept = None
    life.recover("rounds", "re-run")
    life.check("rounds")


@pytest.mark.parametrize(
    ("kind", "limit"),
    [
        ("rest", RateLimit(seconds=100)),
        ("rest", RateLimit(secondary=True, seconds=100)),
        ("git-fetch", RateLimit(status=429)),
    ],
)
def test_a_rate_limit_is_waited_out(life, kind, limit):
    world = life.world
    world.hub.intercept = lambda request: limit if request.kind == kind and not world.waits else None
    life.play_through("approve")
    assert life.flow.jobs == (1,) and 60 <= world.waits[0] <= 100


def test_a_rate_limit_ends_the_progress_edits_and_not_the_run(life):
    world = life.world
    life.play_through("approve")
    limit = RateLimit(secondary=True, seconds=250)
    world.hub.intercept = lambda r: limit if r.method == "PATCH" and not posted(life.pull, "report") else None
    life.play("rounds")
    assert [request.fault for request in world.hub.requests].count(limit) == 1
    life.check("rounds")


def test_a_github_that_fails_one_request_in_eight_is_ridden_out(world):
    chance, life = random.Random(0), Life(world)
    faults = (ServerError(), ServerError(after_write=True), LostReply(), Dropped(), RateLimit(secondary=True))
    world.hub.intercept = lambda _: chance.choice(faults) if chance.random() < 1 / 8 else None
    for stage in life.stages:
        life.begin(stage)
        while world.run(**life.job(stage)).code:
            life.flow = replace(life.flow, attempt=life.flow.attempt + 1)
            assert life.flow.attempt < 20
    life.check("decide")
    assert any(request.fault and request.is_write for request in world.hub.requests)
