"""Repositories, users, permissions and Apps."""

import time

from .. import filler
from ..access import LEVELS
from ..clock import iso
from ..wire import Refusal, Reply, not_found
from .routing import REPO, route

PERMISSION_OF_ROLE = {"maintain": "write", "triage": "read"}


@route("GET", REPO)
def get_repo(call):
    return call.show.repo(call.repo)


@route("GET", "/users/{username}")
def get_user(call, username):
    if username.lower() not in call.hub.users:
        raise not_found()
    return call.show.user(call.hub.user(username)) | filler.PROFILE


@route("GET", REPO + "/collaborators/{username}/permission", "metadata")
def get_permission(call, username):
    if username.lower() not in call.hub.users:
        raise Refusal(404, f"{username} is not a user")
    role = call.repo.role(username)
    user = call.show.user(call.hub.user(username)) | {"role_name": role}
    return {"permission": PERMISSION_OF_ROLE.get(role, role), "role_name": role, "user": user}


@route("GET", "/app", "app")
def get_app(call):
    return call.show.app(call.app)


@route("GET", REPO + "/installation", "app")
def get_installation(call):
    if call.repo not in call.app.repos:
        raise not_found()
    return call.show.installation(call.app)


@route("POST", "/app/installations/{installation_id}/access_tokens", "app")
def create_token(call, installation_id):
    app = call.app
    if int(installation_id) != app.installation_id:
        raise not_found()
    permissions = call.body.get("permissions") or app.permissions
    granted = {"metadata": "read"} | app.permissions
    if any(LEVELS[level] > LEVELS[granted.get(scope, "none")] for scope, level in permissions.items()):
        raise Refusal(422, "The permissions requested are not granted to this installation.")
    installed = {repo.name: repo for repo in app.repos}
    names = call.body.get("repositories") or installed
    if not installed.keys() >= set(names):
        raise Refusal(422, "There is at least one repository that does not exist or is not accessible.")
    token = call.hub.token(
        [installed[name] for name in names], permissions, app.user.login, app.token_lifetime
    )
    expiry = iso(time.time() + app.token_lifetime)
    body = {
        "token": token,
        "expires_at": expiry,
        "permissions": permissions,
        "repository_selection": "selected",
    }
    return Reply(body, 201)
