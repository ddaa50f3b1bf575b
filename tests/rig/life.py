"""A pull request's life as the reusable workflow runs it, with a snapshot before each job."""

import copy
import itertools
import json
from dataclasses import dataclass, replace

from tests.rig.audit import Meter, check_reviewed, check_told, comment_keys, stored_state
from tests.rig.bot import our_commits, posted
from tests.rig.panel import REVISED, SPEC, SPEC_PATH

COMMANDS = {"approve": "/approve", "decide": "/decide Q1 a"}
DECIDED = REVISED.replace("should be quick", "finish within 10 seconds")
# What a person, or the workflow, does about a job that died.
RECOVERIES = ("re-run", "clean-up, re-run", "/approve", "clean-up, /approve")
_run_ids = itertools.count(1)


@dataclass(frozen=True)
class Flow:
    """One run of the workflow."""

    event: object
    run_id: int
    attempt: int = 1
    jobs: tuple = ()

    def options(self, mode, job=""):
        return {"event": self.event, "mode": mode, "job": job, "run_id": self.run_id, "attempt": self.attempt}


class Life:
    """Its stages are `opened`, `approve` and `decide`, which are gates, and `rounds`."""

    def __init__(self, world, suggests=False):
        self.world, self.meter, self._suggests = world, Meter(world), suggests
        self.pull = world.repo.open_pull({SPEC_PATH: SPEC})
        self.stages = ["opened", "approve", "rounds", *([] if suggests else ["decide"])]
        self.flow = None
        self._proved = set()
        self._clean_words = {}  # the status after each stage, the first time through

    def start(self, event):
        self.flow = Flow(event, next(_run_ids))

    def say(self, body):
        self.start(self.pull.comment("maintainer", body).event())

    def begin(self, stage):
        if stage != "rounds":
            self.say(COMMANDS[stage]) if stage in COMMANDS else self.start(self.pull.event())

    def job(self, stage):
        return self.flow.options("rounds", 1) if stage == "rounds" else self.flow.options("gate")

    def play(self, stage):
        """Like the matrix, `rounds` runs only if the gate asked for it."""
        if stage == "rounds" and not self.flow.jobs:
            return
        job = self.world.run(**self.job(stage))
        self.meter.job_ended()
        assert job.code == 0, job.log
        if stage != "rounds":
            self.flow = replace(self.flow, jobs=tuple(json.loads(job.outputs["jobs"])))

    def play_through(self, *stages):
        for stage in stages:
            self.begin(stage)
            self.play(stage)

    def clean_up(self, stage):
        job = self.world.run(**self.job(stage) | {"mode": "cleanup"})
        assert job.code == 0, job.log

    def recover(self, stage, how):
        if "clean-up" in how:
            self.clean_up(stage)
            self._check_cleaned_up(stage)
        if "re-run" in how:
            self.flow = replace(self.flow, attempt=self.flow.attempt + 1)
        else:
            self.world.seconds_later += 0 if "clean-up" in how else 3600
            self.say("/approve")
            if stage == "rounds":
                self.play("approve")
        self.play(stage)

    def check_to_the_end(self, stage):
        """From a state that has been played to the end once, the rest is not played again."""
        self.check(stage)
        here, later = (stage, self._fingerprint()), self.stages[self.stages.index(stage) + 1 :]
        if later and here not in self._proved:
            self.play_through(later[0])
            self.check_to_the_end(later[0])
            self._proved.add(here)

    def check(self, stage):
        pull = self.pull
        self.meter.check()
        if stage == "decide":
            check_reviewed(pull, DECIDED, commits=2)
            assert sum("is settled" in answer.body for answer in posted(pull, "answer")) == 1
        elif stage == "rounds":
            check_reviewed(pull, *((SPEC, 0, 1) if self._suggests else ()))
        else:
            resumes = self.flow.attempt > 1 and self.flow.jobs and posted(pull, "stop")
            assert pull.status.state == ("error" if resumes else "pending"), pull.status
            assert sum("/approve" in note.body for note in posted(pull, "proposal")) <= 1
            assert posted(pull, "proposal") and not posted(pull, "trouble")
            return
        clean = self._clean_words.setdefault(stage, pull.status.description)
        assert pull.status.description == clean, f"The status is untrue: {pull.status}"

    def snapshot(self):
        """Returns the function that brings it back. Git's objects only grow, so its refs are enough."""
        world, repo, pull, meter = self.world, self.world.repo, self.pull, self.meter

        def copied(fields):
            shared = (world.hub, repo, repo.store, pull, *world.hub.users.values())
            return copy.deepcopy(fields, {id(thing): thing for thing in shared})

        fields, refs = copied((vars(repo), vars(pull), meter.paid, meter.repeated)), repo.refs()
        flow, seconds_later = self.flow, world.seconds_later

        def restore():
            with world.hub.lock:
                repo.__dict__, pull.__dict__, meter.paid, meter.repeated = copied(fields)
                for name in repo.refs() | refs:
                    repo.store.set_ref(name, refs.get(name))
            self.flow, world.seconds_later = flow, seconds_later
            for kept in (world.hub.requests, world.model.requests, world.waits, world.panel.overrides):
                kept.clear()
            world.hub.intercept = None
            meter.leave_alone()

        return restore

    def _check_cleaned_up(self, stage):
        """Either the dead job's work is done, or the pull request says that it is not."""
        if stage == "approve" or self.pull.status.state == "error":
            check_told(self.pull, "The job ended before")
        else:
            self.check(stage)

    def _fingerprint(self):
        state, pull = stored_state(self.world.repo), self.pull
        specs = [
            (spec.proposals, spec.postings, not spec.shown_at, spec.requested, spec.declined, not spec.lease)
            for spec in state.specs.values()
        ]
        runs = [([job.state for job in run.jobs], run.deliveries != []) for run in state.runs.values()]
        kinds = [[key.split("-")[0] for key in keys] for keys in (comment_keys(pull), sorted(state.posted))]
        shown = pull.status.description, len(our_commits(pull)), kinds
        return repr((specs, runs, len(state.handled), shown, self.flow.attempt, self.flow.jobs))
