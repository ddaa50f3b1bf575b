"""Scores as Markdown. Only the table of defects and the notes give away a key."""

from collections import Counter
from collections.abc import Iterable, Sequence

from evals.panel_result import SEATS
from evals.result import tokens
from evals.score import Found, Score
from evals.sets import ARMS, Scores


def report(name: str, scores: Scores, details: Sequence[str] = ()) -> str:
    """The arms are compared on the cases that all of them finished."""
    arms = [arm for arm in ARMS if any(arm in by_arm for by_arm in scores.values())]
    whole = {case: by_arm for case, by_arm in scores.items() if len(by_arm) == len(arms)}
    parts = [f"## {name}"]
    if unfinished := [case for case in scores if case not in whole]:
        parts.append(f"Left out, since not every arm has finished: {', '.join(unfinished)}.")
    if whole:
        columns = {ARMS[arm]: [by_arm[arm] for by_arm in whole.values()] for arm in arms}
        parts += [f"Cases: {', '.join(whole)}.", _side_by_side(columns)]
        if "panel" in arms:
            parts.append(_seats(columns[ARMS["panel"]]))
        if "cases" in details:
            for case, by_arm in whole.items():
                parts += [f"### {case}", _side_by_side({ARMS[arm]: [by_arm[arm]] for arm in arms})]
        if "defects" in details:
            parts += ["### Defects", _defects(whole, arms), _harms(whole)]
    return "\n\n".join(filter(None, parts))


def measures(scores: Sequence[Score]) -> dict[str, object]:
    defects = [found for score in scores for found in score.defects]
    elsewhere = [found for found in defects if found.defect.needs_other_files]
    before = sum(score.words_before for score in scores)
    return {
        "Defects fixed or raised": _share(defects),
        "– fixed": _count(defects, "fixed"),
        "– only raised": _count(defects, "raised"),
        "Those that need other files, fixed or raised": _share(elsewhere),
        "– of those, fixed": _count(elsewhere, "fixed"),
        "Decoys damaged": sum(len(score.damaged) for score in scores),
        "Edits applied": sum(len(score.result.edits) for score in scores),
        "– to text with no planted defect": sum(len(score.sound_edits) for score in scores),
        "Items raised": sum(len(score.result.raised) for score in scores),
        "Invented values": sum(len(score.invented) for score in scores),
        "Unverified quotes": sum(len(score.unverified) for score in scores),
        "Growth of the specs, in words": f"{sum(score.words_after for score in scores) / before - 1:+.0%}",
        "Seats with no usable reply": sum(score.result.gaps for score in scores),
        "Calls": sum(score.result.spend.calls for score in scores),
        "Tokens": f"{sum(tokens(score.result.spend) for score in scores):,}",
        "– output": f"{sum(score.result.spend.output_tokens for score in scores):,}",
    }


def _count(defects: Iterable[Found], outcome: str) -> int:
    return sum(found.outcome == outcome for found in defects)


def _share(defects: Sequence[Found]) -> str:
    caught = len(defects) - _count(defects, "missed")
    return f"{caught}/{len(defects)} ({caught / len(defects):.0%})" if defects else "none planted"


def _side_by_side(columns: dict[str, list[Score]]) -> str:
    figures = [measures(scores) for scores in columns.values()]
    return _table(["", *columns], ([name, *(column[name] for column in figures)] for name in figures[0]))


def _seats(scores: Sequence[Score]) -> str:
    defects = [found for score in scores for found in score.defects]
    used = sum((Counter(score.result.seat_tokens) for score in scores), Counter[str]())
    rows = (
        [
            seat,
            sum(seat in found.seats for found in defects),
            sum(found.seats == {seat} for found in defects),
            sum(seat in found.fixers for found in defects),
            f"{used[seat]:,}",
        ]
        for seat in dict.fromkeys([*SEATS.values(), *used])
    )
    return _table(["Seats", "Defects fixed or raised", "By these alone", "Fixed", "Tokens"], rows)


def _defects(scores: Scores, arms: Sequence[str]) -> str:
    rows = (
        [case, row[0].defect.id, row[0].defect.kind, *map(_outcome, row)]
        for case, by_arm in scores.items()
        for row in zip(*(by_arm[arm].defects for arm in arms), strict=True)
    )
    return _table(["Case", "Defect", "Kind", *(ARMS[arm] for arm in arms)], rows)


def _outcome(found: Found) -> str:
    return f"{found.outcome} ({', '.join(sorted(found.seats))})" if found.seats else found.outcome


def _harms(scores: Scores) -> str:
    rows = [
        [case, ARMS[arm], harm, text]
        for case, by_arm in scores.items()
        for arm, score in by_arm.items()
        for harm, texts in {
            "damaged decoy": score.damaged,
            "invented value": score.invented,
            "unverified quote": score.unverified,
            "edit with no planted defect": [
                edit.after or f"deleted: {edit.before}" for edit in score.sound_edits
            ],
        }.items()
        for text in texts
    ]
    return _table(["Case", "Arm", "Counted as", "What"], rows) if rows else ""


def _table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    cells = [[" ".join(str(cell).split()).replace("|", r"\|") for cell in row] for row in rows]
    return "\n".join(f"| {' | '.join(row)} |" for row in [head, ["---"] * len(head), *cells])
