"""The options that the commands share."""

from dataclasses import dataclass
from pathlib import Path

from specpanel.cli.project import Project
from specpanel.config.settings import RouteChoice, Scope
from specpanel.review.proposal import Wishes


@dataclass(frozen=True)
class Options:
    yes: bool = False
    no_write: bool = False
    as_json: bool = False
    again: bool = False
    budget: float | None = None
    scope: Scope | None = None
    route: RouteChoice | None = None
    docs: tuple[Path, ...] = ()

    def wishes(self, project: Project) -> Wishes:
        docs = tuple(dict.fromkeys(map(project.document, self.docs)))
        return Wishes(scope=self.scope, route=self.route, docs=docs)
