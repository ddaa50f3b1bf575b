"""The credentials that this process holds, which must appear in nothing that it writes."""

import os
import re

_VARIABLE = re.compile(r"GITHUB_TOKEN|(ANTHROPIC|AWS|ACTIONS|SPECPANEL)_.*(KEY|TOKEN|TOKEN_BEDROCK)")
# A gateway may take any word for a key, and hiding "none" or "placeholder" would garble a spec.
_SHORTEST = 8
_ORDINARY = re.compile(r"[A-Za-z _-]{1,11}|\d{1,11}")
REDACTED = "[redacted]"


def secrets() -> list[str]:
    return [value for value in _held() if not _ORDINARY.fullmatch(value)]


def without_secrets(text: str) -> str:
    return _without(text, secrets())


def without_echoes(complaint: str, sent: str = "") -> str:
    """Gateways like to echo the key that they turn down, so here even an ordinary word is hidden."""
    return _without(complaint, _held(sent))


def _held(*more: str) -> list[str]:
    values = (value.strip() for name, value in os.environ.items() if _VARIABLE.fullmatch(name))
    return [value for value in (*values, *more) if len(value) >= _SHORTEST]


def _without(text: str, values: list[str]) -> str:
    for value in sorted(values, key=len, reverse=True):
        text = text.replace(value, REDACTED)
    return text
