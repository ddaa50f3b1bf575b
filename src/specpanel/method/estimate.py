"""What a run is likely to cost, and how long it is likely to take."""

from math import ceil, floor
from typing import NamedTuple

from specpanel.config.settings import BYTES_PER_TOKEN, PANEL_SIZE
from specpanel.model.prices import cost
from specpanel.model.tokens import likely_tokens
from specpanel.review.critique import ROUNDS
from specpanel.review.findings import SKEPTICS
from specpanel.review.proposal import ASSUMED_THINKING, Estimate, Proposal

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
REPLY = {seat: (1 + ASSUMED_THINKING) * tokens for seat, tokens in WRITTEN.items()}
TURNS_EACH = 2
TOKENS_A_MINUTE = 3600
LOW, WIDTH = 0.6, 2.5
TRUST_IN_THE_SCOUT = 0.25  # Its thinking is one call's, and usually another model's than the panel's.
# Where the scout and the instant checks have fewer remarks than this, the panel says this much less.
FEW_REMARKS, QUIET = 7, 0.5


class Calls(NamedTuple):
    model: str
    number: float
    cached: float  # written by the first call, and read by the others
    fresh: float
    reply: float

    def tokens(self) -> dict[str, int]:
        return {
            "input": round(self.number * self.fresh),
            "cache_write": round(self.cached),
            "cache_read": round((self.number - 1) * self.cached),
            "output": round(self.number * self.reply),
        }


def estimate(proposal: Proposal) -> Estimate:
    scale = _scale_of_replies(proposal)
    calls = [group._replace(reply=group.reply * scale) for group in _calls(proposal)]
    costs = [cost(group.model, **group.tokens()) for group in calls]
    cents = max(1, round(sum(price or 0 for price in costs) * LOW * 100))
    tokens = sum(sum(group.tokens().values()) for group in calls) * LOW
    minutes = _longest_chain(proposal) * scale / TOKENS_A_MINUTE * LOW
    return Estimate(
        usd=None if None in costs else (cents / 100, floor(cents * WIDTH) / 100),
        tokens=(round(tokens), round(tokens * WIDTH)),
        minutes=(max(1, round(minutes)), ceil(minutes * WIDTH)),
    )


def _scale_of_replies(proposal: Proposal) -> float:
    scale: float = ((1 + proposal.thinking) / (1 + ASSUMED_THINKING)) ** TRUST_IN_THE_SCOUT
    if not (found := proposal.research):  # With no sources, the scout's silence says nothing.
        return scale
    remarks = (*found.conflicts, *found.constraints, *found.unverified, *proposal.problems)
    return scale * QUIET if len(remarks) < FEW_REMARKS else scale


def _calls(proposal: Proposal) -> list[Calls]:
    panel, support = proposal.config.models.panel, proposal.config.models.support
    spec = INSTRUCTIONS + likely_tokens(proposal.subject.text)
    calls = [
        Calls(panel, ROUNDS * PANEL_SIZE, spec + RESEARCH, (VIEW + SUMMARY) * 0.75, REPLY["lens"]),
        Calls(support, ROUNDS, 0, INSTRUCTIONS + PANEL_SIZE * VIEW, REPLY["summary"]),
        Calls(support, 1, 0, spec + ROUNDS * (PANEL_SIZE * VIEW + SUMMARY), REPLY["report"]),
    ]
    if proposal.critique_only:
        return calls
    for delegate in proposal.delegates:
        bundle = sum(ref.size for ref in delegate.bundle.sources) / BYTES_PER_TOKEN
        heard = TURN * len(proposal.delegates)
        calls.append(Calls(panel, TURNS_EACH, bundle + spec / len(proposal.delegates), heard, REPLY["turn"]))
    sources = 0 if proposal.delegates else sum(ref.size for ref in proposal.plan.sources) / BYTES_PER_TOKEN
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
