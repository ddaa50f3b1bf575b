"""Which delegate reads what, and the sample of it all that the scout reads."""

from collections import Counter
from collections.abc import Mapping, Sequence

from specpanel.context import kinds
from specpanel.context.document import Document
from specpanel.context.excerpts import Cutter
from specpanel.context.pack import Packer, Shown, shares


def partition(ranked: Sequence[Document], declared: Mapping[str, set[str]]) -> dict[str, list[Document]]:
    """The candidates for each bundle, best first. `declared` has the source names that each one covers."""
    members: dict[str, list[Document]] = {name: [] for name in declared or kinds.SILOS}
    first_files = {name: min(covered) for name, covered in declared.items() if covered}
    for document in ranked:
        if not declared:
            members[kinds.silo(document.path)].append(document)
        elif document.claim:
            readers = [name for name, covered in declared.items() if document.name in covered]
            for name in readers or [_adopter(document, list(declared), first_files)]:
                members[name].append(document)
    return members


def _adopter(document: Document, names: list[str], first_files: Mapping[str, str]) -> str:
    """A named file that no bundle covers goes to its silo's delegate, or the one with the nearest files."""
    if (silo := kinds.silo(document.path)) in names:
        return silo
    folders = set(document.name.split("/")[:-1])
    return max(names, key=lambda name: len(folders.intersection(first_files.get(name, "").split("/"))))


def sample(bundles: Mapping[str, Shown], cutter: Cutter) -> dict[str, Shown]:
    """One prompt's worth: half shared equally, and half by how much each bundle must read.

    Each file appears once. What only one delegate reads comes first, as the scout looks for such facts.
    """
    readers = Counter(document for shown in bundles.values() for document in shown)
    parts: dict[str, Shown] = {name: {} for name in bundles}
    for name in sorted(bundles, key=lambda name: len(bundles[name])):
        for document in sorted(bundles[name], key=readers.__getitem__):
            if not any(document in part for part in parts.values()):
                parts[name][document] = bundles[name][document]
    needs = [sum(cut.size + len(document.name) for document, cut in part.items()) for part in parts.values()]
    musts = [sum(cut.size for document, cut in part.items() if document.claim) for part in parts.values()]
    rooms = shares(cutter.budget, needs, [1 / len(parts) + must / max(1, sum(musts)) for must in musts])
    return {
        name: part if need <= room else Packer(cutter, part).pack(list(part), room)
        for (name, part), need, room in zip(parts.items(), needs, rooms, strict=True)
    }
