"""state.yml: where a run stands, for other tools to read."""

import yaml

from specpanel.render.context import RunStatus
from specpanel.review.deliberation import Deliberation
from specpanel.review.edits import Origin
from specpanel.review.review import Review

SCHEMA_VERSION = 1


def state_file(review: Review, status: RunStatus, files: list[str], blocked_by: str) -> str:
    proposal, complete = review.proposal, status == "complete"
    # With every stage done, an unfinished run has still to hand over its result.
    left: list[str] = [*review.remaining]
    remains = [] if complete else left or ["delivery"]
    unapproved = status in ("pending", "aborted_by_user") and not (review.done or review.rounds)
    state = {
        "schema_version": SCHEMA_VERSION,
        "run": proposal.run,
        "spec": proposal.subject.path or None,
        "status": status,
        "phase": "proposal" if unapproved else remains[0] if remains else "done",
        "round": review.rounds[-1].number if review.rounds else 0,
        "phase_complete": complete,
        "what_remains": remains,
        "stages_done": list(review.done),
        "blocked_by": blocked_by or None,
        "inconclusive": review.inconclusive or None,
        "panel": [member.lens for member in proposal.panel],
        "route": None if proposal.critique_only else proposal.route,
        "deliberation": review.deliberation and _talks(review, review.deliberation, "delegates"),
        "tail": review.tail and _talks(review, review.tail, "tail"),
        "files": files,
        "gaps": [gap.model_dump() for gap in review.gaps],
        "spend": review.spend.model_dump() | {"usd": round(review.spend.usd, 4)},
    }
    return yaml.safe_dump(state, sort_keys=False, allow_unicode=True)


def _talks(review: Review, talks: Deliberation, origin: Origin) -> dict[str, object]:
    accepted = {turn.delegate: turn.version for turn in talks.turns if turn.accepts}
    return {
        "outcome": talks.outcome,
        "versions": [
            {"version": turn.version, "author": turn.delegate, "round": turn.round}
            for turn in talks.turns
            if turn.amendments
        ],
        "acceptances": {name: accepted.get(name) for name in talks.delegates},
        "failed": list(talks.failed),
        "objections": [
            {"id": held.id, "author": held.author, "reason": held.reason, "hard_constraint": held.binding}
            for held in talks.objections
        ],
        "disputes": [
            {"id": held.id, "topic": held.topic, "decision": held.decision and held.decision.choice}
            for held in review.ledger.questions
            if held.kind == "dispute" and held.origin == origin
        ],
    }
