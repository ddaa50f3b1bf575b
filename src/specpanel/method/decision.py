"""Drafting a decision that a person gave in their own words."""

from specpanel.errors import BadInput
from specpanel.frozen import Frozen
from specpanel.method.faults import misplaced
from specpanel.method.prompts import prompt
from specpanel.method.sitting import Sitting
from specpanel.model.seat import Fault, Seat
from specpanel.review.admission import person_edit
from specpanel.review.desk import place_together
from specpanel.review.edits import Decision, Question
from specpanel.review.remarks import Caveats, MissingContext
from specpanel.spec.additions import new_numbers
from specpanel.spec.anchors import Change


class NotDrafted(BadInput):
    """The words could not be made into edits. Trying the same words again would not help."""


class DrafterReply(Frozen):
    changes: tuple[Change, ...]
    caveats: Caveats = ()
    missing_context: MissingContext = ()


async def draft_decision(sitting: Sitting, question: Question, decision: Decision) -> None:
    earlier = question.decision.edits if question.decision else ()
    sitting.update(ledger=sitting.review.ledger.revert(earlier, decision.by))
    wordings = [option.label for option in question.options]
    wordings += [edit.after for edit in question.option_edits]
    desk = sitting.desk(texts=[decision.words])

    def check(reply: DrafterReply) -> list[Fault]:
        written = "\n".join(change.text for change in reply.changes)
        faults = misplaced(desk, reply.changes, "The change")
        if numbers := new_numbers(written, [desk.text, decision.words, *wordings]):
            faults.append(Fault(f"The decision does not give these numbers: {', '.join(numbers)}."))
        return [fault._replace(fatal=True) for fault in faults]

    model = sitting.proposal.config.models.panel
    seat = Seat(sitting.step("drafter"), model, DrafterReply, check, effort="low")
    asked = prompt("drafter", text=desk.text, question=question, words=decision.words)
    reply = await sitting.ask(seat, asked)
    if not reply:
        why = f"The decision on {question.id} could not be made into an edit."
        raise NotDrafted(f"{why} Put it in other words.")
    placed = place_together(desk, reply.changes, f"{question.key}-{seat.name}-")
    edits = [person_edit(placement, decision.words, question) for placement in placed]
    sitting.update(ledger=sitting.review.ledger.decide(question, decision, edits))
