"""Whether delegates sit, and the sentence that says why."""

from specpanel.context.request import Request
from specpanel.review.sources import Route


def wanted_route(request: Request, must_read: int) -> tuple[Route, str]:
    """The route if there prove to be two bundles, with its cause. `must_read` is in bytes."""
    who = "a person asked for" if request.route_asked else "the config sets"
    if request.route != "auto":
        return request.route, f"{who} the {request.route} route"
    if request.scope == "none" and must_read <= request.budget:
        return "central", "the scope is `none`, so there is no siloed knowledge to bring together"
    if request.config.delegates and request.scope != "none":
        return "delegates", "the config declares delegates"
    if must_read > request.budget:
        return "delegates", (
            f"the sources that must be read ({_size_text(must_read)}) exceed "
            f"one prompt's budget ({_size_text(request.budget)})"
        )
    return "central", "the sources that must be read fit one prompt, so one editor reads them all"


def sentence(clause: str) -> str:
    return f"{clause[0].upper()}{clause[1:]}."


def _size_text(size: int) -> str:
    return f"{size / 1000:,.0f} KB" if size >= 10_000 else f"{size:,} bytes"
