"""From a spec and a repository to the sources, the bundles and the route. No model is asked."""

from collections.abc import Callable, Iterable, Mapping
from os.path import commonprefix

from specpanel.context import kinds
from specpanel.context.document import Claim, Document
from specpanel.context.excerpts import Cut, Cutter
from specpanel.context.gather import Gatherer
from specpanel.context.pack import Packer, cost, shares
from specpanel.context.rank import rank
from specpanel.context.request import Request
from specpanel.context.route import sentence, size_text, wanted_route
from specpanel.context.terms import Query
from specpanel.context.tree import Tree
from specpanel.git import blob_id
from specpanel.review.sources import Bundle, Plan, Route, SourceRef

__all__ = ["Request", "plan"]

MOST_NOTES = 30

Shown = dict[Document, Cut]


def plan(request: Request, tree: Tree, open_repository: Callable[[str], Tree]) -> Plan:
    """`open_repository` decides whether `owner/name` may be read; its refusal becomes a note."""
    planner = _Planner(request, Gatherer(request, tree, open_repository))
    route, cause = wanted_route(request, planner.must_read)
    subjects = () if request.scope == "none" else tuple(tree.subjects())
    if route == "delegates":
        bundles = planner.bundles()
        if len(bundles) >= 2:
            return planner.with_delegates(bundles, cause, subjects)
        held = f"only `{next(iter(bundles))}` has sources of its own" if bundles else "no bundle has sources"
        cause += f", but {held}, so one editor reads everything"
    return planner.central(cause, subjects)


class _Planner:
    def __init__(self, request: Request, gatherer: Gatherer) -> None:
        query = Query(request.spec_text)
        documents = gatherer.gather(query)
        self._request = request
        self._gathered = gatherer
        self._notes = list(gatherer.notes)
        self._cutter = Cutter(query, rank(documents, query, gatherer.hints))
        self._ranked = sorted(
            documents, key=lambda document: (-document.claim, -document.score, document.name)
        )
        self._claimed = [document for document in self._ranked if document.claim]
        self._owners = {document: self._owners_of(document) for document in self._claimed}
        self.must_read = cost(self._claimed) + sum(gatherer.unread.values())

    def central(self, cause: str, subjects: tuple[str, ...]) -> Plan:
        shown = Packer(self._cutter).pack(self._ranked, self._request.budget)
        self._note_cuts("The editor", self._claimed, self._gathered.unread, shown)
        sources = [self._ref(document, cut, self._bundle_of(document)) for document, cut in shown.items()]
        return self._plan("central", cause, sources, [], subjects)

    def bundles(self) -> dict[str, Shown]:
        """What each delegate would read, without those who would have nothing, or the same as another."""
        bundles: dict[str, Shown] = {}
        for name in self._gathered.declared or kinds.SILOS:
            shown = Packer(self._cutter).pack(self._members(name), self._request.budget)
            twin = next((other for other in bundles if _blobs(bundles[other]) == _blobs(shown)), None)
            if shown and not twin:
                bundles[name] = shown
            elif self._gathered.declared:
                fault = f"the same sources as `{twin}`" if twin else "no sources"
                self._notes.append(f"The delegate `{name}` has {fault}, so it does not sit.")
        return bundles

    def with_delegates(self, bundles: Mapping[str, Shown], cause: str, subjects: tuple[str, ...]) -> Plan:
        if self._gathered.declared and self.must_read <= self._request.budget:
            cause += (
                f"; their bundles ({size_text(self.must_read)}) would fit one prompt, "
                "so the central route would also do"
            )
        seated = [self._bundle(name, shown) for name, shown in bundles.items()]
        return self._plan("delegates", cause, self._sample(bundles), seated, subjects)

    def _sample(self, bundles: Mapping[str, Shown]) -> list[SourceRef]:
        """Half of one prompt is shared equally, and half by how much each bundle must read."""
        own: dict[str, Shown] = {name: {} for name in bundles}
        taken: set[Document] = set()
        for name in sorted(bundles, key=lambda name: len(bundles[name])):
            own[name] = {document: cut for document, cut in bundles[name].items() if document not in taken}
            taken.update(own[name])
        needs = [
            sum(cut.size + len(document.name) for document, cut in part.items()) for part in own.values()
        ]
        musts = [sum(cut.size for document, cut in part.items() if document.claim) for part in own.values()]
        weights = [1 / len(own) + must / max(1, sum(musts)) for must in musts]
        rooms = shares(self._request.budget, needs, weights)
        return [
            self._ref(document, cut, name)
            for (name, part), need, room in zip(own.items(), needs, rooms, strict=True)
            for document, cut in (
                part if need <= room else Packer(self._cutter, part).pack(list(part), room)
            ).items()
        ]

    def _bundle(self, name: str, shown: Shown) -> Bundle:
        declared = self._gathered.declared
        unread = [path for path in self._gathered.unread if path in declared.get(name, ())]
        claimed = [document for document in self._members(name) if document.claim]
        delegate = self._request.config.delegates[name] if declared else None
        return Bundle(
            name=name,
            concerns=(delegate and delegate.concerns)
            or kinds.SILOS.get(name, "what its own sources require"),
            owners=delegate.owners if delegate else (),
            sources=tuple(self._ref(document, cut, name) for document, cut in shown.items()),
            left_out=self._note_cuts(f"The delegate `{name}`", claimed, unread, shown),
        )

    def _members(self, name: str) -> list[Document]:
        if self._gathered.declared:
            return [document for document in self._claimed if name in self._owners[document]]
        return [document for document in self._ranked if kinds.silo(document.path) == name]

    def _bundle_of(self, document: Document) -> str:
        return next(iter(self._owners.get(document, ())), None) or kinds.silo(document.path)

    def _owners_of(self, document: Document) -> list[str]:
        """A named file that no bundle covers goes to the delegate of its silo, or the one with the nearest files."""
        declared = {name: covered for name, covered in self._gathered.declared.items() if covered}
        if owners := [name for name, covered in declared.items() if document.name in covered]:
            return owners
        if (silo := kinds.silo(document.path)) in self._gathered.declared:
            return [silo]
        nearness = {
            name: len(commonprefix([document.name, min(covered)])) for name, covered in declared.items()
        }
        return sorted(nearness, key=lambda name: -nearness[name])[:1]

    def _note_cuts(
        self, reader: str, claimed: list[Document], unread: Iterable[str], shown: Shown
    ) -> tuple[str, ...]:
        """Returns the names of the files that were asked for and are not shown at all."""
        left_out = [document.name for document in claimed if document not in shown] + sorted(unread)
        cut = [
            document.name
            for document in claimed
            if document in shown and shown[document].size < document.size
        ]
        for names, fate in ((left_out, "does not see"), (cut, "sees only part of")):
            if names:
                listed = ", ".join(f"`{name}`" for name in names[:5])
                more = f" and {len(names) - 5:,} more" if len(names) > 5 else ""
                self._notes.append(f"{reader} {fate} {listed}{more}. Raise `context.budget` to show more.")
        return tuple(left_out)

    def _ref(self, document: Document, cut: Cut, bundle: str) -> SourceRef:
        return SourceRef(
            path=document.path,
            repository=document.tree.repository,
            commit=document.tree.commit,
            blob=blob_id(document.data),
            ranges=cut.ranges,
            size=cut.size,
            bundle=bundle,
            why=document.why,
            named=document.claim > Claim.FOUND,
            by_author=document.name in self._request.changed,
        )

    def _plan(
        self,
        route: Route,
        cause: str,
        sources: list[SourceRef],
        bundles: list[Bundle],
        subjects: tuple[str, ...],
    ) -> Plan:
        return Plan(
            route=route,
            reason=sentence(cause),
            sources=tuple(sources),
            bundles=tuple(bundles),
            commit_subjects=subjects,
            notes=tuple(dict.fromkeys(self._notes)),
        )


def _blobs(shown: Shown) -> set[str]:
    return {document.text for document in shown}
