"""The hand-written parts of the manual, held to the code. `make docs` generates the other tables."""

import re
import tomllib
from pathlib import Path

import click
import pytest

from specpanel.app.commands import MOST_COMMANDS
from specpanel.bot import delivering, leases, pull, retry, rounds
from specpanel.cli.main import INTERRUPTED, specpanel
from specpanel.config import syntax
from specpanel.config.load import load_config
from specpanel.config.settings import Lenses
from specpanel.errors import BadInput, RunStopped
from specpanel.method.catalogue import catalogue
from specpanel.render.memory import RecordKind, record_prefix
from specpanel.render.pages import COMMENT_LIMIT
from specpanel.spec.checks import check
from specpanel.spec.document import MAX_SPEC_BYTES

ROOT = Path(__file__).parents[1]
MANUAL = sorted(f"docs/{file.name}" for file in ROOT.glob("docs/*.md"))
PAGES = ["README.md", "CHANGELOG.md", "evals/README.md", *MANUAL]
EVERY_FAULT = """\
# Upload

See [the plan](gone.md) and [the end](#end). The owner is TBD.

- FR-001: An upload must be fast.
- FR-001: An upload MUST be logged.

## Risks

## Example

```
"""


def text_of(page):
    return (ROOT / page).read_text("utf-8")


def rows(page, first_heading):
    """The cells of the table whose header starts with this."""
    table = re.search(rf"(?m)^\| {first_heading} \|.*\n\|[-| ]+\n((?:\|.*\n)+)", text_of(page))
    return [[cell.strip() for cell in row.split("|")[1:-1]] for row in table[1].splitlines()]


def names(cell):
    return re.findall(r"`([^`]+)`", cell)


def problems(text, page):
    return check(text, page, lambda path: (ROOT / path).read_bytes(), lambda path: (ROOT / path).exists())


@pytest.mark.parametrize("page", PAGES)
def test_links_and_anchors_resolve(page):
    dead = [found for found in problems(text_of(page), page) if found.rule.startswith("dead-")]
    assert [f"line {found.line}: {found.message}" for found in dead] == []


@pytest.mark.parametrize("page", PAGES)
def test_the_scripts_and_make_targets_named_exist(page):
    text = text_of(page)
    scripts = re.findall(r"(?<![\w/])(?:benchmarks|scripts|tests)/[\w/]+\.(?:py|sh|tsv)", text)
    assert [script for script in scripts if not (ROOT / script).exists()] == []
    targets = set(re.findall(r"(?m)(?:`|^(?=make [a-z-]+(?:$| +#| &&)))make ([a-z-]+)", text))
    assert targets <= set(re.findall(r"(?m)^([a-z-]+):", text_of("Makefile")))


def test_the_readme_lists_every_page():
    assert [page for page in MANUAL if f"]({page})" not in text_of("README.md")] == []


def test_the_terminal_page_has_every_command_and_option():
    usages = {names(row[0])[0].split()[1]: row[0] for row in rows("docs/terminal.md", "Command")}
    documented = {command: set(re.findall(r"--[a-z-]+", usage)) for command, usage in usages.items()}
    for option, commands, _ in rows("docs/terminal.md", "Option"):
        for command in commands.split(", "):
            documented[command] |= {name.split()[0] for name in names(option)}
    assert documented == {
        name: {
            flag
            for option in command.params
            if isinstance(option, click.Option) and not option.hidden
            for flag in option.opts
        }
        for name, command in specpanel.commands.items()
    }


def test_the_exit_codes():
    codes = [int(row[0]) for row in rows("docs/terminal.md", "Exit code")]
    assert codes == [0, 1, BadInput.exit_code, RunStopped.exit_code, INTERRUPTED]


def test_the_lenses_and_their_classes():
    listed = {name: kind for kind, cell in rows("docs/method.md", "Class") for name in names(cell)}
    assert listed == {name: lens.kind for name, lens in catalogue(Lenses()).items()}


def test_the_names_of_the_records():
    listed = {names(row[0])[0] for row in rows("docs/method.md", "Record")}
    assert listed == {f"{record_prefix('spec.md', kind)}.md" for kind in RecordKind.__args__}


def test_the_rules_of_the_instant_checks():
    listed = {names(row[0])[0] for row in rows("docs/checks.md", "Rule")}
    assert listed == {found.rule for found in problems(EVERY_FAULT, "spec.md")}


def test_the_order_of_the_packages():
    contracts = tomllib.loads(text_of("pyproject.toml"))["tool"]["importlinter"]["contracts"]
    assert [" | ".join(names(row[0])) for row in rows("docs/architecture.md", "Package")] == (
        contracts[0]["layers"]
    )


def test_the_sample_of_mistakes_is_what_the_loader_says():
    with pytest.raises(BadInput) as refusal:
        load_config(b"budgte: {}\n\ndeliver: comit\n")
    assert f"```text\n{refusal.value}\n```" in text_of("docs/configuration.md")


@pytest.mark.parametrize(
    ("page", "words"),
    [
        ("commands", f"| {MAX_SPEC_BYTES / 1e6:g} MB in a spec"),
        ("commands", f"| {pull.MOST_SPECS} specs"),
        ("commands", f"| {pull.MOST_FILES:,} changed files"),
        ("commands", f"| {MOST_COMMANDS} commands"),
        ("commands", f"| {delivering.MOST_SUGGESTIONS} suggestions"),
        ("commands", f"| {COMMENT_LIMIT:,} characters"),
        ("commands", f"| {rounds.DEADLINE_SECONDS / 60:g} minutes for a job"),
        ("configuration", f"at most {syntax.MAX_BYTES / 1024:g} KiB, {syntax.MAX_DEPTH} levels"),
        ("configuration", f"and {syntax.MAX_VALUES:,} values"),
        ("state", f"| Length | {leases.LEASE_SECONDS / 60:g} minutes"),
        ("state", f"every {rounds.HEARTBEAT_SECONDS:g} seconds"),
        ("state", f"Tried again for {sum(retry.PAUSES):.0f} seconds"),
        ("state", f"waits {sum(retry.LONG_PAUSES) / 60:.0f} minutes"),
        ("state", f"lifts within {retry.LONGEST_WAIT / 60:g} minutes"),
    ],
)
def test_a_stated_limit_is_the_codes(page, words):
    assert words in text_of(f"docs/{page}.md")
