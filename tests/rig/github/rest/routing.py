"""Routes by GitHub's own path templates, and what every endpoint shares: access, look-ups and paging."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import unquote, urlencode

from ..access import authenticate, authenticate_app
from ..payloads import Payloads
from ..wire import Refusal, Reply, invalid, not_found

REPO = "/repos/{owner}/{repo}"
MAX_COMMENT_BYTES = 262_144
ROUTES = []


@dataclass(frozen=True)
class Route:
    method: str
    template: str
    pattern: re.Pattern
    scope: str | None
    handler: Callable


def route(method, template, scope=None, also=None):
    """`scope` is the permission needed, or "app" for a JWT. `also` is an older path that still works."""

    def register(handler):
        for spelling in filter(None, (template, also)):
            pattern = re.compile(re.sub(r"\{(\w+)\}", _group, spelling))
            ROUTES.append(Route(method, template, pattern, scope, handler))
        # A ref may hold slashes, so `/commits/{ref}` must be tried after `/commits/{ref}/status`.
        ROUTES.sort(key=lambda known: -known.template.count("/"))
        return handler

    return register


def _group(match):
    name = match[1]
    if name.endswith(("_id", "_number")):
        return rf"(?P<{name}>\d+)"
    return f"(?P<{name}>{'.*' if name in ('path', 'ref', 'branch', 'basehead') else '[^/]+'})"


def find(method, path):
    for known in ROUTES:
        if known.method == method and (match := known.pattern.fullmatch(path)):
            return known, {name: unquote(value) for name, value in match.groupdict().items()}
    return None, {}


def serve(hub, request):
    known, arguments = find(request.method, request.path)
    if known is None:
        raise not_found()
    with hub.lock:
        call = Call(hub, request)
        if "repo" in arguments:
            call.repo = hub.repos.get(f"{arguments.pop('owner')}/{arguments.pop('repo')}".lower())
        if known.scope == "app":
            call.app = authenticate_app(hub, request)
        else:
            call.grant = authenticate(hub, request)
            if known.template.startswith(REPO):
                call.grant.require(call.repo, known.scope, "write" if request.is_write else "read")
        result = known.handler(call, **arguments)
    return result if isinstance(result, Reply) else Reply(result)


class Call:
    repo = grant = app = None

    def __init__(self, hub, request):
        self.hub = hub
        self.request = request
        self.query = request.query
        self.body = request.body or {}
        self.show = Payloads(hub, request.prefix)

    def stamp(self):
        """The id, user and time of a new record."""
        return self.hub.next_id(), self.grant.user, self.hub.clock.advance()

    def pull(self, number):
        if int(number) not in self.repo.pulls:
            raise not_found()
        return self.repo.pulls[int(number)]

    def commit(self, ref, status=422):
        sha = self.repo.store.resolve(ref)
        if sha is None:
            raise Refusal(status, f"No commit found for SHA: {ref}")
        return sha

    def comment_body(self, resource):
        body = self.body.get("body")
        if not isinstance(body, str) or not body.strip():
            raise invalid(resource, "body", "Body cannot be blank")
        if len(body.encode()) > MAX_COMMENT_BYTES:
            raise invalid(resource, "body", "Body is too long (maximum is 65536 characters)")
        return body

    def page(self, items, show, default_size=30):
        size = min(self._number("per_page"), 100) or default_size
        number, last = self._number("page") or 1, math.ceil(len(items) / size)
        pages = {"prev": number - 1, "first": 1} if number > 1 else {}
        pages |= {"next": number + 1, "last": last} if number < last else {}
        url = self.show.api + self.request.path
        links = [f'<{url}?{urlencode(self.query | {"page": n})}>; rel="{rel}"' for rel, n in pages.items()]
        shown = [show(item) for item in items[(number - 1) * size : number * size]]
        return Reply(shown, headers={"Link": ", ".join(links)} if links else {})

    def _number(self, name):
        value = self.query.get(name, "")
        return int(value) if value.isdecimal() else 0
