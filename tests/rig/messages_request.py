"""A request as the fake Messages server sees it, and the rules by which the real one rejects it."""

import hashlib
import json
import math
from dataclasses import dataclass, field

PARAMETERS = {"model", "max_tokens", "messages", "system", "stream", "output_config", "metadata"}
BLOCK_FIELDS = {
    "text": {"type", "text", "cache_control"},
    "thinking": {"type", "thinking", "signature"},
}
UNSUPPORTED_KEYWORDS = {"minimum", "maximum", "minLength", "maxLength", "maxItems", "oneOf", "default"}


class Rejected(Exception):
    def __init__(self, status, message, headers=None, error_code=None):
        self.status, self.message, self.headers, self.error_code = status, message, headers or {}, error_code


def tokens(text):
    return math.ceil(len(text.encode()) / 4)


def digest(*parts):
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


@dataclass
class Block:
    role: str
    content: dict
    before: str  # a hash of all the blocks before it
    prefix: str  # and of those with this one

    @property
    def tokens(self):
        if self.content["type"] == "thinking":
            return int(self.content["signature"].rpartition(":")[2])
        return tokens(self.content["text"])


@dataclass
class Request:
    """Times are `time.monotonic()`. `usage` is what was billed, with the API's field names."""

    seat: str
    body: dict = field(repr=False)
    raw: bytes = field(repr=False)
    headers: dict = field(repr=False)
    path: str
    started: float
    attempt: int = 1  # counts every request of this seat, from 1
    first_token: float | None = None
    ended: float | None = None
    status: int | None = None
    usage: dict = field(default_factory=dict)

    def __post_init__(self):
        self.blocks, prefix = [], ""
        for turn in [{"role": "system", "content": self.body.get("system", [])}, *self.body["messages"]]:
            content = turn["content"]
            for part in [{"type": "text", "text": content}] if isinstance(content, str) else content:
                bare = {key: value for key, value in part.items() if key != "cache_control"}
                before, prefix = prefix, digest(prefix, turn["role"], bare)
                self.blocks.append(Block(turn["role"], part, before, prefix))

    @property
    def model(self):
        return self.body["model"]

    @property
    def schema(self):
        return self.body.get("output_config", {}).get("format", {}).get("schema")

    @property
    def text(self):
        """All the prompt's text: the system prompt and every turn."""
        return "\n\n".join(block.content.get("text", "") for block in self.blocks)

    @property
    def last_turn(self):
        content = self.body["messages"][-1]["content"]
        return content if isinstance(content, str) else "\n\n".join(part["text"] for part in content)

    @property
    def breakpoints(self):
        return [n for n, block in enumerate(self.blocks) if "cache_control" in block.content]

    @property
    def schema_tokens(self):
        return tokens(json.dumps(self.schema)) if self.schema else 0

    @property
    def input_tokens(self):
        return self.schema_tokens + sum(block.tokens for block in self.blocks)


def signature(account, prefix, thinking_tokens):
    return f"{digest(account, prefix)[:32]}:{thinking_tokens}"


def check(request, *, account, context_window):
    for problem in _problems(request, account, context_window):
        raise Rejected(400, problem)


def _problems(request, account, context_window):
    body = request.body
    for name in body.keys() - PARAMETERS:
        yield f"{name}: not supported by this model"
    if not body.get("stream"):
        yield "this fake serves only streamed requests"
    if not 1 <= body.get("max_tokens", 0) <= 128_000:
        yield "max_tokens: must be between 1 and 128000"
    if not body["messages"] or {body["messages"][0]["role"], body["messages"][-1]["role"]} != {"user"}:
        yield "messages: the conversation must start and end with a user message"
    if len(request.breakpoints) > 4:
        yield "A maximum of 4 blocks with cache_control may be provided"
    for block in request.blocks:
        yield from _block_problems(block, account)
    if request.schema:
        yield from schema_problems(request.schema)
    if request.input_tokens > context_window:
        yield f"prompt is too long: {request.input_tokens} tokens > {context_window} maximum"


def _block_problems(block, account):
    kind = block.content["type"]
    for name in block.content.keys() - BLOCK_FIELDS[kind]:
        yield f"{name}: Extra inputs are not permitted"
    if kind == "text" and not block.content["text"].strip():
        yield "text content blocks must contain non-whitespace text"
    if kind == "thinking" and block.content["signature"] != signature(account, block.before, block.tokens):
        yield "Invalid `signature` in `thinking` block"


def schema_problems(schema):
    """Why the API would turn down a reply schema. A definition's fields count once, however often used."""
    definitions = schema.get("$defs", {})
    nodes = [node for root in (schema, *definitions.values()) for node in _nodes(root)]
    objects = [node for node in nodes if node.get("type") == "object"]
    for node in nodes:
        for keyword in node.keys() & UNSUPPORTED_KEYWORDS:
            yield f"output_config.format.schema: `{keyword}` is not supported"
    if any(node.get("additionalProperties") is not False for node in objects):
        yield "output_config.format.schema: `additionalProperties` must be false"
    fields = [(name in o.get("required", ()), f) for o in objects for name, f in o["properties"].items()]
    if (optional := sum(not required for required, _ in fields)) > 24:
        yield f"Schemas contain too many optional parameters ({optional}); the limit is 24"
    if (unions := sum("anyOf" in f or isinstance(f.get("type"), list) for _, f in fields)) > 16:
        yield f"Schemas contain too many parameters with union types ({unions}); the limit is 16"
    if _recursive(schema, definitions, ()):
        yield "output_config.format.schema: recursive schemas are not supported"


def _nodes(node):
    yield node
    items = [node["items"]] if "items" in node else []
    for child in (*node.get("properties", {}).values(), *node.get("anyOf", ()), *items):
        yield from _nodes(child)


def _recursive(node, definitions, path):
    names = {child["$ref"].rpartition("/")[2] for child in _nodes(node) if "$ref" in child}
    return any(name in path or _recursive(definitions[name], definitions, (*path, name)) for name in names)
