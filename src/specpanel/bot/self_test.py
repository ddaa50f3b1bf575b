"""A dispatch that names no spec: is everything in place for a review?"""

import asyncio
import re
from collections.abc import Callable

from specpanel.bot.hub import Hub
from specpanel.bot.records import Status
from specpanel.bot.retry import patiently
from specpanel.config.settings import Config
from specpanel.context.paths import is_spec
from specpanel.errors import SpecpanelError
from specpanel.method.scout import ScoutReply
from specpanel.model.connect import probe
from specpanel.naming import as_code
from specpanel.render.escape import cell

_TRIAL_REF = "refs/specpanel/self-test"


def self_test(hub: Hub) -> None:
    rows, config = [], Config()

    def read_config() -> str:
        nonlocal config
        config = hub.config()
        return "It is sound."

    trials: dict[str, Callable[[], str]] = {
        "Configuration": read_config,
        "Specs": lambda: _specs(hub, config),
        "Sources": lambda: _sources(hub, config),
        "Models": lambda: _models(config),
        "contents: write": lambda: _contents(hub),
        "statuses: write": lambda: _statuses(hub),
    }
    for name, trial in trials.items():
        try:
            found = patiently(trial)
            hub.runner.log(f"{name}: {found}")
            rows.append(f"| {name} | passed | {cell(found)} |")
        except SpecpanelError as error:
            hub.runner.fail(f"{name}: {error}", error.exit_code)
            rows.append(f"| {name} | **failed** | {cell(str(error))} |")
    rows.append(
        "| pull-requests: write | not tried | It takes a pull request. Comment `/specpanel status` on one. |"
    )
    hub.runner.summarise(
        "\n".join(["### specpanel self-test", "", "| Check | Result | |", "|---|---|---|", *rows])
    )
    hub.runner.outputs = {"outcome": "error" if hub.runner.exit_code else "success"}


def _specs(hub: Hub, config: Config) -> str:
    files = hub.tree("", hub.runner.get("GITHUB_SHA")).files()
    paths = [f"`{path}`" for path in files if is_spec(path, config)]
    globs = as_code(config.specs)
    if not paths:
        return f"No file on this branch matches {globs} yet."
    return f"{globs} finds {len(paths)}, such as {', '.join(paths[:5])}."


def _sources(hub: Hub, config: Config) -> str:
    named = (glob for delegate in config.delegates.values() for glob in delegate.sources)
    others = sorted({glob.partition(":")[0] for glob in named if re.match(r"[\w-]+/[\w.-]+:", glob)})
    for repository in others:
        hub.tree(repository, "")
    return f"{', '.join(others)} can be read." if others else "No other repository is named."


def _models(config: Config) -> str:
    models = dict.fromkeys((config.models.panel, config.models.support))
    for model in models:
        asyncio.run(probe(model, ScoutReply))  # the largest schema
    return f"{' and '.join(models)} answered."


def _contents(hub: Hub) -> str:
    remote = hub.new_remote()
    stream = b"commit refs/trial\ncommitter specpanel <> 0 +0000\ndata 0\n"
    remote.git.run("fast-import", "--quiet", stdin=stream)
    remote.git.run("push", "--quiet", "--force", remote.url, f"refs/trial:{_TRIAL_REF}")
    remote.git.run("push", "--quiet", remote.url, f":{_TRIAL_REF}")
    return "A ref was pushed and removed."


def _statuses(hub: Hub) -> str:
    # Under its own name, so that it cannot pass for a review.
    status = Status("success", f"Posted by run {hub.runner.run_id}.", hub.runner.run_url)
    hub.api.set_status(hub.runner.get("GITHUB_SHA"), status, "specpanel/self-test")
    return "A status was posted."
