"""Three skeptics attack the revised spec, and code counts their votes."""

from collections.abc import Sequence

from pydantic import Field

from specpanel.config.settings import Severity
from specpanel.frozen import Frozen
from specpanel.method.faults import misplaced
from specpanel.method.prompts import prompt
from specpanel.method.sitting import Sitting, together
from specpanel.model.seat import Fault, Seat
from specpanel.review.admission import Draft, admit, pose
from specpanel.review.desk import Desk
from specpanel.review.edits import Question, Warrant
from specpanel.review.findings import SKEPTICS, Attack, FailedAttack, Finding, Validation, tally
from specpanel.review.ids import ids_in
from specpanel.review.ledger import Ledger
from specpanel.review.remarks import Caveats, MissingContext
from specpanel.spec.anchors import Change
from specpanel.spec.quotes import find_quote


class AttackReply(Frozen):
    clause: str
    interpretation: str
    harm: str
    severity: Severity
    tightening: Change
    needs_author: bool


class SkepticReply(Frozen):
    findings: tuple[AttackReply, ...]
    failed_attacks: tuple[str, ...]
    caveats: Caveats = ()
    missing_context: MissingContext = ()


class GroupReply(Frozen):
    findings: tuple[str, ...] = Field(description="Their ids, the one with the best tightening first.")
    title: str
    needs_author: bool


class GroupingReply(Frozen):
    groups: tuple[GroupReply, ...]
    caveats: Caveats = ()
    missing_context: MissingContext = ()


async def validate(sitting: Sitting) -> None:
    desk, votes = sitting.desk(), sitting.proposal.config.votes
    answers = await together(*(_ask_skeptic(sitting, number, desk) for number in range(1, SKEPTICS + 1)))
    replies = {number: reply for number, reply in enumerate(answers, 1) if reply}
    attacks = [
        _attack(made, number, place, desk)
        for number, reply in replies.items()
        for place, made in enumerate(reply.findings, 1)
    ]
    groups = await _group(sitting, attacks, desk)
    earlier = sitting.review.validation
    numbered = sitting.review.earlier_findings + (len(earlier.findings) if earlier else 0)
    validation = Validation(
        answered=len(replies),
        votes_needed=votes,
        grouped=groups is not None,
        findings=tally(_findings(attacks, groups or ()), votes, numbered + 1),
        failed_attacks=tuple(
            FailedAttack(skeptic=n, text=text) for n in replies for text in replies[n].failed_attacks
        ),
    )
    ledger = sitting.review.ledger
    for finding in validation.confirmed:
        ledger = _tighten(ledger, desk, finding)
    sitting.finish("validation", validation=validation, ledger=ledger, earlier_findings=numbered)


def _attack(made: AttackReply, skeptic: int, place: int, desk: Desk) -> Attack:
    made = made.but(clause=made.clause.strip())
    found = bool(find_quote(desk.text, made.clause))
    return Attack(id=f"{skeptic}.{place}", skeptic=skeptic, clause_found=found, **dict(made))


async def _ask_skeptic(sitting: Sitting, number: int, desk: Desk) -> SkepticReply | None:
    def check(reply: SkepticReply) -> list[Fault]:
        faults = []
        for place, made in enumerate(reply.findings, 1):
            if made.clause.strip() and not find_quote(desk.text, made.clause):
                faults.append(Fault(f"The clause of finding {place} is not in the spec. Copy it exactly."))
            faults += misplaced(desk, [made.tightening], f"The tightening of finding {place}")
        return faults

    asked = prompt(
        "skeptic",
        text=desk.text,
        diff=sitting.diff,
        review=sitting.review,
        settled=desk.settled,
        number=number,
    )
    model = sitting.proposal.config.models.panel
    seat = Seat(sitting.step(f"skeptic-{number}"), model, SkepticReply, check, max_tokens=10_000)
    return await sitting.ask(seat, asked)


async def _group(sitting: Sitting, attacks: Sequence[Attack], desk: Desk) -> Sequence[GroupReply] | None:
    """None if the call failed. One skeptic's findings need no grouping."""
    if len({attack.skeptic for attack in attacks}) < 2:
        return ()

    def check(reply: GroupingReply) -> list[Fault]:
        listed = [name for group in reply.groups for name in ids_in(group.findings)]
        wrong = [attack.id for attack in attacks if listed.count(attack.id) != 1]
        # With none placed, no vote would be counted and the spec would seem to have passed.
        message = f"Each finding belongs in exactly one group, and these are not: {', '.join(wrong)}."
        return [Fault(message, fatal=len(wrong) == len(attacks))] if wrong else []

    model = sitting.proposal.config.models.support
    seat = Seat(sitting.step("grouping"), model, GroupingReply, check, effort="low")
    reply = await sitting.ask(seat, prompt("grouping", text=desk.text, attacks=attacks))
    return reply.groups if reply else None


def _findings(attacks: Sequence[Attack], groups: Sequence[GroupReply]) -> list[Finding]:
    ungrouped = {attack.id: attack for attack in attacks}
    findings = []
    for group in groups:
        if members := tuple(ungrouped.pop(name) for name in ids_in(group.findings) if name in ungrouped):
            title = group.title.strip() or members[0].interpretation
            findings.append(Finding(title=title, attacks=members, needs_author=group.needs_author))
    alone = [Finding(title=a.interpretation, attacks=(a,), needs_author=False) for a in ungrouped.values()]
    return findings + alone


def _tighten(ledger: Ledger, desk: Desk, finding: Finding) -> Ledger:
    """Enter the best tightening that can be made. If none can, the hole still reaches the author."""
    for attack in finding.sound:
        needs_author = finding.needs_author or attack.needs_author
        draft = Draft(
            origin="skeptics",
            change=attack.tightening,
            reason=finding.title,
            warrant=Warrant(votes=finding.votes),
            answers=(finding.id,),
            needs_author="Close this hole?" if needs_author else "",
        )
        entered = admit(ledger, desk, draft)
        if entered.dropped == ledger.dropped or entered.dropped[-1].settled:
            return entered
    question = Question(
        key="", origin="skeptics", topic=finding.title, why=entered.dropped[-1].why, answers=(finding.id,)
    )
    return pose(ledger, desk, question, [])
