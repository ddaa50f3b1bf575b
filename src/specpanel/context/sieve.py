"""A rough first pass, several times faster than ranking, that keeps a large repository's best files."""

import codecs
import math
import os
import re
from collections import Counter
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from typing import NamedTuple

from specpanel.context import kinds
from specpanel.context.aside import aside
from specpanel.context.document import Claim
from specpanel.context.terms import Query, is_unspaced, parts_of, rarity, terms_in
from specpanel.context.tree import Tree

RANKED_BYTES = 8_000_000
SCANNED_BYTES = 600_000_000  # shared equally among the files, each read from its start
BYTES_A_PROCESS = 20_000_000  # less is scanned sooner than another process starts
MOST_PROCESSES = 4
_OVERHEAD = 1_000  # ranking any file costs about as much as ranking this many bytes
_TITLE = 4  # how much more a word of the title counts
_SHARES = {"code": 0.6, "prose": 0.1, "data": 0.05, "test": 0.05}  # prose has this much for each silo
_LOWER_WORDS = bytes(
    ord(chr(byte).lower()) if byte < 128 and chr(byte).isalnum() else byte if byte > 127 else ord(" ")
    for byte in range(256)
)


class _Scan(NamedTuple):
    terms: tuple[str, ...]
    size: int


def sieve(
    tree: Tree, claims: Mapping[str, tuple[Claim, str]], query: Query, hints: Mapping[str, float], budget: int
) -> set[str]:
    """The paths worth ranking. Each glob and each kind of file has its own room, so none is crowded out."""
    room, sizes = max(RANKED_BYTES, 8 * budget), tree.files()
    if sum(sizes[path] + _OVERHEAD for path in claims) <= room:
        return set(claims)
    scans = _scan_all(tree, sorted(claims), _spellings(query))
    scores = _scores(scans, query)
    kept = {path for path, (claim, _) in claims.items() if claim >= Claim.LINKED}
    used: Counter[tuple[str, str, str]] = Counter()
    for path in sorted(scores, key=lambda path: (-hints.get(path, 0), -scores[path])):
        kind = kinds.kind(path)
        group = claims[path][1], kind, kinds.silo(path) if kind == "prose" else ""
        if used[group] < room * _SHARES[kind]:
            used[group] += scans[path].size + _OVERHEAD
            kept.add(path)
    return kept


def _scores(scans: Mapping[str, _Scan], query: Query) -> dict[str, float]:
    spread = Counter(chain.from_iterable(scan.terms for scan in scans.values()))
    weights = {
        term: query.weights[term] * rarity(n, len(scans)) * (_TITLE if term in query.title else 1)
        for term, n in spread.items()
    }
    return {
        path: (
            math.fsum(map(weights.__getitem__, held))
            + 3 * math.fsum(weights.get(term, 0) for term in query.count(path))
        )
        / (size + 4000) ** 0.15
        for path, (held, size) in scans.items()
    }


def _spellings(query: Query) -> dict[bytes, str]:
    """The term that each of the spec's words, and each part of one, stands for."""
    forms = [
        (form, term)
        for word in query.words
        for form in (word.replace("_", ""), *parts_of(word))
        for term in (terms_in(form) if is_unspaced(form or " ") else terms_in(form)[-1:])
        if term in query.weights
    ]
    return {
        (term if is_unspaced(term) else form).encode().lower() + ending: term
        for form, term in forms
        for ending in (b"s", b"")
    }


def _scan_all(tree: Tree, paths: list[str], terms: dict[bytes, str]) -> dict[str, _Scan]:
    start = max(4000, SCANNED_BYTES // len(paths))
    size = sum(min(tree.files()[path], start) + _OVERHEAD for path in paths)
    processes = min(size // BYTES_A_PROCESS, os.cpu_count() or 1, MOST_PROCESSES)
    if processes < 2:
        return _scan(tree, paths, terms, start)
    share = math.ceil(len(paths) / processes)
    shares = [paths[first : first + share] for first in range(0, len(paths), share)]
    with ThreadPoolExecutor(processes) as pool:
        scanned = pool.map(lambda own: aside(_scan, tree, own, terms, start), shares)
        return {path: scan for scans in scanned for path, scan in scans.items()}


def _scan(tree: Tree, paths: list[str], terms: dict[bytes, str], start: int) -> dict[str, _Scan]:
    spellings = frozenset(terms)
    pairs = {term: term for term in terms.values() if is_unspaced(term)}
    unspaced = re.compile("|".join(map(re.escape, list(pairs)[:200])))
    scans = {}
    for path, saved in tree.read_many(paths):
        whole = saved.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n")
        data = whole[:start]
        held = set(map(terms.__getitem__, spellings.intersection(data.translate(_LOWER_WORDS).split())))
        if pairs and not data.isascii():
            held.update(map(pairs.__getitem__, unspaced.findall(data.decode(errors="ignore"))))
        scans[path] = _Scan(tuple(held), len(whole))
    return scans
