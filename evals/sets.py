"""A set of replies: a folder that holds `<case>/<arm>/`. Filling one, and scoring it."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from evals import baselines, panel, panel_result
from evals.case import Case
from evals.score import Score, score
from specpanel.errors import SpecpanelError

RECORDED = Path(__file__).parent / "recorded"
ARMS = {"panel": "Panel", "diff": "One call, diff only", "sources": "One call, all sources"}

Scores = dict[str, dict[str, Score]]  # by case, then by arm


def fill(folder: Path, cases: Sequence[Case], arms: Sequence[str], jobs: int) -> Iterator[tuple[str, str]]:
    """Runs what is unfinished. Yields each run's name as it ends, with what stopped it if anything did."""
    with ThreadPoolExecutor(jobs) as pool:
        runs = {
            pool.submit(_run, case, arm, folder / case.name / arm): f"{case.name}/{arm}"
            for case in cases
            for arm in arms
            if not _is_finished(arm, folder / case.name / arm)
        }
        try:
            for run in as_completed(runs):
                yield runs[run], run.result()
        finally:
            # An interrupt must not go on to pay for the runs that are still queued.
            pool.shutdown(cancel_futures=True)


def score_set(folder: Path, cases: Sequence[Case], arms: Sequence[str]) -> Scores:
    """Reads only finished runs, so it needs no key."""
    scores: Scores = {}
    for case in cases:
        for arm in arms:
            if _is_finished(arm, run := folder / case.name / arm):
                result = panel_result.read(case, run) if arm == "panel" else baselines.review(case, arm, run)
                scores.setdefault(case.name, {})[arm] = score(case, result)
    return scores


def _is_finished(arm: str, folder: Path) -> bool:
    return panel.is_finished(folder) if arm == "panel" else baselines.is_finished(arm, folder)


def _run(case: Case, arm: str, folder: Path) -> str:
    try:
        if arm == "panel":
            panel.run(case, folder)
        else:
            baselines.review(case, arm, folder)
    except SpecpanelError as error:
        return str(error)
    return ""
