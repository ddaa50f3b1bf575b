"""Every workflow that is shipped, written or shown passes GitHub's schemas and the workflow linters."""

import pytest

from specpanel.cli.init import CONFIG_PATH, DEFAULT_SOURCE, WORKFLOW_PATH, caller
from tests.action.harness import ROOT, SOURCE, run, succeed

pytestmark = pytest.mark.action


@pytest.fixture
def workflows(repository, tmp_path):
    shown = []
    for variant in ("single_step", "required_check"):
        shown.append(tmp_path / f"{variant}.yml")
        shown[-1].write_text(caller(**{variant: True}))
    return [*ROOT.glob(".github/workflow*/*.yml"), repository / WORKFLOW_PATH, *shown]


def test_actionlint(workflows):
    succeed(run("actionlint", "-config-file", ".github/actionlint.yaml", *workflows))


def test_shellcheck():
    succeed(run("shellcheck", ".ci/run", *ROOT.glob("scripts/*.sh")))


def test_zizmor(workflows, tmp_path):
    # Callers name specpanel by tag, until whoever publishes it has a SHA to give them.
    names = (source.partition("@")[0] for source in (DEFAULT_SOURCE, SOURCE))
    policies = ", ".join(f"{name}/*: ref-pin" for name in dict.fromkeys(names))
    config = tmp_path / "zizmor.yml"
    config.write_text(f"rules: {{unpinned-uses: {{config: {{policies: {{{policies}, '*': hash-pin}}}}}}}}")
    succeed(run("zizmor", "--offline", "--strict-collection", "--config", config, "action.yml", *workflows))


def test_schemas(workflows, repository):
    succeed(run("check-jsonschema", "--builtin-schema", "vendor.github-workflows", *workflows))
    succeed(run("check-jsonschema", "--builtin-schema", "vendor.github-actions", "action.yml"))
    succeed(run("check-jsonschema", "--schemafile", "docs/specpanel.schema.json", repository / CONFIG_PATH))
