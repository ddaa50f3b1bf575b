"""Small repositories, and plans for them."""

import os
import tempfile
from pathlib import Path

from specpanel.config.settings import Config
from specpanel.context.plan import Request, plan
from specpanel.context.tree import DiskTree
from specpanel.errors import BadInput
from specpanel.git import Git

SPEC_PATH = "plans/export/spec.md"
SPEC = "# Invoice export\n\nUsers export their invoices. An export must finish before the gateway timeout.\n"


def write(root, files):
    """A `Path` as content makes a symbolic link to it."""
    root.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, Path):
            path.symlink_to(content)
        else:
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return root


def commit(root, subject="Add the files"):
    git = Git(root, {"GIT_CONFIG_GLOBAL": os.devnull})
    git.run("init", "-q")
    git.run("add", ".")
    git.run("-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-qm", subject)
    return git


def folder(tmp_path, files):
    return DiskTree(write(Path(tempfile.mkdtemp(dir=tmp_path)), files))


def refuse(repository):
    raise BadInput("it does not list this repository under `share_with`.")


def plan_for(tree, spec=SPEC, *, config=None, opener=refuse, spec_path=SPEC_PATH, **request):
    return plan(Request(spec_path, spec, Config.model_validate(config or {}), **request), tree, opener)


def paths(refs):
    return {ref.name for ref in refs}


def filler(lines, topic="weather"):
    return "".join(f"Line {number} concerns {topic} only.\n" for number in range(lines))


def crowd(count=40, ending="md", lines=100):
    return {f"misc/note{number}.{ending}": filler(lines + number) for number in range(count)}
