"""Failures meant for the user. Each message names the cause and the fix."""


class SpecpanelError(Exception):
    exit_code = 3


class BadInput(SpecpanelError):
    """The spec, the configuration, a command or the credentials are wrong."""

    exit_code = 2


class RunStopped(SpecpanelError):
    """A run could not finish. What was paid for is stored, so it can be resumed."""


class BudgetSpent(RunStopped):
    """The next call could pass the budget in dollars."""


class TokensSpent(RunStopped):
    """The next call could pass the cap on models with no known price, which more dollars do not lift."""


class GitFailed(RunStopped):
    """The git program reported an error."""
