"""The fake itself: its accounts and repositories, and the path of every request."""

import itertools
import math
import secrets
import threading
import time
from email.utils import formatdate
from pathlib import Path

from . import dispatch, events
from .access import ACTIONS_BOT, READ_ONLY, READ_WRITE, App, Grant, User, scopes
from .clock import Clock
from .repo import Repo
from .server import Server

PEOPLE = {"author": "write", "maintainer": "admin"}


class FakeGitHub:
    """`intercept` sees each request first, outside any lock, and returns None or a fault.

    An exception in `intercept`, or in the fake, is raised again when the `with` block ends.
    """

    def __init__(self, directory):
        self.directory = Path(directory).absolute() / f"github-{secrets.token_hex(4)}"
        self.requests = []
        self.latency = 0.0
        self.intercept = None
        self.lock = threading.RLock()
        self.clock = Clock()
        self.users = {ACTIONS_BOT: User(ACTIONS_BOT, 41898282)}
        self.repos = {}
        self.grants = {}
        self.apps = []
        self.next_id = itertools.count(3_000_000_001).__next__  # past 32 bits, as comment ids are
        self._user_ids = itertools.count(1001)
        self._run_ids = itertools.count(9_000_000_001)

    def __enter__(self):
        self._server = Server(self._answer)
        self.url = self._server.url
        return self

    def __exit__(self, *_):
        self._server.stop()
        if self._server.crashes:
            raise self._server.crashes[0]

    @property
    def unknown_routes(self):
        return [request for request in self.requests if request.route is None]

    def user(self, login):
        """The account, made on first mention."""
        with self.lock:
            return self.users.setdefault(login.lower(), User(login, next(self._user_ids)))

    def repo(self, full_name, files=None, private=False, permissions=PEOPLE, default_branch="main"):
        """`permissions` maps a login to read, triage, write, maintain or admin."""
        with self.lock:
            repo = Repo(self, full_name, private, permissions, default_branch)
            repo.push(default_branch, files or {"README.md": f"# {repo.name}\n"}, "Start")
            self.repos[full_name.lower()] = repo
            return repo

    def token(self, repo, permissions=READ_WRITE, login=ACTIONS_BOT, lifetime=math.inf):
        """An installation token for one repository, or for a list of them."""
        token = f"ghs_{self.next_id()}_{secrets.token_urlsafe(330)}.fake-{secrets.token_hex(24)}"
        repos = repo if isinstance(repo, list) else [repo]
        self.grants[token] = Grant(self.user(login), repos, scopes(permissions), time.time() + lifetime)
        return token

    def app(self, *repos, slug="specpanel", permissions=READ_WRITE):
        """An App installed on `repos`, with `id`, `client_id`, `private_key` and `user`."""
        app_id = 500 + len(self.apps)
        app = App(app_id, app_id + 7000, slug, self.user(f"{slug}[bot]"), list(repos), scopes(permissions))
        self.apps.append(app)
        return app

    def actions_env(self, event, scratch_dir, run_id=None, attempt=1, token=None, ghes=False):
        """A job's environment. Each call is a new run unless `run_id` is given."""
        return {
            "GITHUB_ACTIONS": "true",
            "GITHUB_SERVER_URL": self.url,
            "GITHUB_API_URL": self.url + ("/api/v3" if ghes else ""),
            "GITHUB_GRAPHQL_URL": self.url + ("/api/graphql" if ghes else "/graphql"),
            "GITHUB_REPOSITORY": event.repo.full_name,
            "GITHUB_EVENT_NAME": event.name,
            "GITHUB_SHA": event.sha,
            "GITHUB_REF": event.ref,
            "GITHUB_ACTOR": event.payload["sender"]["login"],
            "GITHUB_RUN_ID": str(run_id or next(self._run_ids)),
            "GITHUB_RUN_ATTEMPT": str(attempt),
            "GITHUB_TOKEN": token or self.token(event.repo, READ_ONLY if event.from_fork else READ_WRITE),
            **events.job_files(event, scratch_dir),
        }

    def _answer(self, method, target, headers, body):
        request = dispatch.parse(method, target, headers, body)
        self.requests.append(request)
        if self.latency:
            time.sleep(self.latency)
        intercept = self.intercept
        request.fault = intercept(request) if intercept else None

        def serve():
            return self._record(request, dispatch.serve(self, request))

        reply = request.fault.apply(serve) if request.fault else serve()
        return reply and self._record(request, reply)

    def _record(self, request, reply):
        request.status, request.reply = reply.status, reply.body
        reply.headers = {
            "Date": formatdate(self.clock.now(), usegmt=True),
            "X-RateLimit-Limit": "1000",
            "X-RateLimit-Remaining": "999",
            "X-RateLimit-Reset": str(int(time.time()) + 3600),
            **reply.headers,
        }
        return reply
