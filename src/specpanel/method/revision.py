"""The editor, who turns facts and recommendations into edits and questions."""

from collections.abc import Sequence
from functools import partial
from typing import Literal

from pydantic import Field

from specpanel.frozen import Frozen
from specpanel.method.faults import misplaced, unfound
from specpanel.method.prompts import prompt
from specpanel.method.sitting import Sitting
from specpanel.model.seat import Fault, Seat
from specpanel.review.admission import Draft, admit, lettered, pose
from specpanel.review.critique import QUORUM, Recommendation
from specpanel.review.desk import Desk
from specpanel.review.edits import Question, Warrant
from specpanel.review.facts import Evidence, Quote, verified
from specpanel.review.ids import ids_in
from specpanel.review.ledger import Ledger
from specpanel.review.remarks import Caveats, MissingContext
from specpanel.review.review import Review
from specpanel.spec.anchors import Change


class EditReply(Frozen):
    reason: str
    kind: Literal["false_claim", "broken_constraint", "omitted_constraint", "clarifies", "adds_scope"]
    facts: tuple[Quote, ...]
    recommendations: tuple[str, ...]
    change: Change


class OptionReply(Frozen):
    label: str = Field(description="The choice, in a dozen words at most.")
    changes: tuple[Change, ...]


class QuestionReply(Frozen):
    topic: str = Field(description="The question, in one sentence that stands by itself.")
    facts: tuple[Quote, ...]
    recommendations: tuple[str, ...]
    options: tuple[OptionReply, ...] = Field(description="Leaving the text as it is needs no option.")
    recommended: Literal["a", "b", "c"] = Field(description="a is the first option.")


class EditorReply(Frozen):
    edits: tuple[EditReply, ...]
    questions: tuple[QuestionReply, ...]
    already_met: tuple[str, ...]
    verdict: str
    caveats: Caveats = ()
    missing_context: MissingContext = ()


async def revise(sitting: Sitting) -> None:
    evidence = _evidence(sitting)
    desk, review = sitting.desk(evidence.texts()), sitting.review
    asked = prompt(
        "editor", text=desk.text, diff=sitting.diff, sources=evidence.sources, review=review, quorum=QUORUM
    )
    model = review.proposal.config.models.panel
    check = partial(_faults, desk=desk, evidence=evidence)
    seat = Seat(sitting.step("editor"), model, EditorReply, check, max_tokens=16_000)
    reply = await sitting.ask(seat, asked)
    if not reply:
        sitting.finish("revision", verdict=None)
        return
    ledger = review.ledger
    for edit in reply.edits:
        ledger = admit(ledger, desk, _draft(edit, review, evidence))
    for question in reply.questions:
        ledger = _ask_author(ledger, desk, question, review, evidence)
    already_met = tuple(made.id for made in _cited(reply.already_met, review))
    sitting.finish("revision", ledger=ledger, verdict=reply.verdict, already_met=already_met)


def _evidence(sitting: Sitting) -> Evidence:
    talks, research = sitting.review.deliberation, sitting.proposal.research
    if not talks:
        return Evidence(sitting.load(sitting.proposal.plan.sources))
    scouted = research.facts if research else []
    return Evidence(disclosed=verified([*talks.facts, *scouted]))


def _faults(reply: EditorReply, desk: Desk, evidence: Evidence) -> list[Fault]:
    quotes = [quote for edit in reply.edits for quote in edit.facts]
    quotes += [quote for question in reply.questions for quote in question.facts]
    faults = unfound(evidence.check_all(quotes))
    for number, edit in enumerate(reply.edits, 1):
        faults += misplaced(desk, [edit.change], f"Edit {number}")
    faults = faults or misplaced(desk, [edit.change for edit in reply.edits], "Your set of edits")
    for number, question in enumerate(reply.questions, 1):
        for option in question.options:
            faults += misplaced(desk, option.changes, f'Option "{option.label}" of question {number}')
    return faults


def _draft(edit: EditReply, review: Review, evidence: Evidence) -> Draft:
    cited, facts = _cited(edit.recommendations, review), evidence.check_all(edit.facts)
    backers = max((made.endorsers for made in cited if made.has_quorum), key=len, default={})
    return Draft(
        origin="editor",
        change=edit.change,
        reason=edit.reason,
        warrant=Warrant(facts=facts, lenses=backers),
        answers=tuple(made.id for made in cited),
        opinion=edit.kind == "adds_scope",
    )


def _ask_author(
    ledger: Ledger, desk: Desk, reply: QuestionReply, review: Review, evidence: Evidence
) -> Ledger:
    options = lettered([option.label for option in reply.options])
    question = Question(
        key="",
        origin="editor",
        topic=reply.topic,
        facts=evidence.check_all(reply.facts),
        options=options,
        recommended=reply.recommended,
        answers=tuple(made.id for made in _cited(reply.recommendations, review)),
    )
    return pose(ledger, desk, question, [option.changes for option in reply.options[: len(options)]])


def _cited(ids: Sequence[str], review: Review) -> list[Recommendation]:
    return [made for made in review.recommendations if made.id in ids_in(ids)]
