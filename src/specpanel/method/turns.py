"""A delegate's reply, checked and made into a turn."""

from typing import Literal

from pydantic import Field

from specpanel.frozen import Frozen
from specpanel.method.faults import unfound
from specpanel.model.seat import Fault
from specpanel.review.deliberation import Amendment, Deliberation, Objection, Stance, Turn
from specpanel.review.desk import Desk, clash
from specpanel.review.facts import Evidence, Quote
from specpanel.review.ids import ids_in
from specpanel.review.remarks import Caveats, MissingContext
from specpanel.spec.anchors import Change, Misplaced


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
    # Withdrawals go first, since they free passages for the rest.
    for wanted in sorted(reply.amendments, key=lambda wanted: wanted.op != "withdraw"):
        try:
            _require_agenda(wanted, talks)
            amendment = _amendment(wanted, name, talks.version + 1, latest, desk, evidence)
        except Misplaced as error:
            refused.append(f'"{wanted.reason}": {error}')
        else:
            latest[amendment.edit] = amendment
    amendments = tuple(amendment for amendment in latest.values() if amendment.version > talks.version)
    raised = sum(len(turn.objections) for turn in talks.turns)
    given_up = ids_in(reply.withdrawn_objections)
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
        withdrawn=tuple(own.id for own in talks.held_by(name) if own.id in given_up),
        stance="amend" if reply.amendments and reply.stance == "accept" else reply.stance,
        checked=evidence.check_all(reply.checked),
        acceptance_basis=reply.acceptance_basis,
        version=talks.version + bool(amendments),
    )


def faults_of(turn: Turn, talks: Deliberation) -> list[Fault]:
    if malformed := _why_malformed(turn, talks):
        return [Fault(malformed, fatal=True)]
    faults = unfound(turn.cited)
    faults += [Fault(f"This amendment cannot be made: {refusal}") for refusal in turn.refused]
    for objection in turn.objections:
        named = f'The objection "{objection.reason}"'
        if not objection.against:
            faults.append(Fault(f"{named} names no edit. To change the draft itself, amend it."))
        if objection.hard and not objection.fact:
            faults.append(Fault(f"{named} is no hard constraint until you quote the fact behind it."))
    return faults


def _why_malformed(turn: Turn, talks: Deliberation) -> str:
    if turn.stance == "accept":
        basis = turn.acceptance_basis.strip()
        return "" if basis else "An acceptance needs a basis: what you checked, or what changed your mind."
    held = [own for own in talks.held_by(turn.delegate) if own.id not in turn.withdrawn]
    if turn.amendments or turn.refused or turn.objections or held:
        return ""
    return f"Your stance is {turn.stance}, but you give no amendment and no objection."


def _require_agenda(wanted: AmendmentReply, talks: Deliberation) -> None:
    if talks.agenda and wanted.op == "add" and not talks.on_agenda([wanted.reason]):
        raise Misplaced(f"its reason names none of the findings ({', '.join(talks.agenda)})")


def _amendment(
    wanted: AmendmentReply,
    author: str,
    version: int,
    latest: dict[str, Amendment],
    desk: Desk,
    evidence: Evidence,
) -> Amendment:
    edit = f"A{len(latest) + 1}" if wanted.op == "add" else " and ".join(ids_in([wanted.edit]))
    if wanted.op != "add" and edit not in latest:
        raise Misplaced(f"the proposal has no edit '{wanted.edit}'")
    change = None if wanted.op == "withdraw" else wanted.change
    if change is None and wanted.op != "withdraw":
        raise Misplaced("it gives no change")
    if edit in latest and latest[edit].change == change:
        raise Misplaced(f"it leaves {edit} as it is")
    placement = desk.place(change, edit) if change else None
    others = {name: other.placement.splice for name, other in latest.items() if other.placement}
    for name, splice in others.items():
        if name != edit and placement and clash(placement.splice, splice):
            raise Misplaced(f"it changes the same words as {name}; replace that edit instead")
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
        against=tuple(talks.latest[edit] for edit in ids_in(reply.edits) if edit in talks.latest),
        reason=reply.reason,
        fact=evidence.check(reply.fact) if reply.fact else None,
        hard=reply.hard_constraint,
    )
