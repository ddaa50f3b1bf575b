"""Where a spec's sources come from."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache

from specpanel.config.settings import Config, Scope
from specpanel.context.load import load
from specpanel.context.plan import plan, plan_aside
from specpanel.context.request import Request
from specpanel.context.tree import Tree
from specpanel.model.sdk import is_loading
from specpanel.render.memory import Memory, read_memory, record_prefixes
from specpanel.review.proposal import Proposal, Wishes
from specpanel.review.sources import Plan, Source, SourceRef
from specpanel.review.subject import Subject


@dataclass(frozen=True)
class Workspace:
    tree: Tree
    # By repository and commit. An empty repository is our own; an empty commit, the default branch.
    open_tree: Callable[[str, str], Tree]
    changed: Callable[[Scope], frozenset[str]]
    previous: Callable[[str], str | None]  # a spec's text before this change
    trusts_records: Callable[[str], bool] = lambda _: True

    def plan(self, subject: Subject, config: Config, wishes: Wishes) -> Plan:
        scope = scope_of(subject, config, wishes)
        request = Request(
            spec_path=subject.path,
            spec_text=subject.text,
            config=config,
            scope=scope,
            route=wishes.route or config.route,
            route_asked=wishes.route is not None,
            docs=wishes.docs,
            changed=self.changed(scope),
        )
        planner = plan_aside if is_loading() else plan
        return planner(request, self.tree, lambda repository: self.open_tree(repository, ""))

    def plan_again(self, proposal: Proposal) -> Plan:
        """For the route that the proposal ended with, which may not be the one that was planned."""
        return self.plan(proposal.subject, proposal.config, proposal.wishes.but(route=proposal.route))

    def loader(self, proposal: Proposal) -> Callable[[Iterable[SourceRef]], tuple[Source, ...]]:
        """Opens the trees now, so that no fetch holds up a model call later."""
        refs = [*proposal.plan.sources, *(ref for bundle in proposal.plan.bundles for ref in bundle.sources)]
        open_tree = cache(self.open_tree)
        trees = {(ref.repository, ref.commit): open_tree(ref.repository, ref.commit) for ref in refs}
        return lambda wanted: load(wanted, lambda ref: trees[ref.repository, ref.commit])

    def memories(self, spec_path: str) -> list[Memory]:
        prefixes = record_prefixes(spec_path)
        paths = [
            path for path in self.tree.files() if path.startswith(prefixes) and self.trusts_records(path)
        ]
        return [read_memory(data.decode(errors="replace")) for _, data in self.tree.read_many(paths)]


def scope_of(subject: Subject, config: Config, wishes: Wishes) -> Scope:
    return wishes.scope or (config.context.scope if subject.path else "none")
