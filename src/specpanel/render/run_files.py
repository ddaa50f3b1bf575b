"""The readable files of a run folder, for a partial review or a whole one."""

from specpanel.render.context import Place, RunStatus
from specpanel.render.pages import page
from specpanel.render.reader import Reader, view_file
from specpanel.render.state_file import state_file
from specpanel.review.critique import moves
from specpanel.review.review import Review


def run_files(review: Review, status: RunStatus, place: Place, blocked_by: str = "") -> dict[str, str]:
    reader = Reader(place, spec=review.proposal.subject.path, in_run_folder=True)
    pages = _pages(review)
    names = _names(review)
    files = {
        name: page(f"run/{template}", reader, review=review, proposal=review.proposal, files=names, **values)
        for name, (template, values) in pages.items()
    }
    state = state_file(review, status, names, blocked_by)
    return {"state.yml": state, **files, "original.md": review.proposal.subject.text}


def closing_block(review: Review, status: RunStatus, place: Place, blocked_by: str = "") -> str:
    reader = Reader(place, spec=review.proposal.subject.path)
    return page(
        "run/closing", reader, review=review, status=status, blocked_by=blocked_by, files=_names(review)
    )


def _names(review: Review) -> list[str]:
    return ["state.yml", *_pages(review), "original.md"]


def _pages(review: Review) -> dict[str, tuple[str, dict[str, object]]]:
    """Each Markdown file, with its template and the values for it."""
    pages: dict[str, tuple[str, dict[str, object]]] = {
        f"{name}.md": (name, {}) for name in ("intake", "research", "panel")
    }
    for held in review.rounds:
        pages |= {view_file(view.lens, view.round): ("view", {"view": view}) for view in held.views}
        if held.views:
            pages[f"round_{held.number}_summary.md"] = ("summary", {"held": held})
    if review.deliberation or review.tail:
        pages["transcript.md"] = ("transcript", {})
    if "report" in review.done or (review.done and "report" not in review.stages):
        pages["report.md"] = ("report", {"moves": moves(review.rounds)})
    return pages
