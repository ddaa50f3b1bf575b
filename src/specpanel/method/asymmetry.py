"""The asymmetry test: a delegate sits only if its bundle holds something that no other does."""

from collections.abc import Sequence
from itertools import chain, zip_longest

from specpanel.config.settings import BYTES_PER_TOKEN
from specpanel.method.scout import UniqueFact
from specpanel.method.sitting import Loader
from specpanel.review.facts import Evidence, Fact
from specpanel.review.proposal import Proposal, Seated
from specpanel.review.sources import Bundle


def seat_delegates(proposal: Proposal, claimed: Sequence[UniqueFact], load: Loader) -> Proposal:
    bundles = proposal.plan.bundles
    evidence = {bundle.name: Evidence(load(bundle.sources)) for bundle in bundles}
    facts = {name: _unique_fact(name, claimed, evidence) for name in evidence}
    seated = [
        Seated(bundle=bundle, unique_fact=facts[bundle.name]) for bundle in bundles if facts[bundle.name]
    ]
    failed = [bundle for bundle in bundles if not facts[bundle.name]]
    if len(seated) < 2:
        names = " or ".join(bundle.name for bundle in failed)
        reason = f"The scout found no fact that only {names} holds, which leaves fewer than two delegates."
        return proposal.but(route="central", route_reason=reason, delegates=())
    notes = list(proposal.notes)
    for bundle in failed:
        host = min(seated, key=lambda delegate: sum(ref.size for ref in delegate.bundle.sources))
        merged = _merged(host, bundle, proposal.config.context.budget * BYTES_PER_TOKEN)
        seated[seated.index(host)] = host.but(bundle=merged)
        notes.append(
            f"The scout found no fact that only {bundle.name} holds, so {merged.name} reads for it too."
        )
    return proposal.but(delegates=tuple(seated), notes=tuple(notes))


def _unique_fact(name: str, claimed: Sequence[UniqueFact], evidence: dict[str, Evidence]) -> Fact | None:
    for claim in claimed:
        if claim.delegate.strip().lower() == name:
            checked = {holder: evidence[holder].check(claim.fact) for holder in evidence}
            if [holder for holder, fact in checked.items() if fact.verified] == [name]:
                return checked[name]
    return None


def _merged(seated: Seated, guest: Bundle, room: int) -> Bundle:
    """Both are ranked, so taking from each in turn keeps the best of both. The host's own fact goes first."""
    host, fact = seated.bundle, seated.unique_fact
    own = {ref.name: ref for ref in host.sources}
    in_turn = chain([fact.ref] if fact else [], *zip_longest(host.sources, guest.sources))
    ranked = {ref.name: own.get(ref.name, ref) for ref in in_turn if ref}
    kept, left_out = [], [name for name in host.left_out + guest.left_out if name not in ranked]
    for ref in ranked.values():
        if ref.size <= room:
            room -= ref.size
            kept.append(ref)
        else:
            left_out.append(ref.name)
    return host.but(
        concerns="; ".join(filter(None, (host.concerns, guest.concerns))),
        owners=tuple(dict.fromkeys(host.owners + guest.owners)),
        sources=tuple(kept),
        left_out=tuple(dict.fromkeys(left_out)),
    )
