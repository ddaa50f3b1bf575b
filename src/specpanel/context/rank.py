"""How much each document has to do with the spec.

The weights were fitted on the tuning repositories of benchmarks/discovery.py, then rounded.
"""

import heapq
import math
import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

from specpanel.context import kinds
from specpanel.context.document import Document
from specpanel.context.terms import Query, rarity, terms_in

_WEIGHTS = {"text": 2.4, "title": 1.9, "identifiers": 1.2, "kinship": 2.0, "name": 1.6, "named": 2.5}
_LEADERS = 10
_PACKAGE_FILES = ("index", "mod", "__init__", "main", "lib")
_ASIDE = re.compile(
    r"(?:^|/)(?:\.\w+|samples?|examples?|scripts?|benchmarks?|migrations?|versions|stories|docs?|locales?|i18n)/"
)
_OTHER_PLANS = re.compile(r"(?:^|/)(?:plans|changes|specs|templates|commands|prompts|skills)/")
_OVERVIEW = re.compile(
    r"(?:readme|agents|claude|architecture|\.specify/memory/constitution|openspec/project|\.kiro/steering/\w+)\.md"
    r"|pyproject\.toml|package\.json|go\.mod|cargo\.toml|pom\.xml|build\.gradle(?:\.kts)?|gemfile|composer\.json"
)

Evidence = dict[Document, float]


def rank(documents: Sequence[Document], query: Query, hints: Mapping[str, float]) -> dict[str, float]:
    """Sets each document's score and reason, and returns the weight of each of the spec's terms."""
    index = _Index(documents, query)
    weights = index.weights
    evidence = {
        "text": index.bm25(weights, saturation=4, length=0.5),
        "title": index.bm25({t: w for t, w in weights.items() if t in query.title}, saturation=2, length=0.3),
        "identifiers": index.bm25(
            {t: w for t, w in weights.items() if t[0] == "="}, saturation=1.2, length=0.2
        ),
        "name": _names(documents, query),
        "named": {document: hints.get(document.name, 0) for document in documents},
    }
    for document in documents:
        total = sum(_WEIGHTS[name] * values[document] for name, values in evidence.items())
        if hints.get(document.name) == 1:
            document.why = document.why or "named in the spec"
        if _OVERVIEW.fullmatch(document.path.lower()):
            document.why = document.why or "describes the project and its stack"
            document.score = math.exp(total + (1.5 if document.kind == "prose" else 3))
        elif total:
            document.score = math.exp(total + _prior(document))
    code = (document for document in documents if document.kind == "code" and document.score)
    for document, kinship in index.kinship(heapq.nlargest(_LEADERS, code, key=lambda d: d.score)).items():
        document.score *= math.exp(_WEIGHTS["kinship"] * kinship)
    return weights


def explain(document: Document, query: Query, weights: Mapping[str, float]) -> str:
    """Why a file that nobody asked for is shown."""
    count = document.terms + query.count(posixpath.splitext(document.path)[0])
    best = heapq.nlargest(6, sorted(count), key=lambda t: weights.get(t, 0) * count[t] / (count[t] + 4))
    shared = list(dict.fromkeys(query.spelling[term] for term in best))[:3]
    return f"shares {', '.join(shared)} with the spec" if shared else "there is room for it"


class _Index:
    def __init__(self, documents: Sequence[Document], query: Query) -> None:
        self._query = query
        self._documents = documents
        self._identifiers: dict[Document, set[bytes]] = {}
        for document in documents:
            document.terms, self._identifiers[document] = query.read(document.text)
        spread = Counter(chain.from_iterable(document.terms for document in documents))
        self.weights = {term: query.weights[term] * rarity(n, len(documents)) for term, n in spread.items()}
        self._usual_size = sum(document.size for document in documents) / max(1, len(documents))

    def bm25(self, weights: Mapping[str, float], saturation: float, length: float) -> Evidence:
        scores = {}
        for document in self._documents:
            count = document.terms
            damping = saturation * (1 - length + length * document.size / self._usual_size)
            scores[document] = math.fsum(
                [weights[term] * (n := count[term]) / (n + damping) for term in count.keys() & weights.keys()]
            )
        return _scaled(scores)

    def kinship(self, leaders: Sequence[Document]) -> Evidence:
        """Use of the best files' rare identifiers: what they import and who calls them, in any language."""
        support: dict[bytes, float] = defaultdict(float)
        for leader in leaders:
            share = (leader.score / leaders[0].score) ** 0.3 / math.sqrt(1 + len(self._identifiers[leader]))
            for identifier in self._identifiers[leader]:
                support[identifier] += share
        spread = Counter(chain.from_iterable(self._identifiers.values()))
        worth = {
            identifier: share
            * rarity(spread[identifier], len(self._documents))
            * self._relevance(identifier) ** 2
            for identifier, share in sorted(support.items())
            if spread[identifier] > 1
        }
        best = set(heapq.nlargest(100, worth, key=worth.__getitem__))
        return _scaled(
            {
                document: math.sqrt(math.fsum(worth[identifier] for identifier in best & identifiers))
                for document, identifiers in self._identifiers.items()
            }
        )

    def _relevance(self, identifier: bytes) -> float:
        parts = sum(self.weights[term] for term in self._query[identifier] if term[0] != "=")
        return parts / len(terms_in(identifier.decode()))


def _names(documents: Sequence[Document], query: Query) -> Evidence:
    """How much of each file's name stands in the spec."""
    names = {document: {t for t in terms_in(_stem(document.path)) if t[0] != "="} for document in documents}
    spread = Counter(chain.from_iterable(names.values()))

    def worth(terms: Iterable[str]) -> float:
        return math.fsum(rarity(spread[term], len(documents)) for term in terms)

    return {
        document: worth(terms & query.weights.keys()) / (1 + worth(terms))
        for document, terms in names.items()
    }


def _stem(path: str) -> str:
    *folders, name = path.split("/")
    stem = name.partition(".")[0]
    return folders[-1] if folders and stem.lower() in (*_PACKAGE_FILES, "spec", "readme") else stem


def _prior(document: Document) -> float:
    if document.kind == "prose":
        if _OTHER_PLANS.search(document.path):
            return -2
        # Policies and research are brief and share few words with a spec, yet bind it.
        return 0 if kinds.silo(document.path) == "engineering" else 1
    return {"code": 0, "data": -1.5, "test": -4}[document.kind] - (2.5 if _ASIDE.search(document.path) else 0)


def _scaled(scores: Evidence) -> Evidence:
    """Prose against the best prose and the rest against the best code, since they are shown apart."""
    best: dict[str, float] = defaultdict(float)
    for document, score in scores.items():
        best[document.kind] = max(best[document.kind], score)
    for kind in ("data", "test"):
        best[kind] = max(best[kind], best["code"])
    return {document: score and score / best[document.kind] for document, score in scores.items()}
