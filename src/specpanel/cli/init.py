"""`specpanel init`: a caller workflow and a config that agree on where the specs are."""

import json
import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from specpanel.config.load import load_config
from specpanel.config.settings import CONFIG_PATH, Config
from specpanel.context.paths import matches, tidy
from specpanel.errors import BadInput, GitFailed
from specpanel.git import Git

# Where workflows find specpanel. A fork sets its own name here, then runs `make docs`.
DEFAULT_SOURCE = "YOUR-ORG/specpanel@v1"
WORKFLOW_PATH = ".github/workflows/specpanel.yml"

LAYOUTS = (
    *Config().specs,
    "specs/**/spec.md",  # spec-kit
    "openspec/specs/**/spec.md",
    "openspec/changes/*/proposal.md",  # One level deep, which leaves out OpenSpec's archive.
    "openspec/changes/*/specs/**/spec.md",
    ".kiro/specs/*/requirements.md",
    ".kiro/specs/*/design.md",
    *(f"{folder}/[0-9]*.md" for folder in ("text", "rfc", "rfcs", "docs/rfc", "docs/rfcs")),
    *(f"{folder}/rfc*.md" for folder in ("rfc", "rfcs", "docs/rfc", "docs/rfcs")),
)

# GitHub's expressions use Jinja's usual braces.
_TEMPLATES = Environment(
    "<%",
    "%>",
    "<<",
    ">>",
    loader=FileSystemLoader(Path(__file__).parent / "templates"),
    undefined=StrictUndefined,
    trim_blocks=True,
    keep_trailing_newline=True,
)
_TEMPLATES.filters["json"] = partial(json.dumps, ensure_ascii=False)


def init(root: Path, source: str = DEFAULT_SOURCE, force: bool = False) -> str:
    """Writes the two files and returns the remaining steps. An existing config is kept, and followed."""
    git = _repository(root)
    config_file, found, branch = git.directory / CONFIG_PATH, _find_specs(git), _default_branch(git)
    names = {**_split(source), "branch": branch, "config_path": CONFIG_PATH}
    if config_file.is_file():
        specs, files = load_config(config_file.read_bytes()).specs, {}
    else:
        specs = tuple(found) or Config().specs
        files = {CONFIG_PATH: _render("config.yml", specs=specs, default=Config(), **names)}
    workflow, workflow_file = caller(source, specs, branch), git.directory / WORKFLOW_PATH
    if not workflow_file.is_file() or workflow_file.read_text("utf-8-sig", "replace") != workflow:
        if workflow_file.exists() and not force:
            raise BadInput(f"{WORKFLOW_PATH} exists and differs. Nothing was written; --force replaces it.")
        files[WORKFLOW_PATH] = workflow
    done = [_write(git.directory, path, files.get(path)) for path in (WORKFLOW_PATH, CONFIG_PATH)]
    placeholder = source.startswith("YOUR-ORG/")
    return _render("steps.txt", done=done, found=found, specs=specs, placeholder=placeholder, **names).strip()


def caller(
    source: str = DEFAULT_SOURCE,
    specs: Sequence[str] = Config().specs,
    branch: str = "main",
    *,
    single_step: bool = False,
    required_check: bool = False,
) -> str:
    """The workflow that a repository needs. Every copy in the docs comes from here."""
    paths = list(dict.fromkeys(_path_filter(spec) for spec in specs if not spec.startswith("!")))
    return _render(
        "workflow.yml",
        paths=paths or ["**"],
        branch=branch,
        single_step=single_step,
        required_check=required_check,
        **_split(source),
    )


def _path_filter(spec: str) -> str:
    """GitHub's filters share only * and ** with globs, so anything else is widened, as is a folder's name."""
    path = re.sub(r"\**[?+\[{].*", "**", tidy(spec)).removesuffix(".")
    return path if path.endswith((".md", "**")) else path.rstrip("*") + "**"


def _split(source: str) -> dict[str, str]:
    if match := re.fullmatch(r"(?P<repository>[\w-]+/[\w.-]+)@(?P<ref>[\w./-]+)", source, re.ASCII):
        return match.groupdict()
    raise BadInput(f"The source {source!r} is not OWNER/REPOSITORY@REF, as in {DEFAULT_SOURCE}.")


def _render(template: str, **values: object) -> str:
    return _TEMPLATES.get_template(f"{template}.j2").render(values)


def _repository(root: Path) -> Git:
    try:
        return Git(Path(Git(root).text("rev-parse", "--show-toplevel")))
    except (GitFailed, OSError) as error:
        raise BadInput(f"Run this inside a git repository, or run `git init` first ({error}).") from error


def _find_specs(git: Git) -> dict[str, int]:
    paths = git.text("ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0")
    markdown = [path for path in paths if path.endswith(".md")]
    counts = {layout: sum(matches(path, [layout]) for path in markdown) for layout in LAYOUTS}
    return {layout: count for layout, count in counts.items() if count}


def _default_branch(git: Git) -> str:
    if remote := git.text("for-each-ref", "--format=%(symref:lstrip=3)", "refs/remotes/origin/HEAD"):
        return remote
    usual = git.text("for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads/main", "refs/heads/master")
    return usual.partition("\n")[0] or git.text("branch", "--show-current") or "main"


def _write(root: Path, path: str, text: str | None) -> str:
    if text is None:
        return f"Kept {path}"
    file = root / path
    verb = "Replaced" if file.exists() else "Wrote"
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, "utf-8", newline="\n")
    except OSError as error:
        raise BadInput(f"Could not write {path}: {error.strerror}.") from error
    return f"{verb} {path}"
