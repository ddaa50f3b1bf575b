"""A project on disk, and the `specpanel` program run in it: in this process, or in one of its own."""

import io
import json
import os
import subprocess
import sys
import time
from contextlib import chdir, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

import yaml

from specpanel.__main__ import main
from tests.rig.panel import SPEC_PATH

PROGRAM = (sys.executable, "-m", "specpanel")
DELIBERATION = "plans/upload/deliberations/spec-deliberation.md"
VALIDATION = "plans/upload/adversarial-reviews/spec-validation.md"
# No settings of the person who runs the tests reach git.
GIT_ENV = {
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_SYSTEM": os.devnull,
    "GIT_AUTHOR_EMAIL": "author@example.com",
    "GIT_COMMITTER_EMAIL": "author@example.com",
}


@dataclass
class Result:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def errors(self):
        return [line for line in self.err.splitlines() if line.startswith("error: ")]


class _Stream(io.TextIOWrapper):
    def __init__(self, terminal, typed=""):
        super().__init__(io.BytesIO(typed.encode()), encoding="utf-8", newline="\n")
        self._terminal = terminal

    def isatty(self):
        return self._terminal

    @property
    def text(self):
        self.flush()
        return self.buffer.getvalue().decode()


class Terminal:
    """`env` is laid over an environment from which every model setting has been taken."""

    def __init__(self, root, files, env=None, git=True):
        self.root = Path(root).resolve()
        self.env = dict(env or {})
        self.root.mkdir(parents=True, exist_ok=True)
        self.write(files)
        if git:
            self.git("init", "-q", "-b", "main")
            self.git("config", "user.name", "author")
            self.commit()

    def write(self, files):
        for path, content in files.items():
            (self.root / path).parent.mkdir(parents=True, exist_ok=True)
            (self.root / path).write_bytes(content if isinstance(content, bytes) else content.encode())

    def read(self, path=SPEC_PATH):
        return (self.root / path).read_bytes().decode()

    def git(self, *arguments):
        done = subprocess.run(
            ["git", *arguments], cwd=self.root, env=self.environment(), check=True, capture_output=True
        )
        return done.stdout.decode()

    def commit(self):
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", "Save")

    def files(self):
        """The project's own files, without git's and the runs'."""
        paths = (file.relative_to(self.root) for file in self.root.rglob("*") if file.is_file())
        own = (path for path in paths if path.parts[0] not in (".git", ".specpanel"))
        return {path.as_posix(): (self.root / path).read_bytes() for path in own}

    @property
    def runs(self):
        return sorted(log.parents[1] for log in self.root.glob(".specpanel/*/journal/log"))

    def state(self, number=-1):
        return yaml.safe_load((self.runs[number] / "state.yml").read_bytes())

    def wait_for_state(self, reached):
        """The run's files follow its steps a moment later."""
        deadline = time.monotonic() + 20
        while time.monotonic() < deadline:
            if (self.runs[-1] / "state.yml").exists() and reached(state := self.state()):
                return state
            time.sleep(0.01)
        raise TimeoutError("state.yml never got there")

    def environment(self):
        # Without cached bytecode, each process would spend seconds compiling the SDK.
        settings = ("ANTHROPIC_", "SPECPANEL_", "GITHUB_", "GIT_", "FORCE_COLOR", "PYTHONDONTWRITEBYTECODE")
        kept = {name: value for name, value in os.environ.items() if not name.startswith(settings)}
        screen = {"NO_COLOR": "1", "TERM": "dumb", "COLUMNS": "110", "SPECPANEL_DEBUG": "1"}
        return kept | GIT_ENV | screen | self.env

    def run(self, *arguments, typed=None, cwd=""):
        """With `typed`, a list of lines, stdin and stdout pass for a terminal."""
        terminal = typed is not None
        keys = _Stream(terminal, "".join(f"{line}\n" for line in typed or ()))
        out, err = _Stream(terminal), _Stream(False)
        with (
            chdir(self.root / cwd),
            mock.patch.dict(os.environ, self.environment(), clear=True),
            mock.patch.multiple(sys, argv=["specpanel", *map(str, arguments)], stdin=keys),
            redirect_stdout(out),
            redirect_stderr(err),
        ):
            try:
                main()
            except SystemExit as end:
                return Result(end.code, out.text, err.text)
        raise AssertionError("main() did not exit")

    def spawn(self, *arguments, **streams):
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(
            [*PROGRAM, *map(str, arguments)],
            cwd=self.root,
            env=self.environment(),
            text=True,
            **pipes | streams,
        )

    def run_process(self, *arguments):
        with self.spawn(*arguments) as process:
            out, err = process.communicate(timeout=60)
        return Result(process.returncode, out, err)
