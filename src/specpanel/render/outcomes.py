"""What came of a review, in words. All of it is plain text, still to be escaped."""

from collections.abc import Sequence

from specpanel.render.context import Delivered, JobKind
from specpanel.render.words import count, listed, sentence, span
from specpanel.review.critique import ROUNDS, Round, View, last_view
from specpanel.review.deliberation import Deliberation, Objection, Turn
from specpanel.review.edits import KEEP, Edit, Question
from specpanel.review.facts import Fact, verified
from specpanel.review.findings import SKEPTICS, Validation
from specpanel.review.proposal import Proposal
from specpanel.review.review import FOLLOW_UP_STAGES, Review
from specpanel.review.sources import Bundle, SourceRef

TO_COME = "to come"
_STEPS = {
    "deliberation": "Delegates",
    "revision": "Editor",
    "validation": "Skeptics",
    "report": "Report",
    "tail": "Hearing",
}
_DELIVERED = {
    "commit": "committed",
    "suggestions": "suggested",
    "offered": "ready to apply",
    "branch": "on a branch",
    "file": "applied",
    "none": "drafted",
}


def headline(review: Review, delivered: Delivered, job: JobKind) -> str:
    if review.inconclusive:
        return f"Inconclusive: {review.inconclusive}"
    if review.proposal.critique_only:
        return f"Critique: {count(len(review.recommendations), 'recommendation')}"
    edits = [edit for edit in edits_of(review, job) if edit.id not in delivered.overtaken]
    changed = f"{count(len(edits), 'edit')} {_DELIVERED[delivered.how]}" if edits else "no edits"
    waiting = f"{undecided(review)} to decide" if review.ledger.open_questions else "nothing to decide"
    return f"{_lead(review, job)}: {changed}, {waiting}"


def _lead(review: Review, job: JobKind) -> str:
    if job == "tail":
        return "Unconfirmed findings heard"
    if review.validation and (job == "validate" or "critique" not in review.stages):
        return f"{count(len(review.validation.confirmed), 'finding')} confirmed"
    return "Reviewed"


def edits_of(review: Review, job: JobKind) -> list[Edit]:
    """The applied edits that this job made. The ledger also holds those of earlier jobs."""
    if job == "validate":
        findings = {finding.id for finding in review.validation.findings} if review.validation else set()
        return [edit for edit in review.ledger.applied if findings.intersection(edit.answers)]
    return [edit for edit in review.ledger.applied if job != "tail" or edit.origin == "tail"]


def undecided(review: Review) -> str:
    disputes = len(review.ledger.open_disputes)
    numbers = {"dispute": disputes, "question": len(review.ledger.open_questions) - disputes}
    return listed(count(number, noun) for noun, number in numbers.items() if number)


def fate(review: Review, answered: str) -> str:
    """What became of a recommendation or a finding, by its id."""
    edits, questions = review.edits_for(answered), review.questions_for(answered)
    groups = {
        state: [edit.id for edit in edits if edit.state == state]
        for state in ("applied", "offered", "reverted")
    }
    groups["a question"] = [question.id for question in questions if not question.decision]
    groups["decided"] = [question.id for question in questions if question.decision]
    fates = [f"{name} ({', '.join(ids)})" if all(ids) else name for name, ids in groups.items() if ids]
    settled = any(draft.settled and answered in draft.answers for draft in review.ledger.dropped)
    met = "already met" if answered in review.already_met else ""
    return listed(fates) or met or ("settled earlier" if settled else "left to the author")


def decision(question: Question) -> str:
    made = question.decision
    if not made:
        return "Open. The text stays as it is until a person decides."
    if made.choice == KEEP:
        return f"{made.by} chose to keep the text as it is."
    option = question.option(made.choice)
    choice = f"chose {option.name}: {option.label}" if option else f"decided: {made.words}"
    return sentence(f"{made.by} {choice}")


def talks(deliberation: Deliberation) -> str:
    rounds = deliberation.turns[-1].round if deliberation.turns else 0
    if deliberation.outcome == "converged":
        return f"converged on v{deliberation.version} in {count(rounds, 'round')}"
    if deliberation.outcome:
        return f"{deliberation.outcome} at v{deliberation.version} after {count(rounds, 'round')}"
    return f"at v{deliberation.version} in round {max(rounds, 1)}"


def turn(taken: Turn) -> str:
    objections = [
        f"objected to {listed(opposed.edit for opposed in objection.against) or 'the spec'}"
        + (" on a hard constraint" if objection.binding else "")
        for objection in taken.objections
    ]
    deeds = [
        taken.disclosures and f"disclosed {count(len(taken.disclosures), 'fact')}",
        taken.amendments and f"made v{taken.version} with {count(len(taken.amendments), 'amendment')}",
        taken.refused and f"had {count(len(taken.refused), 'amendment')} refused",
        *objections,
        taken.withdrawn and f"withdrew {listed(taken.withdrawn)}",
        taken.accepts and not taken.amendments and f"accepted v{taken.version}",
    ]
    return listed(str(deed) for deed in deeds if deed) or f"did not accept v{taken.version}"


def vote(validation: Validation) -> str:
    if not validation.conclusive:
        return f"inconclusive, with {count(len(validation.findings), 'finding')} not put to a vote"
    return f"{len(validation.confirmed)} confirmed, {len(validation.unconfirmed)} unconfirmed"


def attendance(review: Review, held: Round) -> str:
    """While a round is open, a lens with no view may just be slower than the rest."""
    panel = [member.lens for member in review.proposal.panel]
    closed = held.summary or held.number < len(review.rounds) or "critique" in review.done
    failed = [lens for lens in panel if any(gap.seat == f"lens-{lens}-r{held.number}" for gap in review.gaps)]
    silent = [lens for lens in panel if not held.view_of(lens) and (closed or lens in failed)]
    return f"{len(held.views)}/{len(panel)} answered" + (f" (gap: {listed(silent)})" if silent else "")


def scored_round(review: Review) -> Round | None:
    return next((held for held in reversed(review.rounds) if held.views), None)


def top_findings(review: Review) -> list[str]:
    """The three weightiest things known so far."""
    confirmed = review.validation.confirmed if review.validation else []
    recommended = [claim.text for claim in review.recommendations]
    return [*recommended[: 2 if confirmed else 3], *(finding.title for finding in confirmed)][:3]


def score_range(held: Round, dimension: str) -> str:
    return next(span(spread.low, spread.high) for spread in held.spreads() if spread.dimension == dimension)


def progress(review: Review, job: JobKind) -> list[tuple[str, str]]:
    """Each step of the job, and how far it has come."""
    held = {each.number: attendance(review, each) for each in review.rounds}
    skeptics = review.validation if "validation" in review.done else None  # else an earlier job's
    states = {
        "deliberation": review.deliberation and talks(review.deliberation),
        "revision": "revision" in review.done and ("no usable reply" if review.verdict is None else "done"),
        "validation": skeptics and f"{skeptics.answered}/{SKEPTICS} answered; {vote(skeptics)}",
        "report": "report" in review.done and ("done" if review.report else "no usable reply"),
        "tail": review.tail and talks(review.tail),
    }
    stages = review.stages if job == "review" else FOLLOW_UP_STAGES[job]
    rounds = range(1, ROUNDS + 1) if "critique" in stages else ()
    steps = [(f"Round {number}", held.get(number)) for number in rounds]
    steps += [(_STEPS[stage], states[stage] or None) for stage in stages if stage in _STEPS]
    return [(step, state or TO_COME) for step, state in steps]


def largest(edits: Sequence[Edit]) -> Edit | None:
    return max(edits, key=lambda edit: len(edit.before) + len(edit.after), default=None)


def key_disclosure(deliberation: Deliberation, delegate: str) -> Fact | None:
    """The first fact behind one of its amendments, or else the first that it brought in."""
    turns = [taken for taken in deliberation.turns if taken.delegate == delegate]
    cited = [fact for taken in turns for amendment in taken.amendments for fact in amendment.facts]
    disclosed = [fact for taken in turns for fact in taken.disclosures]
    own = sorted(verified(disclosed), key=lambda fact: fact not in cited)
    return next(iter([*own, *verified(cited), *disclosed]), None)


def seen_only_by(proposal: Proposal, bundle: Bundle) -> list[SourceRef]:
    others = [seated.bundle for seated in proposal.delegates if seated.bundle.name != bundle.name]
    shared = {ref.name for other in others for ref in other.sources}
    return [ref for ref in bundle.sources if ref.name not in shared]


def last_views(review: Review) -> list[View]:
    return [view for member in review.proposal.panel if (view := last_view(review.rounds, member.lens))]


def outvoted(talks: Deliberation | None, applied: Sequence[Edit]) -> list[tuple[Objection, Edit]]:
    """Each objection that still stands against an edit which a majority carried."""
    return [
        (objection, edit)
        for amendment in (talks.proposal if talks else ())
        for edit in applied
        if edit.warrant.acceptances and edit.reason == amendment.reason
        for objection in (talks.objections if talks else ())
        if objection.opposes(amendment)
    ]
