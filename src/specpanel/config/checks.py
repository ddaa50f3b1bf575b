"""From plain data to a Config: types and ranges, then the rules that span several settings."""

from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from specpanel.config.lenses import built_in_lenses
from specpanel.config.mistakes import Invalid, nearest, shown
from specpanel.config.reader import Reader
from specpanel.config.settings import PANEL_SIZE, PATTERN_ADVICE, Config

_NUMBER = "is not a number. Write digits with no unit or thousands separator, such as"
_PROBLEMS = {
    "missing": "This key is required.",
    "float_parsing": f'"{{input}}" {_NUMBER} 5 or 2.50.',
    "finite_number": f'"{{input}}" {_NUMBER} 5 or 2.50.',
    "int_parsing": '"{input}" is not a whole number. Write digits only, such as 60000.',
    "bool_parsing": '"{input}" is not allowed. Write true or false.',
    "greater_than": "Must be more than {gt:g}.",
    "too_short": "Needs at least {min_length} entry.",
    "too_long": "Has {actual_length} entries; at most {max_length} are allowed.",
    "string_too_short": "Must not be empty.",
}


def checked(reader: Reader) -> Config:
    _check_delegates(reader)
    _check_lenses(reader)
    try:
        config = Config.model_validate(reader.data)
    except ValidationError as error:
        _report(reader, error.errors())
        raise Invalid(reader.mistakes) from error
    if reader.mistakes:
        raise Invalid(reader.mistakes)
    return config


def _report(reader: Reader, errors: list[ErrorDetails]) -> None:
    blamed = {mistake.key for mistake in reader.mistakes}
    blamed |= {error["loc"][:-1] for error in errors if isinstance(error["loc"][-1], int)}
    for error in errors:
        key = tuple(part for part in error["loc"] if part != "[key]")
        # A value that was refused leaves a hole, which is no second mistake.
        hole = error["type"] in ("missing", "too_short") and not blamed.isdisjoint([key, key[:-1]])
        if not hole and not (isinstance(key[-1], int) and key[0] == "lenses"):
            reader.report(key, _problem(error))


def _problem(error: ErrorDetails) -> str:
    details: dict[str, Any] = {**error.get("ctx", {}), "input": shown(str(error["input"]))}
    if error["type"] == "string_pattern_mismatch":
        return f'"{details["input"]}" {PATTERN_ADVICE[details["pattern"]]}'
    if error["type"] in _PROBLEMS:
        return _PROBLEMS[error["type"]].format_map(details)
    return f"{error['msg']}."


def _check_delegates(reader: Reader) -> None:
    count = len(reader.data.get("delegates", {}))
    if count and not 2 <= count <= 4:
        reader.report(("delegates",), f"A deliberation needs 2 to 4 delegates, not {count}.")


def _check_lenses(reader: Reader) -> None:
    lenses = reader.data.get("lenses", {})
    always, never = lenses.get("always", []), lenses.get("never", [])
    if not always and not never:
        return
    known = dict.fromkeys([*built_in_lenses(), *lenses.get("custom", {})])
    for setting, names in (("always", always), ("never", never)):
        for index, name in enumerate(names):
            key = ("lenses", setting, index)
            if name not in known:
                reader.report(key, f'There is no lens "{shown(name)}". {nearest(name, known)}')
            elif setting == "never" and name in always:
                other = reader.locations["lenses", "always"]
                reader.report(key, f'"{name}" is also in lenses.always ({other}). Keep it in one.')
    if (left := len(known.keys() - set(never))) < PANEL_SIZE:
        reader.report(("lenses", "never"), f"A panel needs {PANEL_SIZE} lenses, and this leaves {left}.")
