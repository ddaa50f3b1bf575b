"""A delegate's reply, checked and made into a turn."""

from typing import Literal

from pydantic import Field

from specpanel.frozen import Frozen
from specpanel.method.faults import unfound
from specpanel.model.seat import Fault
from specpanel.review.admission import Desk
from specpanel.review.deliberation import Amendment, Deliberation, Objection, Stance, Turn
from specpanel.review.facts import Evidence, Quote
from specpanel.review.remarks import Caveats, MissingContext
from specpanel.spec.anchors import Change, Misplaced
from specpanel.spec.splices import conflict


class AmendmentReply(Frozen):
    op: Literal["add", "replace", "withdraw"]
    edit: str = Field(description="The id of the edit to replace or withdraw, such as A2. Empty to add one.")
    reason: str
    facts: tuple[Quote, ...]
    working: str
    change: Change | None = Field(description="Null to withdraw.")


class ObjectionReply(Frozen):
    edits: tuple[str, ...]
    reason: str
    fact: Quote | None
    hard_constraint: bool


class TurnReply(Frozen):
    disclosures: tuple[Quote, ...]
    utterance: str
    amendments: tuple[AmendmentReply, ...]
    objections: tuple[ObjectionReply, ...]
    withdrawn_objections: tuple[str, ...] = Field(
        description="Ids of your own earlier objections, such as O1."
    )
    checked: tuple[Quote, ...]
    stance: Stance
    acceptance_basis: str
    caveats: Caveats = ()
    missing_context: MissingContext = ()


def turn_of(
    reply: TurnReply, name: str, number: int, talks: Deliberation, desk: Desk, evidence: Evidence
) -> Turn:
    latest, refused = talks.latest, []
    for wanted in reply.amendments:
        try:
            amendment = _amendment(wanted, name, talks.version + 1, latest, desk, evidence)
        except Misplaced as error:
            refused.append(f'"{wanted.reason}": {error}')
        else:
            latest[amendment.edit] = amendment
    amendments = tuple(amendment for amendment in latest.values() if amendment.version > talks.version)
    raised = sum(len(turn.objections) for turn in talks.turns)
    return Turn(
        delegate=name,
        round=number,
        utterance=reply.utterance,
        disclosures=evidence.check_all(reply.disclosures),
        amendments=amendments,
        refused=tuple(refused),
        objections=tuple(
            _objection(objection, f"O{count}", name, talks, evidence)
            for count, objection in enumerate(reply.objections, raised + 1)
        ),
        withdrawn=tuple(map(_id, reply.withdrawn_objections)),
        stance="amend" if reply.amendments and reply.stance == "accept" else reply.stance,
        checked=evidence.check_all(reply.checked),
        acceptance_basis=reply.acceptance_basis,
        version=talks.version + bool(amendments),
    )


def faults_of(turn: Turn, talks: Deliberation) -> list[Fault]:
    if turn.stance == "accept" and not turn.acceptance_basis.strip():
        return [
            Fault("An acceptance needs a basis: what you checked, or what changed your mind.", fatal=True)
        ]
    holds_objection = turn.objections or any(
        objection.author == turn.delegate for objection in talks.objections
    )
    if turn.stance != "accept" and not (turn.amendments or turn.refused or holds_objection):
        return [
            Fault(f"Your stance is {turn.stance}, but you give no amendment and no objection.", fatal=True)
        ]
    return [
        *unfound(turn.cited),
        *(Fault(f"This amendment cannot be made: {refusal}") for refusal in turn.refused),
        *(
            Fault(f'The objection "{objection.reason}" names no edit. To change the draft itself, amend it.')
            for objection in turn.objections
            if not objection.against
        ),
    ]


def _amendment(
    wanted: AmendmentReply,
    author: str,
    version: int,
    latest: dict[str, Amendment],
    desk: Desk,
    evidence: Evidence,
) -> Amendment:
    edit = f"A{len(latest) + 1}" if wanted.op == "add" else _id(wanted.edit)
    if wanted.op != "add" and edit not in latest:
        raise Misplaced(f"the proposal has no edit {edit}")
    change = None if wanted.op == "withdraw" else wanted.change
    if change is None and wanted.op != "withdraw":
        raise Misplaced("it gives no change")
    if edit in latest and latest[edit].change == change:
        raise Misplaced(f"it leaves {edit} as it is")
    placement = desk.place(change, edit) if change else None
    for other in latest.values():
        if (
            other.edit != edit
            and placement
            and other.placement
            and conflict(placement.splice, other.placement.splice)
        ):
            raise Misplaced(f"it changes the same words as {other.edit}; replace that edit instead")
    return Amendment(
        edit=edit,
        author=author,
        version=version,
        change=change,
        placement=placement,
        reason=wanted.reason,
        facts=evidence.check_all(wanted.facts),
        working=wanted.working,
    )


def _objection(
    reply: ObjectionReply, id: str, author: str, talks: Deliberation, evidence: Evidence
) -> Objection:
    return Objection(
        id=id,
        author=author,
        version=talks.version,
        against=tuple(talks.latest[edit] for edit in map(_id, reply.edits) if edit in talks.latest),
        reason=reply.reason,
        fact=evidence.check(reply.fact) if reply.fact else None,
        hard=reply.hard_constraint,
    )


def _id(written: str) -> str:
    return written.strip().upper()
