"""The credentials that this process holds, which must appear in nothing that it writes."""

import os

_NAMES = (
    "GITHUB_TOKEN",
    "SPECPANEL_SOURCES_TOKEN",
    "SPECPANEL_APP_PRIVATE_KEY",
    "ACTIONS_ID_TOKEN_REQUEST_TOKEN",
    "ANTHROPIC_API_KEY",
    "ANTHROPIC_AUTH_TOKEN",
    "AWS_SECRET_ACCESS_KEY",
    "AWS_SESSION_TOKEN",
    "AWS_BEARER_TOKEN_BEDROCK",
)
# A gateway may take any word for a key, and hiding "none" would garble ordinary text.
_SHORTEST = 12
REDACTED = "[redacted]"


def secrets() -> list[str]:
    values = (os.environ.get(name, "").strip() for name in _NAMES)
    return [value for value in values if len(value) >= _SHORTEST]


def without_secrets(text: str) -> str:
    for secret in secrets():
        text = text.replace(secret, REDACTED)
    return text
