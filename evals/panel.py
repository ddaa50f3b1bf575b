"""The panel, run through the real command line in a scratch repository."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from pydantic import ValidationError

from evals.case import Case
from specpanel.errors import RunStopped
from specpanel.git import Git
from specpanel.review.review import Review

REVIEW_FILE = "review.json"
COMMAND = (sys.executable, "-m", "specpanel", "review")
# The same commits on every machine, whatever the user's own settings.
GIT_ENV = {"GIT_CONFIG_GLOBAL": os.devnull} | {
    f"GIT_{role}_{field}": value
    for role in ("AUTHOR", "COMMITTER")
    for field, value in {"NAME": "evals", "EMAIL": "evals@example.com", "DATE": "2026-01-01T00:00Z"}.items()
}


def is_finished(folder: Path) -> bool:
    return (folder / REVIEW_FILE).is_file()


def run(case: Case, folder: Path) -> None:
    """The scratch repository stays until the review is whole, so that another call resumes it."""
    scratch = folder / "scratch"
    repo = scratch / case.name
    if not (repo / ".specpanel").is_dir():
        shutil.rmtree(scratch, ignore_errors=True)
        check_out(case, repo)
        (scratch / ".gitignore").write_text("*\n")
    done = subprocess.run(
        [*COMMAND, case.key.spec, "--yes", "--json"], cwd=repo, stdin=subprocess.DEVNULL, capture_output=True
    )
    if not _is_whole(done.stdout):
        said = done.stderr.decode(errors="replace").strip()[-600:]
        raise RunStopped(f"specpanel review gave no finished review (exit {done.returncode}): {said}")
    run_folder = repo / ".specpanel" / Review.model_validate_json(done.stdout).proposal.run
    shutil.copytree(run_folder / "journal", folder / "journal", dirs_exist_ok=True)
    _keep_pages(run_folder, (repo / case.key.spec).parent, folder / "pages")
    (scratch / REVIEW_FILE).write_bytes(done.stdout)
    (scratch / REVIEW_FILE).replace(folder / REVIEW_FILE)
    shutil.rmtree(scratch)


def check_out(case: Case, repo: Path) -> None:
    """Main holds the sources and any earlier spec. A branch adds or changes the spec."""
    shutil.copytree(case.repo, repo)
    git, spec = Git(repo, GIT_ENV), repo / case.key.spec
    if case.before is None:
        spec.unlink()
    else:
        spec.write_bytes(case.before.encode())
    git.run("init", "--initial-branch=main")
    git.run("add", ".")
    git.run("commit", "--message=Import the project")
    git.run("switch", "--create", "spec")
    spec.write_bytes(case.spec.encode())
    git.run("add", ".")
    git.run("commit", "--message=Propose the spec")


def _keep_pages(run_folder: Path, spec_folder: Path, pages: Path) -> None:
    """What the author would read, for whoever tunes the prompts. Scoring needs none of it."""
    shutil.copytree(run_folder, pages, ignore=shutil.ignore_patterns("journal"), dirs_exist_ok=True)
    shutil.copytree(spec_folder, pages / "revised", dirs_exist_ok=True)
    (pages / ".gitignore").write_text("*\n")


def _is_whole(output: bytes) -> bool:
    """An inconclusive review is whole, and is scored as it stands."""
    try:
        return not Review.model_validate_json(output).remaining
    except ValidationError:
        return False
