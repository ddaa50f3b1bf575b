"""Tell REST, GraphQL and git requests apart, and hand each to its server."""

import json
import re
from urllib.parse import parse_qsl

from . import rest, smart_http
from .wire import Refusal, Request

MUTATION = re.compile(r"^\s*mutation\b", re.MULTILINE)


def parse(method, target, headers, body):
    path, _, query_string = target.partition("?")
    query = dict(parse_qsl(query_string, keep_blank_values=True))
    if git := smart_http.PATH.fullmatch(path):
        pushes = "git-receive-pack" in (git["action"], query.get("service"))
        writes = pushes and method == "POST" and body != smart_http.FLUSH
        kind = "git-push" if pushes else "git-fetch"
        return Request(method, path, "", query, kind, writes, body, headers, f"/{{repo}}/{git['action']}")
    data = _json(body)
    if method == "POST" and path in ("/graphql", "/api/graphql"):
        writes = isinstance(data, dict) and bool(MUTATION.search(str(data.get("query"))))
        prefix = path.removesuffix("/graphql")
        return Request(method, "/graphql", prefix, query, "graphql", writes, data, headers, "/graphql")
    prefix = "/api/v3" if path.startswith("/api/v3/") else ""
    path = path.removeprefix(prefix)
    route, _ = rest.find(method, path)
    return Request(
        method, path, prefix, query, "rest", method != "GET", data, headers, route and route.template
    )


def _json(body):
    try:
        return json.loads(body) if body else None
    except ValueError:
        return body


def serve(hub, request):
    if request.kind.startswith("git-"):
        return smart_http.serve(hub, request)
    try:
        if not isinstance(request.body, dict | None):
            raise Refusal(400, "Problems parsing JSON")
        if request.kind == "graphql":
            from . import graphql_api  # slow to import, and many tests never need it

            return graphql_api.serve(hub, request)
        return rest.serve(hub, request)
    except Refusal as refusal:
        return refusal.reply()
