"""The readable files of a run's folder, which are derived from its journal."""

from specpanel.app.run import Run
from specpanel.render.context import Place
from specpanel.render.run_files import run_files
from specpanel.review.review import Review, begin, whole_method


def review_so_far(run: Run) -> Review:
    return run.review or begin(run.proposal, stages=whole_method(run.proposal))


def blocked_by(run: Run) -> str:
    job = run.stopped
    return (job.stop.reason or f"Cancelled by {job.stop.by}.") if job and job.stop else ""


def file_run(run: Run, place: Place, progress: Review | None = None) -> None:
    """`progress` is that of a job which has not finished."""
    for name, text in run_files(progress or review_so_far(run), run.status, place, blocked_by(run)).items():
        run.journal.store.replace(f"{run.name}/{name}", text.encode())
