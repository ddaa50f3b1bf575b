"""The installed schemas, ready to check a value against."""

import json
from functools import cache

from graphql import build_schema
from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

from .location import FOLDER, INSTALL


def _read(name):
    if not (FOLDER / name).exists():
        raise FileNotFoundError(f"GitHub's schemas are not in {FOLDER}. Run `{INSTALL}`.")
    return (FOLDER / name).read_text(encoding="utf-8")


def _allow_null(node):
    """OpenAPI 3.0 says `nullable`, which JSON Schema does not know."""
    if node.get("nullable") is True:
        return {"if": {"type": "null"}, "else": node}
    return node


class Document:
    def __init__(self, name):
        self.data = json.loads(_read(name), object_hook=_allow_null)
        self.operations = self.data["operations"]
        self._validator = Draft202012Validator({"components": self.data["components"]})
        # The one known gap: GitHub sends a null `head.repo` once the fork is deleted.
        head = self.data["components"]["schemas"]["pull-request"]["properties"]["head"]["properties"]
        head["repo"] = _allow_null(head["repo"] | {"nullable": True})

    def resolve(self, node):
        if "$ref" not in node:
            return node.get("else", node)
        kind, name = node["$ref"].split("/")[-2:]
        return self.resolve(self.data["components"][kind][name])

    def json_schema(self, holder):
        """The JSON schema of a request body or a response, or None if it has none."""
        return self.resolve(holder).get("content", {}).get("application/json", {}).get("schema")

    def problems(self, schema, value):
        for error in self._validator.evolve(schema=schema).iter_errors(value):
            cause = best_match([error])
            yield f"{cause.json_path}: {cause.message[-200:]}"


@cache
def rest():
    return Document("rest.json")


@cache
def events():
    return Document("events.json")


@cache
def graphql():
    return build_schema(_read("schema.graphql"), assume_valid=True)
