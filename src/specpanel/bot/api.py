"""One repository on GitHub: its code, its pull requests, and the marks that we leave on its commits."""

import re
import textwrap

from specpanel.bot.code_api import CodeApi
from specpanel.bot.pull_api import PullApi
from specpanel.bot.records import Status

CONTEXT = "specpanel"
STATUS_CHARACTERS = 140


class Api(CodeApi, PullApi):
    def set_status(self, commit: str, wanted: Status, context: str = CONTEXT) -> bool:
        """Whether it had to be changed."""
        # GitHub refuses characters beyond 16 bits here, and renders no Markdown.
        words = re.sub("[`\U00010000-\U0010ffff]", "", self.clean(wanted.description))
        words = textwrap.shorten(words, STATUS_CHARACTERS, placeholder="…")
        target = self._repo.get_commit(commit)
        latest = next((status for status in target.get_statuses() if status.context == context), None)
        if latest and (latest.state, latest.description) == (wanted.state, words):
            return False
        target.create_status(wanted.state, wanted.url, words, context)
        return True

    def comment_on_commit(self, commit: str, marker: str, body: str) -> None:
        target = self._repo.get_commit(commit)
        if not any(
            c.body.startswith(marker) and self.account.wrote(c.user.login) for c in target.get_comments()
        ):
            target.create_comment(f"{marker}\n{self.clean(body)}")
