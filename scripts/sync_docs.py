"""Refreshes what is generated from the code: whole files, and marked blocks in README.md and docs/*.md.

A block is everything between `<!-- generated: NAME -->` and `<!-- end generated -->`, NAME being a key of
BLOCKS. With --check nothing is written, and the exit code is 1 if anything is out of date.
"""

import argparse
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import yaml

from specpanel.cli.init import caller
from specpanel.config.settings import Config

ROOT = Path(__file__).resolve().parent.parent
MARKED = re.compile(r"(<!-- generated: ([\w-]+) -->\n).*?(<!-- end generated -->)", re.DOTALL)
TYPE_NAMES = {"string": "text", "object": "mapping", "boolean": "`true`, `false`"}


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in [header, ["---"] * len(header), *rows])


def fenced(workflow: str) -> str:
    return f"```yaml\n{workflow}```\n"


def schema() -> dict[str, Any]:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **Config.model_json_schema()}


def settings(section: dict[str, Any], definitions: dict[str, Any], prefix: str = "") -> Iterator[list[str]]:
    for name, setting in section["properties"].items():
        named = next(iter(setting.get("patternProperties", {}).values()), None)
        if "$ref" not in setting:
            default = f"`{json.dumps(setting['default'])}`" if "default" in setting else "required"
            yield [f"`{prefix}{name}`", kind(setting), default, setting["description"]]
        if reference := (named or setting).get("$ref"):
            below = f"{prefix}{name}.NAME." if named else f"{prefix}{name}."
            yield from settings(definitions[reference.rpartition("/")[2]], definitions, below)


def kind(setting: dict[str, Any]) -> str:
    if "enum" in setting:
        return ", ".join(f"`{choice}`" for choice in setting["enum"])
    if setting["type"] == "array":
        return f"list of {kind(setting['items'])}" if "enum" in setting["items"] else "list"
    return TYPE_NAMES.get(setting["type"], str(setting["type"]))


def described(heading: str, file: str, *keys: str) -> str:
    entries = yaml.load((ROOT / file).read_bytes(), yaml.BaseLoader)
    for key in keys:
        entries = entries[key]
    return table([heading, "Meaning"], ([f"`{name}`", meaning(entry)] for name, entry in entries.items()))


def meaning(entry: dict[str, str]) -> str:
    return entry["description"] + (f" Default: `{entry['default']}`." if "default" in entry else "")


REUSABLE = (".github/workflows/specpanel.yml", "on", "workflow_call")
BLOCKS: dict[str, Callable[[], str]] = {
    "caller": lambda: fenced(caller()),
    "single-step": lambda: fenced(caller(single_step=True)),
    "required-check": lambda: fenced(caller(required_check=True)),
    "settings": lambda: table(["Key", "Takes", "Default", "Meaning"], settings(schema(), schema()["$defs"])),
    "action-inputs": lambda: described("Input", "action.yml", "inputs"),
    "action-outputs": lambda: described("Output", "action.yml", "outputs"),
    "workflow-inputs": lambda: described("Input", *REUSABLE, "inputs"),
    "workflow-secrets": lambda: described("Secret", *REUSABLE, "secrets"),
}


def block(match: re.Match[str]) -> str:
    if match[2] not in BLOCKS:
        raise SystemExit(f"There is no generated block {match[2]!r}. Choose from: {', '.join(BLOCKS)}.")
    return match[1] + BLOCKS[match[2]]() + match[3]


def nested_action() -> str:
    """The reusable workflow calls this copy, since some runners are reported to refuse a bare `uses: $/`."""
    action = (ROOT / "action.yml").read_text("utf-8").replace("/scripts/", "/../../../scripts/")
    return f"# Generated from the action.yml at the root by `make docs`.\n{action}"


def wanted(root: Path) -> dict[Path, str]:
    pages = [*root.glob("README.md"), *sorted(root.glob("docs/*.md"))]
    return {
        root / "docs/specpanel.schema.json": json.dumps(schema(), indent=2) + "\n",
        root / ".github/actions/specpanel/action.yml": nested_action(),
        root / ".github/workflow-templates/specpanel.yml": caller(branch="$default-branch"),
        **{page: MARKED.sub(block, page.read_text("utf-8")) for page in pages},
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    parser.add_argument("--root", type=Path, default=ROOT, help="the folder that holds README.md and docs/")
    options = parser.parse_args()
    files = wanted(options.root)
    stale = [file for file, text in files.items() if not file.exists() or file.read_text("utf-8") != text]
    for file in stale:
        name = file.relative_to(options.root)
        print(f"{name} is out of date. Run: make docs" if options.check else f"Wrote {name}")
        if not options.check:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(files[file], "utf-8")
    return int(options.check and bool(stale))


if __name__ == "__main__":
    raise SystemExit(main())
