import re

import pytest
import yaml

from specpanel.cli.init import WORKFLOW_PATH, init
from specpanel.config.load import load_config
from specpanel.config.settings import CONFIG_PATH, Config
from specpanel.context.paths import is_spec
from specpanel.errors import BadInput
from specpanel.git import Git


@pytest.fixture
def repository(tmp_path):
    Git(tmp_path).run("init", "--initial-branch=trunk")
    return tmp_path


def write(root, path, text="# Title\n"):
    (root / path).parent.mkdir(parents=True, exist_ok=True)
    (root / path).write_text(text, "utf-8")


def workflow(root):
    return yaml.load((root / WORKFLOW_PATH).read_bytes(), yaml.BaseLoader)


def config(root):
    return load_config((root / CONFIG_PATH).read_bytes())


def triggers(root, path):
    """Reads the paths as GitHub does: ** crosses folders anywhere, and * does not."""
    filters = "|".join(map(re.escape, workflow(root)["on"]["pull_request"]["paths"]))
    return re.fullmatch(filters.replace(r"\*\*", ".*").replace(r"\*", "[^/]*"), path)


def test_an_empty_repository_gets_the_defaults_and_the_next_steps(repository):
    said = init(repository, "acme/specpanel@v2")
    assert config(repository) == Config()
    assert (
        workflow(repository)["jobs"]["specpanel"]["uses"]
        == "acme/specpanel/.github/workflows/specpanel.yml@v2"
    )
    assert workflow(repository)["on"]["push"]["branches"] == ["trunk"]
    assert "Found no specs" in said
    assert "1. Store your API key: gh secret set ANTHROPIC_API_KEY" in said


def test_the_placeholder_is_the_first_thing_to_fix(repository):
    assert "1. In both files, replace YOUR-ORG/specpanel" in init(repository, "YOUR-ORG/specpanel@v1")


@pytest.mark.parametrize(
    ("spec", "other"),
    [
        ("plans/größe eins/spec.md", "plans/m1/notes.md"),
        ("specs/001-login/spec.md", "specs/001-login/tasks.md"),
        ("openspec/specs/auth/spec.md", "openspec/project.md"),
        ("openspec/changes/sso/proposal.md", "openspec/changes/archive/2026-01-01-old/proposal.md"),
        ("openspec/changes/sso/specs/auth/spec.md", "openspec/changes/sso/tasks.md"),
        (".kiro/specs/login/requirements.md", ".kiro/specs/login/tasks.md"),
        ("text/0042-traits.md", "text/README.md"),
        ("docs/rfcs/rfc-7-cache.md", "docs/rfcs/README.md"),
    ],
)
def test_both_files_follow_the_layout_that_is_found(repository, spec, other):
    write(repository, spec)
    write(repository, other)
    assert "Found 1 spec in " in init(repository)
    assert is_spec(spec, config(repository))
    assert not is_spec(other, config(repository))
    assert triggers(repository, spec)
    assert not triggers(repository, "src/main.py")


def test_ignored_files_are_no_specs(repository):
    write(repository, ".gitignore", "specs/\n")
    write(repository, "specs/a/spec.md")
    assert "Found no specs" in init(repository)


def test_every_commented_setting_is_valid_once_switched_on(repository):
    init(repository)
    switched_on = re.sub(r"^#(?=\w|  )", "", (repository / CONFIG_PATH).read_text("utf-8"), flags=re.M)
    loaded = load_config(switched_on.encode())
    assert (list(loaded.delegates), loaded.budget) == (["ops", "product"], Config().budget)


def test_an_existing_config_is_kept_and_decides_the_paths(repository):
    mine = 'specs: ["./design/{a,b}/*.md", "docs/adr/", "!docs/adr/old.md"]\n'
    write(repository, CONFIG_PATH, mine)
    write(repository, "plans/m1/spec.md")
    said = init(repository, force=True)
    assert (repository / CONFIG_PATH).read_text() == mine
    assert workflow(repository)["on"]["pull_request"]["paths"] == ["design/**", "docs/adr**"]
    assert f"Kept {CONFIG_PATH}" in said
    assert "plans/**/spec.md, which the config's specs do not list" in said


def test_a_different_workflow_is_replaced_only_by_force(repository):
    write(repository, WORKFLOW_PATH, "name: mine\n")
    with pytest.raises(BadInput, match="--force"):
        init(repository)
    assert workflow(repository) == {"name": "mine"}
    assert not (repository / CONFIG_PATH).exists()
    assert f"Replaced {WORKFLOW_PATH}" in init(repository, force=True)


def test_a_second_run_from_a_subfolder_changes_nothing(repository):
    write(repository, "src/main.py")
    init(repository)
    assert init(repository / "src").startswith(f"Kept {WORKFLOW_PATH}\nKept {CONFIG_PATH}")


def test_the_remotes_default_branch_wins(repository):
    git = Git(repository)
    git.run("-c", "user.name=t", "-c", "user.email=t@example.com", "commit", "--allow-empty", "-m", "Start")
    git.run("update-ref", "refs/remotes/origin/release/next", "HEAD")
    git.run("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/release/next")
    init(repository)
    assert workflow(repository)["on"]["push"]["branches"] == ["release/next"]


@pytest.mark.parametrize("source", ["acme/specpanel", "specpanel@v1", "a/b@v1\nrun: x"])
def test_a_malformed_source_is_refused(repository, source):
    with pytest.raises(BadInput, match="OWNER/REPOSITORY@REF"):
        init(repository, source)
    assert not (repository / ".github").exists()


def test_outside_a_repository_it_says_so(tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    with pytest.raises(BadInput, match="git init"):
        init(tmp_path)
