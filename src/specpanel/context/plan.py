"""From a spec and a repository to the sources, the bundles and the route. No model is asked."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from specpanel.context import kinds
from specpanel.context.aside import aside
from specpanel.context.bundles import partition, sample
from specpanel.context.document import Claim, Document
from specpanel.context.excerpts import Cutter
from specpanel.context.gather import Gatherer, reads_elsewhere
from specpanel.context.pack import Packer, Shown, cost
from specpanel.context.rank import explain, rank
from specpanel.context.request import Request
from specpanel.context.route import sentence, wanted_route
from specpanel.context.terms import Query
from specpanel.context.tree import Tree
from specpanel.git import blob_id
from specpanel.naming import first_few
from specpanel.review.sources import Bundle, Plan, SourceRef

__all__ = ["Request", "plan", "plan_aside"]

MOST_FILE_NOTES = 30
WORTH_A_PROCESS_BYTES = 500_000


def plan(request: Request, tree: Tree, open_repository: Callable[[str], Tree]) -> Plan:
    """`open_repository` decides whether `owner/name` may be read; its refusal becomes a note."""
    planner = _Planner(request, Gatherer(request, tree, open_repository))
    route, cause = wanted_route(request, planner.must_read)
    seated = planner.seat() if route == "delegates" else {}
    if route == "delegates" and len(seated) < 2:
        held = f"only `{next(iter(seated))}` has sources of its own" if seated else "no bundle has sources"
        route, cause, seated = "central", f"{cause}, but {held}, so one editor reads everything", {}
    elif (
        seated
        and request.config.delegates
        and request.scope != "none"
        and planner.must_read <= request.budget
    ):
        cause += ", though their bundles would fit one prompt"
    sources = planner.sampled(seated) if seated else planner.central()
    bundles = tuple(planner.bundle(name, shown) for name, shown in seated.items())
    return Plan(
        route=route,
        reason=sentence(cause),
        sources=sources,
        bundles=bundles,
        commit_subjects=() if request.scope == "none" else tuple(tree.subjects()),
        notes=tuple(planner.notes),
    )


def plan_aside(request: Request, tree: Tree, open_repository: Callable[[str], Tree]) -> Plan:
    """The same plan, for a caller whose interpreter is busy. Only that caller can open other repositories."""
    if sum(tree.files().values()) < WORTH_A_PROCESS_BYTES or reads_elsewhere(request.config):
        return plan(request, tree, open_repository)
    return aside(plan, request, tree, _never_opened)


def _never_opened(repository: str) -> Tree:
    raise AssertionError(f"{repository} was not expected among the sources")


class _Planner:
    def __init__(self, request: Request, gatherer: Gatherer) -> None:
        query = Query(request.spec_path, request.spec_text)
        documents = gatherer.gather(query)
        self._request = request
        self._declared = gatherer.declared
        self._unread = gatherer.unread
        self._cutter = Cutter(query, rank(documents, query, gatherer.hints), request.budget)
        self._ranked = sorted(documents, key=lambda found: (-found.claim, -found.score, found.name))
        self._members = partition(self._ranked, self._declared)
        self.must_read = cost(document for document in documents if document.claim) + sum(
            self._unread.values()
        )
        notes = list(dict.fromkeys(gatherer.notes))
        self.notes = notes[:MOST_FILE_NOTES]
        if more := len(notes[MOST_FILE_NOTES:]):
            self.notes.append(f"{more:,} more files or globs could not be read.")

    def central(self) -> tuple[SourceRef, ...]:
        shown = Packer(self._cutter).pack(self._ranked, self._request.budget)
        self._note_cuts("The editor", self._ranked, self._unread, shown)
        homes = {document: name for name, members in reversed(self._members.items()) for document in members}
        return tuple(
            self._ref(document, shown, homes.get(document) or kinds.silo(document.path)) for document in shown
        )

    def seat(self) -> dict[str, Shown]:
        """What each delegate would read, without those who would have nothing, or the same as another."""
        seated: dict[str, Shown] = {}
        for name, members in self._members.items():
            shown = Packer(self._cutter).pack(members, self._request.budget)
            twin = next((other for other in seated if _texts(seated[other]) == _texts(shown)), None)
            if shown and not twin:
                seated[name] = shown
            elif self._declared:
                fault = f"the same sources as `{twin}`" if twin else "no sources"
                self.notes.append(f"The delegate `{name}` has {fault}, so it does not sit.")
        return seated

    def sampled(self, seated: Mapping[str, Shown]) -> tuple[SourceRef, ...]:
        parts = sample(seated, self._cutter)
        return tuple(self._ref(document, shown, name) for name, shown in parts.items() for document in shown)

    def bundle(self, name: str, shown: Shown) -> Bundle:
        delegate = self._request.config.delegates[name] if self._declared else None
        unread = [
            source
            for source in self._unread
            if (source in self._declared[name] if delegate else kinds.silo(source) == name)
        ]
        concerns = delegate.concerns if delegate else ""
        return Bundle(
            name=name,
            concerns=concerns or kinds.SILOS.get(name, "what its own sources require"),
            owners=delegate.owners if delegate else (),
            sources=tuple(self._ref(document, shown, name) for document in shown),
            left_out=self._note_cuts(f"The delegate `{name}`", self._members[name], unread, shown),
        )

    def _note_cuts(
        self, reader: str, members: Sequence[Document], unread: Iterable[str], shown: Shown
    ) -> tuple[str, ...]:
        """Returns the names of the files that were asked for and are not shown at all."""
        claimed = [document for document in members if document.claim]
        left_out = [document.name for document in claimed if document not in shown] + sorted(unread)
        cut = [each.name for each in claimed if each in shown and shown[each].size < each.size]
        for names, fate in ((left_out, "does not see"), (cut, "sees only part of")):
            if names:
                self.notes.append(f"{reader} {fate} {first_few(names)}. Raise `context.budget` to show more.")
        return tuple(left_out)

    def _ref(self, document: Document, shown: Shown, bundle: str) -> SourceRef:
        document.why = document.why or explain(document, self._cutter.query, self._cutter.weights)
        return SourceRef(
            path=document.path,
            repository=document.tree.repository,
            commit=document.tree.commit,
            blob=blob_id(document.data),
            ranges=shown[document].ranges,
            size=shown[document].size,
            bundle=bundle,
            why=document.why,
            named=document.claim > Claim.FOUND,
            by_author=document.name in self._request.changed,
        )


def _texts(shown: Shown) -> set[str]:
    return {document.text for document in shown}
