"""This job's access to GitHub: our repository's API, and any repository's trees."""

import re
from pathlib import Path

from github import GithubException

from specpanel.bot.api import Api
from specpanel.bot.connection import token_for
from specpanel.bot.remote import Remote
from specpanel.bot.retry import is_passing, patiently
from specpanel.bot.runner import Runner
from specpanel.config.load import load_config
from specpanel.config.settings import CONFIG_PATH, Config
from specpanel.context.tree import RECENT_COMMITS, GitTree
from specpanel.errors import BadInput


class Hub:
    def __init__(self, runner: Runner, scratch: Path) -> None:
        self.runner = runner
        self._scratch = scratch
        self._token = patiently(lambda: token_for(runner))
        self.api = Api(runner, self._token, runner.repository)
        self._remotes: dict[str, Remote] = {}
        self._trees: dict[tuple[str, str], GitTree] = {}

    def config(self) -> Config:
        """From the default branch, so that no pull request can change its own rules."""
        return load_config(self.api.file(CONFIG_PATH), defaults=self.runner.get("SPECPANEL_DEFAULTS"))

    def url(self, *parts: str) -> str:
        return "/".join((self.runner.server_url, self.runner.repository, *parts))

    def new_remote(self) -> Remote:
        return Remote(self.runner.server_url, self.runner.repository, self._token, self._scratch)

    def tree(self, repository: str, commit: str) -> GitTree:
        """An empty repository is our own; an empty commit, the default branch."""
        if (repository, commit) not in self._trees:
            if repository not in self._remotes:
                self._remotes[repository] = patiently(lambda: self._open(repository))
            remote = self._remotes[repository]
            fetched = patiently(lambda: remote.fetch(commit or "HEAD", 1 if repository else RECENT_COMMITS))
            tree = GitTree(remote.git, fetched, repository)
            self._trees[repository, commit] = self._trees[repository, fetched] = tree
        return self._trees[repository, commit]

    def _open(self, repository: str) -> Remote:
        if not repository:
            return self.new_remote()
        if not re.fullmatch(r"[\w-]+/(?!\.+$)[\w.-]+", repository):
            raise BadInput(f"`{repository}` is not the name of a repository.")
        ours, token = self.runner.repository, self.runner.get("SPECPANEL_SOURCES_TOKEN", self._token)
        api = Api(self.runner, token, repository)
        try:
            shared = repository.lower() == ours.lower() or not api.is_private or _is_shared(api, ours)
        except GithubException as error:
            if is_passing(error):
                raise
            raise BadInput(
                f"`{repository}` cannot be read. Give the action a `sources-token` for it."
            ) from error
        if not shared:
            raise BadInput(
                f"`{repository}` is not public, and its own config does not list `{ours}` under `share_with`."
            )
        return Remote(self.runner.server_url, repository, token, self._scratch)


def _is_shared(api: Api, ours: str) -> bool:
    try:
        listed = load_config(api.file(CONFIG_PATH)).share_with
    except BadInput as error:  # its details are not ours to show
        raise BadInput(
            f"The configuration of `{api.repository}` has a mistake, so it shares nothing."
        ) from error
    return not {ours.lower(), f"{ours.split('/')[0].lower()}/*"}.isdisjoint(name.lower() for name in listed)
