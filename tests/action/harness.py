"""act and buildah, run on what is shipped. `make test-action` fills .tools/ and takes the network away."""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from specpanel.cli.init import WORKFLOW_PATH

ROOT = Path(__file__).parents[2]
TOOLS = ROOT / ".tools"
WHEELS = TOOLS / "wheels"
SOURCE = "acme/specpanel@v1"
PATH = f"{TOOLS}/conda/bin:{TOOLS}/linters/bin:{sys.base_prefix}/bin:/usr/sbin:/usr/bin:/sbin:/bin"
RUN_VARIABLES = ("SERVER_URL", "API_URL", "GRAPHQL_URL", "REPOSITORY", "RUN_ID", "RUN_ATTEMPT")


def from_wheels(folder):
    return {
        "PIP_NO_INDEX": "1",
        "PIP_FIND_LINKS": str(folder),
        "UV_OFFLINE": "1",
        "UV_FIND_LINKS": str(folder),
    }


def run(*command, env=(), cwd=ROOT):
    """Runs a tool with a bare environment. act looks up a public address at every start, hence the check."""
    interfaces = Path("/proc/self/net/dev").read_text().splitlines()[2:]
    assert [line.split(":")[0].strip() for line in interfaces] == ["lo"], (
        "Run this through `make test-action`."
    )
    return subprocess.run(
        list(map(str, command)),
        env={"PATH": PATH, "PIP_CONFIG_FILE": "/dev/null", **dict(env)},
        cwd=cwd,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=600,
    )


def succeed(done):
    assert done.returncode == 0, done.stdout
    return done.stdout


def publish(folder):
    """A copy of the project, as a runner would download it."""
    for name in ("src", "prompts", "requirements", "scripts", ".github"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "action.yml", folder)
    reusable = folder / WORKFLOW_PATH
    name, _, ref = SOURCE.partition("@")
    # act is older than `$/`.
    reusable.write_text(re.sub(r"uses: \$(/\S+)", rf"uses: {name}\1@{ref}", reusable.read_text()))
    return folder


class Act:
    """Runs the workflow in `repository` for events of a FakeGitHub."""

    def __init__(self, github, repository, published, scratch):
        self.github, self.repository, self.published, self.scratch = github, repository, published, scratch

    def __call__(self, event, secrets=(), env=(), variables=()):
        job = self.github.actions_env(event, self.scratch)
        env = {**{f"GITHUB_{name}": job[f"GITHUB_{name}"] for name in RUN_VARIABLES}, **dict(env)}
        env |= {"SHA_REF": event.sha, "GITHUB_REF": event.ref}
        named = {"--env": env, "--secret": {"GITHUB_TOKEN": job["GITHUB_TOKEN"], **dict(secrets)}}
        named["--var"] = dict(variables)
        return run(
            *(
                "act",
                event.name,
                "-W",
                WORKFLOW_PATH,
                "-e",
                job["GITHUB_EVENT_PATH"],
                "-a",
                job["GITHUB_ACTOR"],
            ),
            *("-P", "ubuntu-latest=-self-hosted", "--pull=false", "--action-offline-mode"),
            *("--container-daemon-socket", "-", "--no-cache-server"),
            *("--cache-server-addr", "127.0.0.1", "--artifact-server-addr", "127.0.0.1"),
            *("--local-repository", f"{SOURCE}={self.published}"),
            *(f"{flag}={name}={value}" for flag, pairs in named.items() for name, value in pairs.items()),
            cwd=self.repository,
            env={
                "HOME": tempfile.mkdtemp(dir=self.scratch),
                "ACT_DISABLE_VERSION_CHECK": "1",
                **from_wheels(WHEELS),
            },
        )


class Image:
    """The Dockerfile, built on a Debian base with no engine and no registry."""

    def __init__(self, folder):
        self.storage = folder / "storage"
        base = self.buildah("from", "scratch").strip()
        self.buildah("add", base, TOOLS / "base.tar", "/")
        settings = {"PATH": "/usr/sbin:/usr/bin:/sbin:/bin", **from_wheels("/wheels")}
        self.buildah("config", *(f"--env={name}={value}" for name, value in settings.items()), base)
        self.buildah("commit", "--rm", base, "localhost/base")
        self.buildah(
            *("bud", "--pull-never", "--build-arg", "BASE=localhost/base"),
            *("--volume", f"{WHEELS}:/wheels:ro", "--tag", "localhost/specpanel", ROOT),
        )
        self.container = self.buildah("from", "--pull-never", "localhost/specpanel").strip()
        self.config = json.loads(self.buildah("inspect", self.container))["OCIv1"]["config"]

    def buildah(self, *arguments):
        storage = (
            "--root",
            self.storage / "root",
            "--runroot",
            self.storage / "run",
            "--storage-driver",
            "vfs",
        )
        return succeed(run("buildah", *storage, *arguments, env={"BUILDAH_ISOLATION": "chroot"}))

    def run_job(self, env):
        """Runs the image's own entry point and command, with a job's files mounted as on a runner."""
        files = Path(env["GITHUB_EVENT_PATH"]).parent
        succeed(run("chown", "-R", self.config["User"], files))
        inside = (f"--env={name}={value.replace(str(files), '/github')}" for name, value in env.items())
        command = self.config["Entrypoint"] + self.config["Cmd"]
        return self.buildah("run", "--volume", f"{files}:/github", *inside, self.container, "--", *command)
