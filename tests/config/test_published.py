"""What is generated from the code and checked in: the schema, the docs' blocks and the lock files."""

import json
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft202012Validator
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from specpanel.config.load import load_config

ROOT = Path(__file__).parents[2]
SCHEMA = Draft202012Validator(json.loads((ROOT / "docs/specpanel.schema.json").read_bytes()))


def sync_docs(*arguments):
    command = [sys.executable, ROOT / "scripts/sync_docs.py", *arguments]
    return subprocess.run(command, capture_output=True, text=True)


def test_generated_files_and_blocks_are_current():
    done = sync_docs("--check")
    assert done.returncode == 0, done.stdout + done.stderr


def test_a_stale_block_is_noticed_and_refreshed_in_place(tmp_path):
    readme = tmp_path / "README.md"
    readme.write_text("Before\n<!-- generated: caller -->\nstale\n<!-- end generated -->\nAfter\n")
    done = sync_docs("--check", "--root", tmp_path)
    assert (done.returncode, "README.md is out of date" in done.stdout) == (1, True)
    sync_docs("--root", tmp_path)
    assert readme.read_text().startswith("Before\n<!-- generated: caller -->\n```yaml\nname: specpanel\n")
    assert readme.read_text().endswith("```\n<!-- end generated -->\nAfter\n")


def test_the_examples_in_the_reference_pass_the_loader_and_the_schema():
    examples = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/configuration.md").read_text("utf-8"), re.S)
    assert examples
    for example in examples:
        load_config(example.encode())
        SCHEMA.validate(yaml.safe_load(example))


@pytest.mark.parametrize("text", ["budgte: {}", "deliver: comit", "delegates: {Ops: {sources: [x]}}"])
def test_the_schema_refuses_mistakes(text):
    assert not SCHEMA.is_valid(yaml.safe_load(text))


def pins(name):
    text = (ROOT / f"requirements/{name}.txt").read_text()
    assert "://" not in text
    return re.findall(r"^([\w.-]+)==(\S+)", text, re.M)


def test_the_actions_second_install_replaces_nothing_that_its_job_has_imported():
    assert set(pins("start")) < set(pins("runtime"))


def test_the_locks_cover_pyproject():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    groups = project["dependency-groups"]
    for wanted, locked in [
        (project["project"]["dependencies"], pins("runtime")),
        (groups["dev"], pins("runtime") + pins("dev")),
        (groups["installer"], pins("uv")),
        (groups["workflow-linters"], pins("workflow-linters")),
    ]:
        for requirement in map(Requirement, wanted):
            versions = [version for name, version in locked if name == canonicalize_name(requirement.name)]
            assert versions, f"{requirement} is not locked. Run: make lock"
            assert all(version in requirement.specifier for version in versions), f"{requirement}: make lock"
