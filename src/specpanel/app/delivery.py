"""What to hand the author: our edits carried onto the spec as it is now, and the records."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from specpanel.app.events import Intended, Owed
from specpanel.app.run import Run
from specpanel.app.situation import SpecFile
from specpanel.git import blob_id
from specpanel.render.context import Place
from specpanel.render.memory import record_prefixes
from specpanel.review.ledger import Ledger
from specpanel.spec.carry import carry

PATCH = "revision.patch"


class Carried(NamedTuple):
    text: str
    overtaken: tuple[str, ...]  # keys of the edits whose text a person has changed


def carry_over(ledger: Ledger, head: str, owed: Owed, committed: Collection[str]) -> Carried:
    """Make only the changes owed, one edit at a time, so that nothing a person wrote is touched."""
    exact = ledger.edits_in(head)
    there = ledger.foundations([*committed, *owed.remove]) if exact is None else set(exact)
    text, overtaken = head, []
    removals = [edit for edit in reversed(ledger.edits) if edit.key in owed.remove]
    for edit in removals + [edit for edit in ledger.edits if edit.key in owed.add]:
        adding = edit.key in owed.add
        wanted = there | ledger.foundations([edit.key]) if adding else there - ledger.dependants([edit.key])
        merged = carry(ledger.text_with(there), ledger.text_with(wanted), text) if wanted != there else text
        if merged is None:
            overtaken.append(edit.key)
        else:
            text, there = merged, wanted
    return Carried(text, tuple(overtaken))


def intend(
    run: Run, file: SpecFile | None, taken: Callable[[str], bool], suggest_because: str = ""
) -> Intended:
    """The next delivery. `file` is None if there is no spec left to deliver to."""
    from specpanel.render.records import record_kinds, record_paths

    assert run.review
    owed = run.to_deliver
    path = file.path if file else run.review.proposal.subject.path
    own = {kind: record for kind, record in run.records.items() if record.startswith(record_prefixes(path))}
    new = record_paths(path, taken, [kind for kind in record_kinds(run.review) if kind not in own])
    intent = Intended(
        run=run.name,
        number=len(run.deliveries) + 1,
        owed=owed,
        how="suggestions" if suggest_because else "commit",
        because=suggest_because,
        base_blob=file.blob if file else "",
        result_blob="",
        records=own | new,
    )
    if not file or file.text is None:
        return intent.but(how="none", because=suggest_because or "the spec is no longer there")
    if not owed.commit and run.has_news and not run.holds(file):
        intent = intent.but(how="offered", because="the spec changed during the run")
    text, overtaken = carry_over(run.review.ledger, file.text, owed, run.committed)
    return intent.but(result_blob=blob_id(text.encode()), overtaken=overtaken)


def revised_text(run: Run, head: str) -> str:
    assert run.review and run.intent
    return carry_over(run.review.ledger, head, run.intent.owed, run.committed).text


def record_files(run: Run, place: Place) -> dict[str, str]:
    from specpanel.render.records import record

    assert run.review and run.intent
    review = run.review.but(ledger=run.review.ledger.overtake(run.intent.overtaken))
    return {path: record(kind, review, place, path) for kind, path in run.intent.records.items()}


def overtaken_ids(run: Run) -> tuple[str, ...]:
    assert run.review and run.intent
    return tuple(edit.id for edit in run.review.ledger.edits if edit.key in run.intent.overtaken)
