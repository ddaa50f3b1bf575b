"""`specpanel check`: the instant checks."""

from collections.abc import Sequence
from pathlib import Path

from specpanel.cli.project import locate, read_spec
from specpanel.cli.screen import Screen, print_json, say
from specpanel.context.tree import DiskTree
from specpanel.errors import BadInput
from specpanel.spec.checks import Problem, check


def check_specs(specs: Sequence[Path], as_json: bool) -> int:
    """A file that cannot be read does not keep the others from being checked."""
    found: list[tuple[Path, Problem]] = []
    refused = False
    for spec in dict.fromkeys(specs):
        try:
            found += [(spec, problem) for problem in _problems(spec)]
        except BadInput as error:
            say(f"error: {error}")
            refused = True
    if as_json:
        print_json([{"path": spec.as_posix(), **problem.model_dump()} for spec, problem in found])
    else:
        for spec, problem in found:
            Screen().text(f"{spec}:{problem.line}: {problem.rule}: {problem.message}")
        if not (found or refused):
            say("The instant checks found nothing.")
    return BadInput.exit_code if refused else int(bool(found))


def _problems(spec: Path) -> list[Problem]:
    project, path = locate(spec)
    text, tree = read_spec(project, path), DiskTree(project.root)
    if not text.lstrip("\ufeff").strip():
        raise BadInput(f"{spec} is empty, so there is nothing to check.")
    return check(text, path, tree.read, tree.exists)
