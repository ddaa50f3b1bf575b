"""A repository with the bot switched on, against the fake GitHub and the scripted Messages server."""

import io
import os
import re
import subprocess
import sys
import time
from contextlib import ExitStack, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

from specpanel.bot import delivering, retry, state_ref
from specpanel.bot.main import run
from specpanel.bot.runner import Runner
from tests.rig.github import FakeGitHub
from tests.rig.messages import FakeMessages
from tests.rig.panel import FILES, SPEC, SPEC_PATH, ScriptedPanel


@dataclass
class Job:
    """A finished workflow job."""

    code: int
    log: str
    env: dict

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
        hurried = mock.Mock(wraps=time, sleep=lambda _: None)
        with ExitStack() as stack:
            stack.enter_context(mock.patch.dict(os.environ, env, clear=True))
            stack.enter_context(redirect_stdout(log))
            for module in (retry, state_ref, delivering):
                stack.enter_context(mock.patch.object(module, "time", hurried))
            code = run(Runner.from_environment())
        assert "Traceback" not in log.getvalue(), log.getvalue()
        return Job(code, log.getvalue(), env)

    def spawn(self, event, **options):
        """As the action starts it. For jobs that run at the same time, or are killed."""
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
