import importlib.metadata
import os
import subprocess
import sys

import pytest

from specpanel import __version__
from specpanel.cli import check
from tests.rig.panel import REVISED, SILOED_FILES, SPEC, SPEC_PATH

COMMANDS = ("review", "validate", "critique", "check", "context")
BAD_SPECS = {
    "missing.md": "There is no file missing.md",
    "empty.md": "empty",
    "link.md": "link.md is a symbolic link",
    "latin.md": "latin.md is not UTF-8",
    "utf16.md": "utf16.md is not UTF-8",
    "pointer.md": "pointer.md is a Git LFS pointer",
    "plans": "plans is a folder",
}


def loaded_by(terminal, *arguments):
    command = [sys.executable, "-X", "importtime", "-m", "specpanel", *arguments]
    done = subprocess.run(
        command, cwd=terminal.root, env=terminal.environment(), capture_output=True, text=True
    )
    return {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}


@pytest.mark.parametrize(("name", "message"), BAD_SPECS.items())
def test_a_bad_spec_gets_one_message_from_every_command(terminal, fake, name, message):
    terminal.write(
        {
            "empty.md": "\ufeff\r\n",
            "latin.md": f"{SPEC}Größe\n".encode("latin-1"),
            "utf16.md": SPEC.encode("utf-16"),
            "pointer.md": "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n",
        }
    )
    (terminal.root / "link.md").symlink_to(SPEC_PATH)

    for command in COMMANDS:
        result = terminal.run(command, name)
        assert (result.code, result.out, len(result.err.splitlines())) == (2, "", 1), command
        assert message in result.err, command
    assert not fake.seats
    assert not (terminal.root / ".specpanel").exists()


@pytest.mark.parametrize(("key", "message"), [("", "Set ANTHROPIC_API_KEY"), ("sk-ant-wrong-key", "key")])
def test_a_missing_or_wrong_key_loses_nothing(terminal, fake, key, message, tmp_path):
    terminal.env |= {"ANTHROPIC_API_KEY": key, "HOME": str(tmp_path)}

    result = terminal.run("review", SPEC_PATH, "--yes")

    assert (result.code, result.out, len(result.errors), terminal.runs) == (2, "", 1, [])
    assert message in result.errors[0]
    assert "sk-ant" not in result.err
    assert terminal.git("status", "--porcelain") == ""
    terminal.env |= fake.env
    terminal.run("review", SPEC_PATH, "--yes")
    assert (terminal.read(), terminal.runs[0].name.endswith("_upload")) == (REVISED, True)


def test_a_broken_config_is_named_with_its_line(terminal, fake):
    terminal.write({".github/specpanel.yml": "route: auto\nbuget: {run: 1}\n"})

    for command in ("review", "validate", "critique", "context"):
        result = terminal.run(command, SPEC_PATH)
        assert (result.code, len(result.errors)) == (2, 1)
        assert all(words in result.err for words in (".github/specpanel.yml", "2", "budget"))
    assert not fake.seats


def test_a_huge_config_is_refused_unread(terminal):
    terminal.write({".github/specpanel.yml": ""})
    os.truncate(terminal.root / ".github/specpanel.yml", 10**12)

    result = terminal.run("context", SPEC_PATH)

    assert result.errors == ["error: .github/specpanel.yml has 1,000,000,000,000 bytes; the limit is 65,536."]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["reveiw"], "review"),
        (["review"], "See `specpanel review --help`"),
        (["review", SPEC_PATH, "--budget", "nan"], "not an amount"),
        (["review", SPEC_PATH, "--budget", "0"], "not an amount"),
        (["review", SPEC_PATH, "--doc", "/elsewhere.md"], "is outside"),
        (["critique", " "], "The idea is empty"),
    ],
)
def test_a_mistyped_command_exits_2(terminal, arguments, message):
    result = terminal.run(*arguments)

    assert result.code == 2
    assert message in result.errors[0]


def test_a_fault_of_our_own_has_no_traceback(terminal, monkeypatch):
    monkeypatch.setattr(check, "check", lambda *_: 1 / 0)
    terminal.env["SPECPANEL_DEBUG"] = ""

    result = terminal.run("check", SPEC_PATH)

    assert (result.code, len(result.err.splitlines())) == (3, 1)
    assert "ZeroDivisionError" in result.err


def test_help_lists_every_command(terminal):
    listed = terminal.run("--help").out

    assert all(f"\n  {name} " in listed for name in (*COMMANDS, "init", "demo", "action"))


def test_the_version_needs_no_installed_metadata(terminal, monkeypatch):
    monkeypatch.delattr(importlib.metadata, "version")

    assert terminal.run("--version").out == f"specpanel {__version__}\n"


def test_commands_import_only_what_they_need(terminal):
    heavy = {"anthropic", "rich", "jinja2", "github"}

    assert "click" not in loaded_by(terminal, "action")
    assert not loaded_by(terminal, "--help") & {*heavy, "pydantic"}
    assert loaded_by(terminal, "context", SPEC_PATH) & {*heavy, "click"} == {"click"}


def test_init_is_wired(terminal):
    assert terminal.run("init", "--source", "acme/specpanel@v2", cwd="docs").code == 0
    assert "acme/specpanel" in terminal.read(".github/workflows/specpanel.yml")


def test_check_exits_0_1_or_2_and_checks_what_it_can(terminal):
    terminal.write({"clean.md": SPEC.replace("should be quick", "finish within 10 seconds")})

    assert (terminal.run("check", "clean.md").code, terminal.run("check", "clean.md", "--json").json) == (
        0,
        [],
    )
    found = terminal.run("check", "clean.md", SPEC_PATH)
    assert (found.code, found.out.partition(" ")[0]) == (1, f"{SPEC_PATH}:8:")
    partly = terminal.run("check", "missing.md", SPEC_PATH, "--json")
    assert partly.code == 2
    assert [(p["path"], p["line"], p["rule"]) for p in partly.json] == [(SPEC_PATH, 8, "vague-requirement")]


def test_context_lists_what_each_delegate_is_shown(terminal, fake):
    terminal.write(SILOED_FILES)

    listing = terminal.run("context", SPEC_PATH, "--json").json

    assert (list(listing), listing["route"], fake.seats) == (["route", "sources"], "delegates", [])
    assert listing["sources"][1] == {
        "path": "src/gateway.py",
        "bundle": "engineering",
        "bytes": len(SILOED_FILES["src/gateway.py"]),
        "why": "matches `src/**` in `delegates.engineering`",
    }
    assert "Route: central" in terminal.run("context", SPEC_PATH, "--route", "central").out
