"""What a run is likely to cost, and how long it is likely to take."""

from math import ceil
from typing import NamedTuple

from specpanel.config.settings import PANEL_SIZE
from specpanel.model.prices import cost
from specpanel.review.critique import ROUNDS
from specpanel.review.findings import SKEPTICS
from specpanel.review.proposal import Estimate, Proposal

# Typical sizes in tokens, from recorded reviews of short specs.
INSTRUCTIONS, RESEARCH, VIEW, SUMMARY, TURN = 1500, 1000, 850, 850, 600
WRITTEN = {
    "lens": 850,
    "summary": 830,
    "report": 800,
    "turn": 550,
    "editor": 880,
    "skeptic": 480,
    "grouping": 170,
}
# The recordings hold no thinking. We assume as much of it as is written; the range allows for twice that.
REPLY = {seat: 2 * tokens for seat, tokens in WRITTEN.items()}
TURNS_EACH = 2
TOKENS_A_MINUTE = 3600
LOW, HIGH = 0.64, 1.56


class Calls(NamedTuple):
    model: str
    number: float
    cached: float  # written by the first call, and read by the others
    fresh: float
    reply: int

    def tokens(self) -> dict[str, int]:
        return {
            "input": round(self.number * self.fresh),
            "cache_write": round(self.cached),
            "cache_read": round((self.number - 1) * self.cached),
            "output": round(self.number * self.reply),
        }


def estimate(proposal: Proposal) -> Estimate:
    calls = _calls(proposal)
    costs = [cost(group.model, **group.tokens()) for group in calls]
    usd = sum(price or 0 for price in costs)
    tokens = sum(sum(group.tokens().values()) for group in calls)
    minutes = _longest_chain(proposal) / TOKENS_A_MINUTE
    return Estimate(
        usd=None if None in costs else (round(usd * LOW, 2), round(usd * HIGH, 2)),
        tokens=(round(tokens * LOW), round(tokens * HIGH)),
        minutes=(max(1, round(minutes * LOW)), ceil(minutes * HIGH)),
    )


def _calls(proposal: Proposal) -> list[Calls]:
    panel, support = proposal.config.models.panel, proposal.config.models.support
    spec = INSTRUCTIONS + len(proposal.subject.text.encode()) / 4
    calls = [
        Calls(panel, ROUNDS * PANEL_SIZE, spec + RESEARCH, (VIEW + SUMMARY) * 0.75, REPLY["lens"]),
        Calls(support, ROUNDS, 0, INSTRUCTIONS + PANEL_SIZE * VIEW, REPLY["summary"]),
        Calls(support, 1, 0, spec + ROUNDS * (PANEL_SIZE * VIEW + SUMMARY), REPLY["report"]),
    ]
    if proposal.critique_only:
        return calls
    for delegate in proposal.delegates:
        bundle = sum(ref.size for ref in delegate.bundle.sources) / 4
        heard = TURN * len(proposal.delegates)
        calls.append(Calls(panel, TURNS_EACH, bundle + spec / len(proposal.delegates), heard, REPLY["turn"]))
    sources = 0 if proposal.delegates else sum(ref.size for ref in proposal.plan.sources) / 4
    return [
        *calls,
        Calls(panel, 1, 0, spec + sources + RESEARCH + SUMMARY, REPLY["editor"]),
        Calls(panel, SKEPTICS, spec, 0, REPLY["skeptic"]),
        Calls(support, 1, 0, spec + SKEPTICS * TURN, REPLY["grouping"]),
    ]


def _longest_chain(proposal: Proposal) -> float:
    critique = ROUNDS * (REPLY["lens"] + REPLY["summary"])
    if proposal.critique_only:
        return critique + REPLY["report"]
    deliberation = len(proposal.delegates) * TURNS_EACH * REPLY["turn"]
    return max(critique, deliberation) + REPLY["editor"] + REPLY["skeptic"] + REPLY["grouping"]
