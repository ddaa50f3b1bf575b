"""How a run ends on the screen."""

from specpanel.app.delivery import PATCH
from specpanel.app.filing import blocked_by, review_so_far
from specpanel.cli.handover import owed_diff, patch_command
from specpanel.cli.screen import print_json
from specpanel.cli.session import Session
from specpanel.render.comments import report_comment
from specpanel.render.context import Delivered, JobKind
from specpanel.render.run_files import closing_block


def show_report(session: Session, job: JobKind) -> None:
    run, screen = session.run, session.screen
    assert run.review
    sent = Delivered(how="none") if run.undelivered or not run.deliveries else run.deliveries[-1]
    screen.markdown(report_comment(run.review, sent, session.shown_place, job))
    patch = session.project.shown(f"{session.folder}/{PATCH}")
    if run.undelivered and not session.critique_only:
        screen.diff(owed_diff(session) or "The spec would stay as it is.\n")
        screen.text("Nothing was written. Without --no-write, the same command writes this at no cost.\n")
    elif sent.how == "offered":
        screen.text(f"Your changes are untouched. {patch} has the records and the edits that still fit.")
        screen.text(f"To apply them to your new text: {patch_command(session)}\n")
    elif sent.how == "none" and not session.critique_only:
        screen.text(f"The spec is gone or unreadable. Its text is kept in original.md, beside {patch}.\n")
    elif missing := _missing(session):
        screen.text(f"The file no longer holds {', '.join(missing)}. At the prompt, `apply` writes them.\n")


def show_closing(session: Session) -> None:
    run = session.run
    review = session.unfinished or review_so_far(run)
    # An error is printed once, after this block.
    cause = "the error below." if run.status == "failed" else blocked_by(run)
    session.screen.markdown(closing_block(review, run.status, session.shown_place, cause))
    if session.options.as_json:
        print_json(review.model_dump(mode="json"))


def _missing(session: Session) -> list[str]:
    """Applied edits that were undone by other means, such as a checkout."""
    review, file = session.run.review, session.spec_file()
    there = review.ledger.edits_in(file.text) if review and file and file.text else None
    return [e.id for e in review.ledger.applied if e.key not in there] if review and there is not None else []
