"""A quick first pass over a repository that is too large to rank in full."""

import heapq
from collections.abc import Mapping

from specpanel.context.document import Claim
from specpanel.context.terms import Query
from specpanel.context.tree import Tree

RANKED_BYTES = 40_000_000


def sieve(tree: Tree, claims: Mapping[str, Claim], query: Query, hints: Mapping[str, float]) -> set[str]:
    sizes = tree.files()
    if sum(sizes[path] for path in claims) <= RANKED_BYTES:
        return set(claims)
    kept, room = set(), RANKED_BYTES
    for path in heapq.nlargest(5000, claims, key=lambda p: (claims[p], p in hints, len(query.count(p)))):
        if sizes[path] <= room:
            kept.add(path)
            room -= sizes[path]
    return kept
