"""Writing the revised spec and the records. After a kill between any two writes, it is simply done again."""

import os
import shlex

from specpanel.app import delivery
from specpanel.app.delivery import PATCH
from specpanel.app.events import Intended, Sent
from specpanel.app.situation import SpecFile
from specpanel.cli.session import Session
from specpanel.render.context import Delivered
from specpanel.spec.hunks import unified_diff


def hand_over(session: Session) -> None:
    """Delivers what is owed. With --no-write it stays owed."""
    while session.run.undelivered and not (session.options.no_write or session.critique_only):
        _deliver(session)
    session.state.save()
    session.file()


def owed_diff(session: Session) -> str:
    """What a delivery would do to the spec. The run folder gets it byte for byte."""
    run, file = session.run, session.spec_file()
    if not (run.review and file and file.text):
        return ""
    revised = delivery.carry_over(run.review.ledger, file.text, run.to_deliver, run.committed).text
    if diff := unified_diff(file.path, file.text, revised):
        session.project.write(f"{session.folder}/{PATCH}", diff)
    return diff


def patch_command(session: Session) -> str:
    root = os.path.relpath(session.project.root)
    return shlex.join(["git", *(["-C", root] if root != "." else []), "apply", f"{session.folder}/{PATCH}"])


def _deliver(session: Session) -> None:
    state, run, project, file = session.state, session.run, session.project, session.spec_file()
    intent = _intend(session, file)
    state.save()
    records = delivery.record_files(run, session.place)
    head = file.text if file and file.text else ""
    revised = (
        delivery.revised_text(run, head) if file and file.text and file.blob != intent.result_blob else head
    )
    sent = Delivered(how="file", because=intent.because, overtaken=delivery.overtaken_ids(run))
    if intent.how == "commit":
        for path in records:
            project.require_no_link(path)
        if (now := session.spec_file()) is None or file is None or now.blob != file.blob:
            return  # saved by its author this very moment, so the next pass decides anew
        for path, text in {file.path: revised, **records}.items():
            project.write(path, text)
        sent = sent.but(records=tuple((path, "") for path in records))
    else:
        _write_patch(session, head, revised, records)
        sent = sent.but(how=intent.how)
    state.record(Sent(run=run.name, delivered=sent))


def _intend(session: Session, file: SpecFile | None) -> Intended:
    """An intent that a kill interrupted keeps its records' names, though some of them now exist."""
    run, earlier = session.run, session.run.intent
    if earlier and file and file.blob in (earlier.base_blob, earlier.result_blob):
        return earlier
    ours = set(earlier.records.values()) if earlier else set()
    intent = delivery.intend(
        run, file, lambda path: path not in ours and os.path.lexists(session.project.root / path)
    )
    session.state.record(intent)
    return intent


def _write_patch(session: Session, head: str, revised: str, records: dict[str, str]) -> None:
    """The records go with the edits, since they would be untrue without them."""
    diffs = [unified_diff(session.subject.path, head, revised)]
    for path, text in records.items():
        old = session.project.read(path)
        diff = unified_diff(path, (old or b"").decode(errors="replace"), text)
        if old is None:
            title, _, rest = diff.split("\n", 2)
            diff = f"{title}\nnew file mode 100644\n--- /dev/null\n{rest}"
        diffs.append(diff)
    session.project.write(f"{session.folder}/{PATCH}", "".join(diffs))
