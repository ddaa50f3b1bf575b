"""Globs, and which paths are specs or our own records."""

import re
import unicodedata
from collections.abc import Callable, Container, Iterable
from functools import lru_cache
from typing import TYPE_CHECKING

from specpanel.errors import BadInput

if TYPE_CHECKING:
    from specpanel.config.settings import Config

_RECORD = re.compile(
    r"(?:^|/)(?:\.specpanel/"
    r"|deliberations/[^/]*-deliberation(?:-tail)?(?:-r\d+)?\.md\Z"
    r"|adversarial-reviews/[^/]*-validation(?:-r\d+)?\.md\Z)"
)


def matches(path: str, globs: Iterable[str]) -> bool:
    """Whether some glob covers the path and no `!glob` does. A folder's name covers all within it."""
    return matcher(tuple(globs))(path)


def is_record(path: str) -> bool:
    return _RECORD.search(path) is not None


def is_spec(path: str, config: "Config") -> bool:
    return matches(path, config.specs) and not is_record(path)


def tidy(typed: str) -> str:
    """A path or glob as git would write it."""
    return re.sub(r"^(?:\.?/)+", "", typed.strip().replace("\\", "/")).rstrip("/")


def as_stored(path: str, files: Container[str]) -> str:
    """A Mac may store an accent as a character of its own, in a name that looks the same."""
    forms = (path, unicodedata.normalize("NFC", path), unicodedata.normalize("NFD", path))
    return next((form for form in forms if form in files), path)


@lru_cache(maxsize=256)
def matcher(globs: tuple[str, ...]) -> Callable[[str], bool]:
    """`matches`, compiled once for many paths."""
    wanted = _any_of([glob for glob in globs if not glob.startswith("!")])
    unwanted = _any_of([glob[1:] for glob in globs if glob.startswith("!")])
    return lambda path: wanted(path) and not unwanted(path)


def _any_of(typed: list[str]) -> Callable[[str], bool]:
    globs = [tidy(glob).removesuffix(".") or "**" for glob in typed if glob.strip()]
    if not globs:
        return lambda path: False
    from wcmatch import glob
    from wcmatch._wcparse import PatternLimitException

    # Brackets are also part of real names, such as app/[id]/page.tsx.
    globs += [pattern.replace("[", r"\[") for pattern in globs if "[" in pattern]
    globs += [f"{pattern}/**" for pattern in globs if not pattern.endswith("*")]
    try:
        patterns, _ = glob.translate(globs, flags=glob.GLOBSTAR | glob.BRACE | glob.DOTGLOB | glob.FORCEUNIX)
    except PatternLimitException:
        raise BadInput(f"The globs {typed[0]!r}, … expand to too many patterns. Use `*` or `**`.") from None
    pattern = re.compile("|".join(patterns))
    return lambda path: pattern.fullmatch(path) is not None
