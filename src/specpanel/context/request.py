"""What discovery is asked for."""

from dataclasses import dataclass

from specpanel.config.settings import BYTES_PER_TOKEN, Config, RouteChoice, Scope


@dataclass(frozen=True)
class Request:
    spec_path: str  # empty for a bare idea
    spec_text: str
    config: Config
    scope: Scope = "global"
    route: RouteChoice = "auto"
    route_asked: bool = False  # by a person, rather than the config
    docs: tuple[str, ...] = ()  # added by a person
    changed: frozenset[str] = frozenset()  # by the pull request or branch; uncommitted, for scope `working`

    @property
    def budget(self) -> int:
        """Bytes of sources in one prompt."""
        return self.config.context.budget * BYTES_PER_TOKEN
