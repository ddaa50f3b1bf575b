"""The text that a plan's references stand for."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from specpanel.context import content
from specpanel.context.tree import DiskTree, Tree
from specpanel.git import blob_id
from specpanel.review.sources import Excerpt, Source, SourceRef


def load(refs: Iterable[SourceRef], tree_for: Callable[[SourceRef], Tree]) -> tuple[Source, ...]:
    """One source for each reference, in order. `tree_for` is asked once for each repository and commit."""
    wanted = list(refs)
    by_tree = defaultdict(list)
    for ref in wanted:
        by_tree[ref.repository, ref.commit].append(ref)
    excerpts = {}
    for group in by_tree.values():
        tree = tree_for(group[0])
        files = dict(tree.read_many(dict.fromkeys(ref.path for ref in group)))
        for ref in group:
            excerpts[ref] = _excerpts(ref, _as_planned(ref, tree, files.get(ref.path)))
    return tuple(Source(ref=ref, excerpts=excerpts[ref]) for ref in wanted)


def _as_planned(ref: SourceRef, tree: Tree, today: bytes | None) -> bytes | None:
    if isinstance(tree, DiskTree) and (today is None or blob_id(today) != ref.blob):
        return tree.stored(ref.blob) or today
    return today


def _excerpts(ref: SourceRef, data: bytes | None) -> tuple[Excerpt, ...]:
    if not data:
        return ()
    try:
        text = content.decode(data)
    except content.Unreadable:
        return ()
    if content.holds_secret(text):  # pasted in since the plan was made
        return ()
    lines = text.split("\n")[:-1]
    return tuple(
        Excerpt(first_line=first, text="\n".join(lines[first - 1 : last]) + "\n")
        for first, last in ref.ranges
        if first <= len(lines)
    )
