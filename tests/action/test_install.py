"""scripts/install.sh on machines that lack something."""

import os
import shutil
import sys

import pytest

from tests.action.harness import PATH, ROOT, WHEELS, from_wheels, publish, run, succeed
from tests.rig.bot import World, posted
from tests.rig.panel import SPEC, SPEC_PATH

pytestmark = pytest.mark.action


def python_that(folder, setup):
    """The real Python, which runs `setup` before any code that it is given with -c."""
    python = folder / "python"
    python.write_text(
        f'#!/bin/sh\n[ "$2" = -c ] && exec {sys.executable} -I -c "import sys; {setup}\n$3"\n'
        f'exec {sys.executable} "$@"\n'
    )
    python.chmod(0o755)
    return python


def install(folder, root=ROOT, **env):
    return run(
        root / "scripts/install.sh",
        folder / "a venv",
        "runtime",
        env={"HOME": folder, **from_wheels(WHEELS), **env},
    )


@pytest.mark.parametrize(
    ("setup", "message"),
    [
        ("sys.version_info = (3, 9)", "is too old. specpanel needs Python 3.11 or later"),
        ("sys.modules.update(pip=None, ensurepip=None)", "apt-get install python3-venv"),
    ],
)
def test_an_unfit_python_is_explained(tmp_path, setup, message):
    done = install(tmp_path, SPECPANEL_PYTHON=python_that(tmp_path, setup))
    assert done.returncode == 2
    assert message in done.stdout


def test_a_python_with_venv_but_no_pip_will_do(tmp_path):
    succeed(install(tmp_path, SPECPANEL_PYTHON=python_that(tmp_path, "sys.modules.update(pip=None)")))
    code = "import anthropic, specpanel.resources as r; print(r.PROMPTS)"
    assert succeed(run(tmp_path / "a venv/bin/python", "-I", "-c", code)).strip() == str(ROOT / "prompts")


def test_the_active_environment_can_be_installed_into(tmp_path):
    python = tmp_path / "a venv/bin/python"
    succeed(run(sys.executable, "-m", "venv", python.parents[1]))
    succeed(install(tmp_path, PATH=f"{python.parent}:{PATH}"))
    succeed(run(python, "-I", "-c", "import anthropic, specpanel"))


def test_a_package_that_differs_from_its_hash_is_refused(tmp_path):
    root = publish(tmp_path / "copy")
    name, version, *_ = next(WHEELS.glob("idna-*")).name.split("-")
    (root / "requirements/runtime.txt").write_text(f"{name}=={version} --hash=sha256:{'0' * 64}\n")
    done = install(tmp_path, root)
    assert done.returncode
    assert "Hash mismatch" in done.stdout


@pytest.fixture
def hosted(tmp_path):
    """A job that starts from nothing, on a runner that cannot get the model's SDK by default."""
    wheels = tmp_path / "wheels"
    shutil.copytree(WHEELS, wheels, copy_function=os.symlink, ignore=shutil.ignore_patterns("anthropic-*"))
    with World(tmp_path) as world:

        def job(event, wheels=wheels):
            env = world.env(event) | from_wheels(wheels) | {"PATH": PATH}
            return run("bash", ROOT / "scripts/action.sh", env=env)

        yield world, job


def test_without_the_models_libraries_a_proposal_names_the_cause_and_commands_work(hosted):
    world, job = hosted
    pull = world.repo.open_pull({SPEC_PATH: SPEC})
    failed = job(pull.event("opened"))
    assert (failed.returncode, "anthropic" in failed.stdout, "Traceback" in failed.stdout) == (3, True, False)
    assert "libraries could not be installed" in pull.bot_comments[0].body

    succeed(job(pull.comment("maintainer", "/panel").event(), WHEELS))
    assert "Comment `/approve` to start" in posted(pull, "proposal")[-1].body

    succeed(job(pull.comment("maintainer", "/waive It is a typo.").event()))
    assert pull.status.state == "success"
