"""Jobs, people and events that overlap. A race is staged by holding one request until the rival has acted."""

import json
import signal
from contextlib import ExitStack, contextmanager

import pytest

from specpanel.bot import rounds
from tests.rig.audit import check_at_rest, check_reviewed, check_told, stored_state
from tests.rig.bot import last_answer, our_commits, posted
from tests.rig.forked import until
from tests.rig.life import DECIDED
from tests.rig.panel import PANEL, REVISED, SPEC, SPEC_PATH
from tests.rig.races import at_github, at_model, is_commit, is_push, posts


def test_repeated_events_repeat_nothing(life):
    opened = life.pull.event()
    life.play_through("approve", "rounds")
    approval = life.flow.event
    life.play_through("decide")
    writes = len([request for request in life.world.hub.requests if request.is_write])
    for event in (life.flow.event, approval, opened):
        assert life.world.run(event).code == 0
    later = [request for request in life.world.hub.requests if request.is_write][writes:]
    assert {request.path.rsplit("/")[-1] for request in later} <= {"reactions"}
    life.check("decide")


def test_a_later_event_does_the_work_of_dropped_ones_in_order(life):
    pull, world = life.pull, life.world
    first, _, last = (pull.comment("maintainer", body) for body in ("/approve", "/cancel", "/approve"))
    world.run(pull.comment("bystander", "Nice and/or neat.").event())
    for late in (last, first):
        world.run(late.event())
    life.check("rounds")
    assert [("Cancelled" in answer.body) for answer in posted(pull, "answer")] == [True]


def test_two_approvals_at_once_make_one_run(life):
    pull, world = life.pull, life.world
    events = [pull.comment(login, "/approve").event() for login in ("maintainer", "author")]
    with at_github(world, is_push, count=2) as both:
        jobs = [world.fork(event) for event in events]
        both.wait()
    assert [job.wait().code for job in jobs] == [0, 0]
    life.check("rounds")
    assert max(life.meter.paid.values()) == 1
    assert ["under way" in answer.body for answer in posted(pull, "answer")] == [True]


def test_two_gates_that_post_the_same_answer_both_keep_the_first(life):
    pull, world = life.pull, life.world
    asking = pull.comment("maintainer", "/status")
    with at_github(world, posts("answer")) as held:
        slow = world.fork(asking.event())
        held.wait()
        world.run(asking.event())
        (first,) = posted(pull, "answer")
    assert slow.wait().code == 0
    assert posted(pull, "answer") == [first]
    assert stored_state(world.repo).posted[f"answer-{asking.id}"] == first.id


@contextmanager
def working(life, hold, code=0):
    """The rounds job of an approval, which is held at some point while the block runs."""
    if not life.flow.jobs:
        life.play_through("approve")
    with hold as held:
        worker = life.world.fork(**life.job("rounds"))
        held.wait()
        yield worker
    job = worker.wait()
    assert job.code == code, job.log


def say(life, body):
    """The gate alone, as the rounds job may have the lease."""
    job = life.world.run(life.pull.comment("maintainer", body).event(), mode="gate")
    assert job.code == 0, job.log
    return json.loads(job.outputs["jobs"])


def test_cancel_wins_against_a_checkpoint_and_keeps_what_was_paid_for(life):
    world, meter = life.world, life.meter
    checkpoint = at_github(world, lambda request: is_push(request) and meter.paid["lens-engineer-r1"])
    with at_model(life, "editor"), working(life, checkpoint):
        say(life, "/cancel")
    assert (our_commits(life.pull), life.pull.status.state) == ([], "pending")
    assert "/approve" in life.pull.status.description and meter.is_stored("lens-engineer-r1")
    check_at_rest(life.pull)
    life.play_through("approve", "rounds")
    life.check("rounds")


def test_cancel_is_heard_in_the_middle_of_a_long_call(life, monkeypatch):
    monkeypatch.setattr(rounds, "HEARTBEAT_SECONDS", 0.5)
    with working(life, at_model(life, "synthesizer-r1")) as worker:
        say(life, "/cancel")
        worker.wait()
    assert "Cancelled" in life.pull.status.description
    check_at_rest(life.pull)


def test_cancel_just_before_the_review_is_stored_stops_the_delivery(life):
    with working(life, at_model(life, "grouping")):
        say(life, "/cancel")
    assert (our_commits(life.pull), posted(life.pull, "report")) == ([], [])
    life.play_through("approve", "rounds")
    life.check("rounds")


def test_cancel_during_the_commit_is_told_that_it_came_too_late(undelivered):
    life = undelivered
    with working(life, at_github(life.world, is_commit)):
        assert say(life, "/cancel") == []
    assert "Nothing is running" in last_answer(life.pull)
    life.check("rounds")


def test_two_specs_commit_at_once(world):
    paths = [SPEC_PATH, "plans/other/spec.md"]
    pull = world.open(dict.fromkeys(paths, SPEC))
    event = pull.comment("maintainer", "/approve").event()
    numbers = json.loads(world.run(event, mode="gate", run_id=7).outputs["jobs"])
    with at_github(world, is_commit, count=2) as both:
        jobs = [world.fork(event, mode="rounds", job=number, run_id=7) for number in numbers]
        both.wait()
    assert [job.wait().code for job in jobs] == [0, 0]
    assert [pull.read(path).decode() for path in paths] == [REVISED, REVISED]
    assert (len(our_commits(pull)), len(posted(pull, "report")), pull.status.state) == (2, 2, "success")
    assert world.model.seats.count("editor") == 2
    check_at_rest(pull)


def test_a_push_that_leaves_the_spec_alone_moves_our_commit_onto_it(undelivered):
    life = undelivered
    with working(life, at_github(life.world, is_commit)):
        theirs = life.pull.push({"notes.txt": "Later.\n"})
    life.check("rounds")
    assert our_commits(life.pull)[0].parents == [theirs]


def test_a_push_to_the_spec_is_never_overwritten(undelivered):
    life = undelivered
    pull, theirs = life.pull, SPEC.replace("50 MB", "35 MB")
    with working(life, at_github(life.world, is_commit)):
        head = pull.push({SPEC_PATH: theirs})
    assert (pull.head, pull.status.state) == (head, "pending")
    assert ["changed during the run" in report.body for report in posted(pull, "report")] == [True]
    check_at_rest(pull)


@pytest.mark.parametrize("rival", ["a later attempt", "another run"])
def test_a_job_that_lost_its_lease_writes_nothing_more(life, rival):
    world, meter = life.world, life.meter
    other = {"run_id": 77} if rival == "another run" else {"attempt": 2}
    with ExitStack() as successors_end:
        with working(life, at_model(life, "synthesizer-r3")):
            until(lambda: all(meter.is_stored(f"lens-{lens}-r3") for lens in PANEL), "the checkpoint")
            world.seconds_later = 3600 if rival == "another run" else 0
            held = successors_end.enter_context(at_model(life, "synthesizer-r3"))
            successor = world.fork(**life.job("rounds") | other)
            held.wait()
        assert meter.paid["synthesizer-r3"] == 1  # by the job that has just ended
        assert not meter.is_stored("synthesizer-r3") and not our_commits(life.pull)
    assert successor.wait().code == 0
    check_reviewed(life.pull)


@pytest.mark.parametrize("asleep_at", [is_commit, posts("report")], ids=["commit", "report"])
def test_a_zombie_that_wakes_in_mid_delivery_adds_nothing(undelivered, asleep_at):
    life = undelivered
    with working(life, at_github(life.world, asleep_at)):
        assert life.world.run(**life.job("rounds") | {"attempt": 3}).code == 0
    life.check("rounds")


def test_a_live_lease_keeps_a_second_job_out(life):
    with working(life, at_model(life, "editor")):
        assert say(life, "/approve") == []
        assert life.world.run(**life.job("rounds") | {"run_id": 77}).code == 0
    life.check("rounds")
    assert max(life.meter.paid.values()) == 1


def is_release(life):
    return lambda request: (
        is_push(request) and any("report" in key for key in stored_state(life.world.repo).posted)
    )


def test_a_decision_made_while_the_lease_is_held_is_delivered_by_its_holder(undelivered):
    life = undelivered
    with working(life, at_github(life.world, is_release(life))):
        assert say(life, "/decide Q1 a") == []
        assert len(our_commits(life.pull)) == 1
    check_reviewed(life.pull, DECIDED, commits=2)


def test_a_proposal_made_while_the_lease_is_held_is_shown_by_its_holder(undelivered):
    life = undelivered
    with working(life, at_github(life.world, is_release(life))):
        say(life, "/panel")
    assert len(posted(life.pull, "proposal")) == 2
    assert stored_state(life.world.repo).spec(SPEC_PATH).shown_at


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_cancelled_job_saves_its_steps_and_says_so_itself(life, number):
    with working(life, at_model(life, "synthesizer-r2"), code=3) as worker:
        worker.signal(number)
        worker.wait()
    check_told(life.pull, "cancelled")
    check_at_rest(life.pull)
    life.recover("rounds", "clean-up, re-run")
    life.check("rounds")
    assert len(posted(life.pull, "stop")) == 1
    assert {seat for seat, times in life.meter.paid.items() if times > 1} <= {"synthesizer-r2"}


@pytest.mark.parametrize("kind", ["checkpoint", "progress"])
def test_a_stuck_request_holds_up_no_model_call(life, kind):
    def stuck(request):
        started = is_push(request) and life.meter.paid["lens-engineer-r1"]
        return started if kind == "checkpoint" else request.method == "PATCH"

    with at_model(life, "synthesizer-r1") as first, working(life, at_github(life.world, stuck)):
        first.release()
        until(lambda: life.meter.paid["grouping"], "the last call")
        assert not life.meter.is_stored("grouping")
    life.check("rounds")
