"""How much each document has to do with the spec."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence

from specpanel.context.document import Document
from specpanel.context.terms import Query

_PRIOR = {"code": 1.0, "test": 0.5, "data": 0.5, "prose": 1.0}


def rank(documents: Sequence[Document], query: Query, hints: Mapping[str, float]) -> dict[str, float]:
    """Sets each document's score and reason, and returns the weight of each term."""
    counts = [query.count(document.text) for document in documents]
    spread = Counter(term for count in counts for term in count)
    weights = {
        t: query.weights[t] * math.log(1 + (len(counts) - n + 0.5) / (n + 0.5)) for t, n in spread.items()
    }
    usual = sum(document.size for document in documents) / max(1, len(documents))
    for document, count in zip(documents, counts, strict=True):
        damping = 1.2 * (0.5 + 0.5 * document.size / usual)
        score = sum(weights[term] * n / (n + damping) for term, n in count.items())
        document.score = score * _PRIOR[document.kind] * (1 + 3 * hints.get(document.name, 0))
        document.why = document.why or "shares words with the spec"
    return weights
