"""Discovery in other processes gives what it gives in ours."""

import os

import pytest

from specpanel.config.settings import Config
from specpanel.context import plan as planning
from specpanel.context import sieve
from specpanel.context.aside import aside
from specpanel.errors import BadInput, RunStopped
from specpanel.spec.document import decode
from tests.context.repos import SPEC, SPEC_PATH, crowd, filler, paths, plan_for, refuse
from tests.rig.messages import FakeMessages
from tests.rig.panel import FILES, ScriptedPanel
from tests.rig.terminal import Terminal

LARGE = crowd(60, lines=300) | {
    "docs/größe der exporte.md": "An invoice export ends at the gateway timeout.\n"
}


@pytest.fixture
def calls(monkeypatch):
    made = []

    def noted(function, *arguments):
        made.append(function.__name__)
        return aside(function, *arguments)

    for module in (planning, sieve):
        monkeypatch.setattr(module, "aside", noted)
    return made


def test_a_large_repository_is_planned_aside(make_tree, calls):
    tree = make_tree(LARGE)
    found = planning.plan_aside(planning.Request(SPEC_PATH, SPEC, Config()), tree, refuse)
    assert (found, calls) == (plan_for(tree), ["plan"])
    assert "docs/größe der exporte.md" in paths(found.sources)


@pytest.mark.parametrize(
    "settings",
    [
        {"context": {"include": ["acme/policy:docs/**"]}},
        {"delegates": {"ops": {"sources": [" acme/policy:docs/**"]}, "eng": {"sources": ["misc/**"]}}},
    ],
)
def test_other_repositories_are_opened_by_the_caller(make_tree, settings):
    request = planning.Request(SPEC_PATH, SPEC, Config.model_validate(settings))
    assert "`acme/policy` was not read" in planning.plan_aside(request, make_tree(LARGE), refuse).notes[0]


def test_a_scan_in_shares_keeps_the_same_files(make_tree, calls, monkeypatch):
    tree = make_tree(LARGE)
    monkeypatch.setattr(sieve, "RANKED_BYTES", 0)
    whole = plan_for(tree, config={"context": {"budget": 2000}})
    monkeypatch.setattr(sieve, "BYTES_A_PROCESS", 1000)
    monkeypatch.setattr(os, "cpu_count", lambda: 3)
    assert (plan_for(tree, config={"context": {"budget": 2000}}), calls) == (whole, ["_scan"] * 3)


def test_a_message_for_the_user_comes_back_and_so_does_a_death():
    with pytest.raises(BadInput, match=r"spec\.md.*UTF-8"):
        aside(decode, b"\xff\xfe", "spec.md")
    with pytest.raises(RunStopped, match="died: exit code 9"):
        aside(os._exit, 9)


def test_the_repositorys_own_modules_are_not_imported(tmp_path, monkeypatch):
    (tmp_path / "pickle.py").write_text("raise SystemExit('imported')")
    monkeypatch.chdir(tmp_path)
    assert aside(abs, -3) == 3


def test_the_terminal_shows_the_scout_the_sources_of_a_large_repository(tmp_path):
    with FakeMessages(ScriptedPanel()) as model:
        terminal = Terminal(tmp_path, FILES | LARGE | {SPEC_PATH: SPEC + filler(20)}, model.env)
        done = terminal.run_process("review", SPEC_PATH)
    assert "Traceback" not in done.err
    assert "An invoice export ends at the gateway timeout." in str(model.requests[0].body)
