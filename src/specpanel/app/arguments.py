"""Reading what follows a command's name. Each mistake raises BadInput with the right form."""

import re
from collections.abc import Collection, Sequence
from difflib import get_close_matches
from typing import Any, get_args

from specpanel.config.settings import PANEL_SIZE, RouteChoice, Scope
from specpanel.context.paths import tidy
from specpanel.errors import BadInput
from specpanel.review.proposal import Wishes
from specpanel.review.subject import milestone

_WORD = re.compile(r"""(?:@?doc:)?(?:"[^"]+"|`[^`]+`|“[^”]+”)(?!\S)|\S+""", re.I)
_QUOTES = '"`“”'


def words_of(arguments: str) -> list[str]:
    """Split at spaces, but for those inside quotes."""
    return _WORD.findall(arguments)


def named_specs(arguments: str, paths: Collection[str]) -> tuple[list[str], str]:
    """The specs that the arguments begin with, by path or milestone, and the rest."""
    named: list[str] = []
    rest = arguments.strip()
    while found := _leading_spec(rest, paths):
        name, length = found
        named += [path for path in paths if name in (path, milestone(path)) and path not in named]
        rest = rest[length:].lstrip(" ,:")
    return named, rest


def meant_spec(text: str, paths: Collection[str]) -> str:
    """The spec's name that the text's first word is a slip for, if any."""
    names = {name.lower(): name for name in _names_of(paths)}
    close = get_close_matches(first_word(text).lower(), names, n=1, cutoff=0.8)
    return names[close[0]] if close else ""


def first_word(text: str) -> str:
    return next(iter(words_of(text)), "").rstrip(":,").strip(_QUOTES)


def budget_of(arguments: str) -> tuple[float | None, str]:
    match = re.search(r"(?i)\bbudget\s*[=:]\s*(\S*)", arguments)
    if not match:
        return None, arguments
    if not re.fullmatch(r"\$?\d{1,6}(\.\d{1,2})?", match[1]) or not (usd := float(match[1].lstrip("$"))):
        raise BadInput(f"`{match[0]}` is not an amount in US dollars. Write it like `budget=7.50`.")
    return usd, arguments.replace(match[0], "", 1).strip()


def ids_of(arguments: str, letter: str) -> list[str]:
    ids = [
        word.strip(_QUOTES + ".").upper()
        for word in re.split(r"[\s,]+", arguments)
        if word.lower() not in ("", "and")
    ]
    for word in ids:
        if not re.fullmatch(rf"{letter}\d+", word):
            raise BadInput(f"`{word}` is not an id like `{letter}3`.")
    return list(dict.fromkeys(ids))


def wishes_of(text: str, lenses: Collection[str]) -> Wishes:
    wishes, feedback = Wishes(), []
    for word in words_of(text):
        key, _, value = word.removeprefix("@").partition(":")
        if re.fullmatch(r"[+\-−–][A-Za-z][\w-]*,?", word):
            name = _one_of(word[1:].rstrip(","), list(lenses), "lens")
            wishes = wishes.then(Wishes(add=(name,)) if word[0] == "+" else Wishes(remove=(name,)))
        elif key.lower() == "doc" and value:
            wishes = wishes.then(Wishes(docs=(tidy(value.rstrip(",").strip(_QUOTES)),)))
        elif key.lower() == "scope" and value:
            wishes = wishes.but(scope=_one_of(value, get_args(Scope), "scope"))
        elif key.lower() == "route" and value:
            wishes = wishes.but(route=_one_of(value, get_args(RouteChoice), "route"))
        else:
            feedback.append(word)
    if len(wishes.add) > PANEL_SIZE:
        raise BadInput(f"A panel has {PANEL_SIZE} lenses, and this adds {len(wishes.add)}.")
    if len(set(lenses) - set(wishes.remove)) < PANEL_SIZE:
        raise BadInput(f"A panel needs {PANEL_SIZE} lenses, and this leaves fewer.")
    return wishes.but(feedback=(" ".join(feedback),) if feedback else ())


def _names_of(paths: Collection[str]) -> list[str]:
    return [name for path in paths for name in (path, milestone(path)) if name]


def _leading_spec(text: str, paths: Collection[str]) -> tuple[str, int] | None:
    for name in sorted(_names_of(paths), key=len, reverse=True):
        if match := re.match(rf"[{_QUOTES}]?(?:\./)?{re.escape(name)}[{_QUOTES}]?(?=[\s,:]|$)", text):
            return name, match.end()
    return None


def _one_of(typed: str, known: Sequence[str], what: str) -> Any:
    name = typed.lower().rstrip(",")
    if name in known:
        return name
    close = get_close_matches(name, known, n=1)
    advice = f"Did you mean `{close[0]}`?" if close else f"Choose from {', '.join(known)}."
    raise BadInput(f"There is no {what} `{typed}`. {advice}")
