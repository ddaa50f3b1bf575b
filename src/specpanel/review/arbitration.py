"""From the end of a deliberation to the ledger, edit by edit."""

from collections.abc import Mapping, Sequence

from specpanel.review.admission import Draft, admit, pose
from specpanel.review.deliberation import Amendment, Deliberation, Objection
from specpanel.review.desk import Desk
from specpanel.review.edits import KEEP, Acceptance, Dropped, Guard, Option, Origin, Question, Warrant
from specpanel.review.facts import verified
from specpanel.review.ledger import Ledger

Owners = Mapping[str, tuple[str, ...]]


def arbitrate(
    talks: Deliberation, ledger: Ledger, desk: Desk, origin: Origin, owners: Owners
) -> tuple[Deliberation, Ledger]:
    disputed, disputes_before = [], len(ledger.open_disputes)
    for amendment in talks.latest.values():
        support = _support(talks, amendment)
        blocked = any(objection.binding and objection.opposes(amendment) for objection in talks.objections)
        if blocked or (2 * len(support) <= len(talks.delegates) and not _is_retraction(talks, amendment)):
            disputed.append(amendment)
        elif amendment.change:
            draft = Draft(
                origin=origin,
                change=amendment.change,
                reason=amendment.reason,
                warrant=Warrant(facts=amendment.facts, acceptances=support),
                answers=_answers(talks, amendment),
                working_accepted=len(support) == len(talks.delegates) and _working_accepted(talks, amendment),
            )
            ledger = admit(ledger, desk, draft)
    for amendment in disputed:
        ledger = _escalate(talks, amendment, ledger, desk, origin, owners)
    for objection in talks.objections:
        if not objection.against:
            ledger = _note_bare(objection, ledger, desk, origin, owners)
    if len(ledger.open_disputes) > disputes_before:
        return talks.but(outcome="escalated"), ledger
    return talks.but(outcome="converged" if talks.converged else "arbitrated"), ledger


def _working_accepted(talks: Deliberation, amendment: Amendment) -> bool:
    """A derived figure needs every delegate's acceptance. Silence is not enough."""
    accepted = {turn.delegate for turn in talks.turns if turn.accepts and turn.version >= amendment.version}
    return bool(amendment.working.strip()) and accepted | {amendment.author} == set(talks.delegates)


def _answers(talks: Deliberation, amendment: Amendment) -> tuple[str, ...]:
    return talks.on_agenda(wording.reason for wording in talks.history(amendment.edit))


def _support(talks: Deliberation, amendment: Amendment) -> tuple[Acceptance, ...]:
    """A delegate supports what it has seen and not opposed. One that failed abstains."""
    opposed = {objection.author for objection in talks.objections if objection.opposes(amendment)}
    support = []
    for name in talks.delegates:
        turn = talks.last_turn(name)
        if turn and turn.version >= amendment.version and name not in (*talks.failed, *opposed):
            unspoken = "Proposed it." if name == amendment.author else "Saw it and did not oppose it."
            basis = turn.acceptance_basis.strip() if turn.accepts else ""
            support.append(Acceptance(delegate=name, round=turn.round, basis=basis or unspoken))
    return tuple(support)


def _is_retraction(talks: Deliberation, amendment: Amendment) -> bool:
    authors = {other.author for other in talks.history(amendment.edit)}
    return amendment.change is None and authors == {amendment.author}


def _escalate(
    talks: Deliberation, latest: Amendment, ledger: Ledger, desk: Desk, origin: Origin, owners: Owners
) -> Ledger:
    history = talks.history(latest.edit)
    wordings = {amendment.author: amendment for amendment in history}
    objections = [objection for objection in talks.objections if any(map(objection.concerns, history))]
    positions = {objection.author: objection.reason for objection in objections}
    positions |= {name: amendment.reason for name, amendment in wordings.items()}
    binding = [objection for objection in objections if objection.binding]
    facts = [objection.fact for objection in objections if objection.fact]
    facts += [fact for wording in wordings.values() for fact in wording.facts]
    question = Question(
        key="",
        kind="dispute",
        origin=origin,
        topic=history[0].reason,
        why=_why_escalated([objection for objection in binding if objection.opposes(latest)]),
        facts=verified(facts),
        answers=_answers(talks, latest),
        options=tuple(Option(name=name, label=label) for name, label in positions.items()),
        guards=tuple(
            Guard(delegate=name, owners=owners[name], choice=name)
            for name in dict.fromkeys(objection.author for objection in binding)
            if owners.get(name)
        ),
    )
    changes = [[own.change] if (own := wordings.get(name)) and own.change else [] for name in positions]
    return pose(ledger, desk, question, changes)


def _note_bare(objection: Objection, ledger: Ledger, desk: Desk, origin: Origin, owners: Owners) -> Ledger:
    """An objection that names no edit is on the record, and reaches a person if it is a hard constraint."""
    if not objection.binding:
        why = f"This objection of {objection.author} names no edit, and rests on no verified hard constraint."
        return ledger.with_dropped(Dropped(origin=origin, what=objection.reason, why=why))
    held = owners.get(objection.author)
    dispute = Question(
        key="",
        kind="dispute",
        origin=origin,
        topic=objection.reason,
        why=_why_escalated([objection]),
        facts=(objection.fact,) if objection.fact else (),
        guards=(Guard(delegate=objection.author, owners=held, choice=""),) if held else (),
    )
    return pose(ledger, desk, dispute, [])


def _why_escalated(binding: Sequence[Objection]) -> str:
    names = " and ".join(dict.fromkeys(objection.author for objection in binding))
    return f"A hard constraint of {names} stands against it." if names else "No wording won a majority."


def overruled_guards(question: Question, choice: str, by: str) -> list[Guard]:
    """The hard constraints that this choice would overrule, by someone who does not own them."""

    def sides_with(guard: Guard) -> bool:
        option = question.option(guard.choice)
        return choice == guard.choice or (choice == KEEP and option is not None and not option.edits)

    def owns(guard: Guard) -> bool:
        return by.casefold() in {owner.casefold() for owner in guard.owners}

    return [guard for guard in question.guards if not sides_with(guard) and not owns(guard)]
