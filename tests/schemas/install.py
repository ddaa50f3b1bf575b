"""Fetch GitHub's schemas with npm, and keep the parts that the fake serves."""

import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from tests.rig.github.rest import ROUTES

from .location import FOLDER, SOURCES

EVENTS = ("pull-request", "issue-comment", "push", "workflow-dispatch", "merge-group")
OPERATIONS = sorted({(route.method, route.template) for route in ROUTES})


def download(package, member):
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["npm", "pack", "--loglevel=error", package], cwd=folder, check=True)
        with tarfile.open(next(Path(folder).glob("*.tgz")), "r|gz") as archive:
            found = next(entry for entry in archive if entry.name == f"package/{member}")
            return archive.extractfile(found).read()


def with_components(document, operations):
    """`operations`, and the components that they reach."""
    components, waiting = {}, [operations]
    while waiting:
        part = waiting.pop()
        if isinstance(part, list):
            waiting += part
        elif isinstance(part, dict):
            waiting += part.values()
            if "$ref" in part:
                kind, name = part["$ref"].split("/")[-2:]
                if name not in components.setdefault(kind, {}):
                    components[kind][name] = document["components"][kind][name]
                    waiting.append(components[kind][name])
    return json.dumps({"operations": operations, "components": components}).encode()


def extract_rest(data):
    document = json.loads(data)
    served = {f"{method} {path}": document["paths"][path][method.lower()] for method, path in OPERATIONS}
    return with_components(document, served)


def extract_events(data):
    document = json.loads(data)
    sent = {name: hook["post"] for name, hook in document["webhooks"].items() if name.startswith(EVENTS)}
    return with_components(document, sent)


def main():
    stamp, wanted = FOLDER / "installed.json", json.dumps([SOURCES, OPERATIONS, EVENTS])
    if stamp.exists() and stamp.read_text() == wanted:
        return
    if not shutil.which("npm"):
        sys.exit("GitHub's schemas come from npm, which is not on PATH. Install Node.js and run this again.")
    FOLDER.mkdir(parents=True, exist_ok=True)
    extractors = {"rest.json": extract_rest, "events.json": extract_events, "schema.graphql": bytes}
    for name, source in SOURCES.items():
        (FOLDER / name).write_bytes(extractors[name](download(*source)))
    stamp.write_text(wanted)


if __name__ == "__main__":
    main()
