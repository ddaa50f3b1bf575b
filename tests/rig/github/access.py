"""Who is asking, and what they may do."""

import base64
import math
import time
from dataclasses import dataclass, field
from functools import cache

import jwt
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from .wire import Refusal, not_found

ACTIONS_BOT = "github-actions[bot]"
READ_WRITE = {"contents": "write", "pull_requests": "write", "statuses": "write"}
READ_ONLY = dict.fromkeys(READ_WRITE, "read")
LEVELS = {"none": 0, "read": 1, "write": 2}
FORBIDDEN = "Resource not accessible by integration"


@dataclass(frozen=True)
class User:
    login: str
    id: int

    @property
    def is_bot(self):
        return self.login.endswith("[bot]")

    @property
    def email(self):
        return f"{self.id}+{self.login}@users.noreply.github.com"


@dataclass
class Grant:
    """What a token stands for. A request with no token has the empty grant."""

    user: User | None = None
    repos: list = field(default_factory=list)
    permissions: dict[str, str] = field(default_factory=dict)
    expires: float = math.inf

    def allows(self, repo, scope, level):
        if repo not in self.repos:
            return level == "read" and scope != "metadata" and not repo.private
        if level == "read" and (scope == "metadata" or not repo.private):
            return True
        return LEVELS[self.permissions.get(scope, "none")] >= LEVELS[level]

    def sees(self, repo):
        return repo is not None and (repo in self.repos or not repo.private)

    def require(self, repo, scope, level):
        if not self.sees(repo):
            raise not_found()
        if scope and not self.allows(repo, scope, level):
            raise Refusal(403, FORBIDDEN) if self.user else Refusal(401, "Requires authentication")


@cache
def _app_key():
    return rsa.generate_private_key(public_exponent=65537, key_size=2048)


@dataclass
class App:
    """A GitHub App with one installation, on `repos`."""

    id: int
    installation_id: int
    slug: str
    user: User
    repos: list
    permissions: dict[str, str]
    token_lifetime: int = 3600

    @property
    def client_id(self):
        return f"Iv23li{self.id}"

    @property
    def private_key(self):
        form = serialization.PrivateFormat.TraditionalOpenSSL
        return (
            _app_key().private_bytes(serialization.Encoding.PEM, form, serialization.NoEncryption()).decode()
        )


def scopes(permissions):
    """Workflows write `pull-requests`, and the API `pull_requests`."""
    return {scope.replace("-", "_"): level for scope, level in permissions.items()}


def credential(request):
    scheme, _, value = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "basic":
        return base64.b64decode(value).decode().partition(":")[2]
    # git over HTTP takes Basic alone.
    return "" if request.kind.startswith("git-") else value


def authenticate(hub, request):
    if "authorization" not in request.headers:
        return Grant()
    grant = hub.grants.get(credential(request))
    if grant is None or grant.expires <= time.time():
        raise Refusal(401, "Bad credentials")
    return grant


def authenticate_app(hub, request):
    try:
        required = {"require": ["exp", "iat", "iss"]}
        key = jwt.Key.load(_app_key().public_key(), "RS256")
        claims = jwt.decode(credential(request), key, ["RS256"], options=required)
    except jwt.InvalidTokenError as error:
        raise Refusal(401, "A JSON web token could not be decoded") from error
    if claims["exp"] > time.time() + 600:
        raise Refusal(401, "'Expiration time' claim ('exp') is too far in the future")
    for app in hub.apps:
        if str(claims["iss"]) in (str(app.id), app.client_id):
            return app
    raise Refusal(404, "Integration not found")
