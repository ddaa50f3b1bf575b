"""action.yml and the reusable workflow under act, around a stand-in for the program."""

import json
import shutil
from pathlib import Path

import pytest

from specpanel.cli.init import WORKFLOW_PATH, caller
from tests.action.harness import SOURCE, succeed

pytestmark = pytest.mark.action

SHOW_OUTPUTS = """\
  after:
    needs: specpanel
    runs-on: ubuntu-latest
    steps:
      - run: echo got $OUTPUTS
        env:
          OUTPUTS: ${{ toJSON(needs.specpanel.outputs) }}
"""


@pytest.fixture
def pull(hub):
    return hub.repo("acme/app").open_pull({"plans/a/spec.md": "# A\n"})


@pytest.fixture
def observe(act, tmp_path):
    """Runs the workflow, and gives act's result and what each start of the program saw."""
    shutil.copy(Path(__file__).with_name("stand_in.py"), act.published / "src/specpanel/__main__.py")
    log = tmp_path / "log"
    log.touch()

    def run(event, env=(), **options):
        done = act(event, env={"STAND_IN_LOG": log, **dict(env)}, **options)
        return done, [json.loads(line) for line in log.read_text().splitlines()]

    return run


def steps(starts):
    return sorted((start["mode"], start.get("SPECPANEL_JOB", "")) for start in starts)


def test_an_empty_input_leaves_the_jobs_variable_alone(observe, repository, pull):
    (repository / WORKFLOW_PATH).write_text(caller(SOURCE, single_step=True))
    defaults = "budget: {run: $5}\nspecs: ['$(false)']"
    done, [start] = observe(
        pull.event(), env={"ANTHROPIC_API_KEY": "from-the-job"}, variables={"SPECPANEL_DEFAULTS": defaults}
    )
    succeed(done)
    assert (start["ANTHROPIC_API_KEY"], start["SPECPANEL_DEFAULTS"]) == ("from-the-job", defaults)
    assert (start["argv"], start["isolated"], start["extras"]) == (["action"], 1, [])
    assert start["GITHUB_TOKEN"].startswith("ghs_")
    assert "ANTHROPIC_BASE_URL" not in start


@pytest.mark.parametrize(("provider", "extra"), [("bedrock", "boto3"), ("vertex", "google")])
def test_a_providers_packages_are_installed_when_it_is_named(observe, repository, pull, provider, extra):
    (repository / WORKFLOW_PATH).write_text(
        caller(SOURCE, single_step=True) + f"          provider: {provider}\n"
    )
    _, [start] = observe(pull.event())
    assert (start["SPECPANEL_PROVIDER"], start["extras"]) == (provider, [extra])


def test_each_job_of_the_gate_gets_its_rounds_and_the_outputs_reach_the_caller(observe, repository, pull):
    inputs = "    with: {app-id: '7', federation-rule-id: rule}\n"
    (repository / WORKFLOW_PATH).write_text(caller(SOURCE) + inputs + SHOW_OUTPUTS)
    done, starts = observe(
        pull.comment("maintainer", "/approve").event(),
        secrets={"ANTHROPIC_API_KEY": "a-key"},
        variables={"SPECPANEL_DEFAULTS": "votes: 3"},
    )
    assert steps(starts) == [("gate", ""), ("rounds", "1"), ("rounds", "2")]
    names = ("ANTHROPIC_API_KEY", "SPECPANEL_DEFAULTS", "SPECPANEL_APP_ID", "ANTHROPIC_FEDERATION_RULE_ID")
    assert {tuple(start[name] for name in names) for start in starts} == {("a-key", "votes: 3", "7", "rule")}
    assert json.loads(succeed(done).partition("| got ")[2].splitlines()[0]) == {
        name: f"rounds-{name}" for name in ("cost", "edits", "open-disputes", "outcome", "report-url")
    }


def test_a_gate_with_no_jobs_starts_no_rounds(observe, pull):
    done, starts = observe(pull.event(), env={"STAND_IN_JOBS": "[]"})
    succeed(done)
    assert steps(starts) == [("gate", "")]


def test_a_failed_gate_still_starts_the_rounds_that_it_found(observe, pull):
    done, starts = observe(pull.event(), env={"STAND_IN_FAILS": "gate"})
    assert done.returncode
    assert steps(starts) == [("cleanup", ""), ("gate", ""), ("rounds", "1"), ("rounds", "2")]


def test_failed_rounds_are_cleaned_up_in_their_job_and_again_after_it(observe, pull):
    done, starts = observe(pull.event(), env={"STAND_IN_FAILS": "rounds", "STAND_IN_JOBS": "[4]"})
    assert done.returncode
    assert [start["mode"] for start in starts] == ["gate", "rounds", "cleanup", "cleanup"]
    assert [start.get("SPECPANEL_JOB") for start in starts] == [None, "4", "4", None]


@pytest.mark.parametrize("single_step", [False, True])
@pytest.mark.parametrize("kind", ["bot", "no slash", "plain issue"])
def test_a_comment_that_can_hold_no_command_starts_nothing(observe, repository, pull, kind, single_step):
    (repository / WORKFLOW_PATH).write_text(caller(SOURCE, single_step=single_step))
    event = pull.comment(
        "maintainer", "Nice." if kind == "no slash" else "/approve", bot=kind == "bot"
    ).event()
    if kind == "plain issue":
        del event.payload["issue"]["pull_request"]
    done, starts = observe(event)
    succeed(done)
    assert starts == []
