"""Reaching one repository through PyGithub: the token, who we are, and who may write."""

from functools import cache, cached_property
from typing import Any

from github import Auth, Github, GithubException, GithubIntegration

from specpanel.bot.records import Account
from specpanel.bot.retry import is_passing
from specpanel.bot.runner import Runner
from specpanel.errors import BadInput


def token_for(runner: Runner) -> str:
    """The App's token if there is an App, else the job's."""
    app, key = runner.get("SPECPANEL_APP_ID"), runner.get("SPECPANEL_APP_PRIVATE_KEY")
    if not (app and key):
        if app or key:  # no error, since a fork's run has the id and no secrets
            runner.log("An App needs both `app-id` and its private key, so the job's own token is used.")
        if token := runner.get("GITHUB_TOKEN"):
            return token
        raise BadInput("GITHUB_TOKEN is not set. Pass it as the input `github-token`.")
    from jwt import PyJWTError

    owner, name = runner.repository.split("/")
    try:
        apps = GithubIntegration(auth=Auth.AppAuth(app, key), **_client_options(runner))
        token = apps.get_access_token(apps.get_repo_installation(owner, name).id).token
    except (GithubException, PyJWTError) as error:
        if is_passing(error):
            raise
        raise BadInput(
            f"The App {app} got no token for {runner.repository}. Check `app-id` and its private key, "
            "and that the App is installed on this repository."
        ) from error
    runner.secrets.append(token)
    return token


def _client_options(runner: Runner) -> dict[str, Any]:
    return {
        "base_url": runner.get("GITHUB_API_URL", "https://api.github.com").rstrip("/"),
        "per_page": 100,
        "timeout": 30,
        "retry": None,
        "seconds_between_requests": None,
        "seconds_between_writes": None,
        "api_version": "2022-11-28",
    }


class Connection:
    """Use it from one thread at a time. Nothing here retries: a repeated write could act twice."""

    def __init__(self, runner: Runner, token: str, repository: str) -> None:
        self.repository = repository
        self.clean = runner.clean
        self._client = Github(auth=Auth.Token(token), lazy=True, **_client_options(runner))
        self._repo = self._client.get_repo(repository)
        self.can_write = cache(self._can_write)

    @cached_property
    def account(self) -> Account:
        viewer = self._graphql("query { viewer { login databaseId } }", {})["viewer"]
        return Account(viewer["login"], viewer["databaseId"])

    @property
    def is_private(self) -> bool:
        return self._repo.private

    def _can_write(self, login: str) -> bool:
        try:
            return self._repo.get_collaborator_permission(login) in ("write", "admin")
        except GithubException as error:
            if is_passing(error):
                raise
            return False

    def _graphql(self, query: str, variables: dict[str, Any]) -> Any:
        return self._client.requester.graphql_query(query, variables)[1]["data"]
