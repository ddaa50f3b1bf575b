"""A repository with the bot switched on, against the fake GitHub and the scripted Messages server."""

import io
import os
import re
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

from specpanel.bot import delivering, leases, retry, rounds, state_ref, venue
from specpanel.bot.main import main, run
from specpanel.bot.runner import Runner
from specpanel.model.failures import Backoff
from tests.rig.forked import Forked
from tests.rig.github import FakeGitHub
from tests.rig.messages import FakeMessages
from tests.rig.panel import FILES, SPEC, SPEC_PATH, ScriptedPanel


def _no_delay(backoff, setback, delay=Backoff.delay):
    delay(backoff, setback)  # which raises when patience has run out
    return 0


@dataclass
class Job:
    """A finished workflow job."""

    code: int
    log: str
    env: dict

    def __post_init__(self):
        assert "Traceback" not in self.log, self.log

    @property
    def outputs(self):
        lines = Path(self.env["GITHUB_OUTPUT"]).read_text().splitlines()
        return dict(line.split("=", 1) for line in lines)

    @property
    def summary(self):
        return Path(self.env["GITHUB_STEP_SUMMARY"]).read_text()


class World:
    def __init__(self, folder, files=FILES, config="", script=None, simulation=None):
        self.folder = folder
        self.hub = FakeGitHub(folder)
        self.panel = script or ScriptedPanel()
        self.model = FakeMessages(self.panel, simulation)
        self._files = files | ({".github/specpanel.yml": config} if config else {})
        self.seconds_later = 0  # how far the jobs' clock is ahead, which lets a lease run out
        self.waits = []  # the seconds that jobs in this process would have slept for GitHub
        self._stack = ExitStack()

    def __enter__(self):
        self._stack.enter_context(self.hub)
        self._stack.enter_context(self.model)
        self.repo = self.hub.repo("acme/app", self._files)
        return self

    def __exit__(self, *error):
        return self._stack.__exit__(*error)

    def env(self, event, mode="", job="", run_id=None, attempt=1, token=None, **more):
        actions = self.hub.actions_env(event, self.folder, run_id=run_id, attempt=attempt, token=token)
        model = {} if event.from_fork else self.model.env
        ours = {"SPECPANEL_MODE": mode, "SPECPANEL_JOB": str(job)}
        return {"PATH": os.environ["PATH"], "HOME": str(self.folder)} | actions | model | ours | more

    def run(self, event, **options):
        """In this process, and with no waits between retries."""
        env, log = self.env(event, **options), io.StringIO()
        with self._as_job(env, log):
            code = run(Runner.from_environment())
        return Job(code, log.getvalue(), env)

    def fork(self, event, **options):
        """Like `run`, but in a process of its own: it can be signalled, and run beside others."""
        env = self.env(event, **options)
        path = Path(env["RUNNER_TEMP"]) / "log"
        path.touch()

        def job():
            with path.open("w") as log, self._as_job(env, log):
                return main()

        process = Forked(job, lambda code: Job(code, path.read_text(), env))
        self._stack.callback(process.kill)
        return process

    @contextmanager
    def _as_job(self, env, log):
        clock = SimpleNamespace(time=lambda: time.time() + self.seconds_later, sleep=self.waits.append)
        with ExitStack() as stack:
            stack.enter_context(mock.patch.dict(os.environ, env, clear=True))
            stack.enter_context(redirect_stdout(log))
            for module in (retry, state_ref, delivering, leases, venue):
                stack.enter_context(mock.patch.object(module, "time", clock))
            stack.enter_context(mock.patch.object(rounds, "FIRST_RETRY_SECONDS", 0.01))
            stack.enter_context(mock.patch.object(Backoff, "delay", _no_delay))
            yield

    def spawn(self, event, **options):
        """As the action starts it, in a new interpreter."""
        command = [sys.executable, "-I", "-m", "specpanel", "action"]
        env = self.env(event, **options)
        return subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)

    def open(self, files=None, **options):
        """A pull request whose `opened` event has been handled."""
        pull = self.repo.open_pull(files or {SPEC_PATH: SPEC}, **options)
        self.last = self.run(pull.event("opened"))
        return pull

    def say(self, pull, body, by="maintainer", **options):
        self.last = self.run(pull.comment(by, body).event(), **options)
        return self.last

    def push(self, pull, files, force=False, **options):
        pull.push(files, force=force)
        self.last = self.run(pull.event("synchronize"), **options)
        return self.last

    def reviewed(self, files=None, **options):
        pull = self.open(files, **options)
        assert self.say(pull, "/approve").code == 0, self.last.log
        return pull


def posted(pull, kind):
    """Our comments of one kind: proposal, report, answer, stop or trouble."""
    return [c for c in pull.bot_comments if re.match(rf"<!-- specpanel:{kind}-", c.body)]


def last_answer(pull):
    return posted(pull, "answer")[-1].body


def our_commits(pull):
    return [commit for commit in pull.commits if "Specpanel-Delivery:" in commit.message]
