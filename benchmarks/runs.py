"""Whole reviews on a pull request, in real time, at a simulated model's pace: time, cost and API calls."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import mkdtemp

import yaml

from benchmarks import inputs
from benchmarks.chain import Chain
from benchmarks.installed import Installed, install
from benchmarks.measure import judged, table
from benchmarks.recordings import Recording, evaluated, worked_example
from specpanel.config.settings import CONFIG_PATH
from tests.rig.bot import World, posted
from tests.rig.messages import Simulation

PACE = Simulation(first_token_seconds=2, tokens_per_second=80)
GITHUB_SECONDS = 0.1
APART_SECONDS = 8  # The reviews mostly wait, so they run side by side, and only start apart.


@dataclass
class Observed:
    name: str
    world: World
    seconds: float  # from the start of the job that hears /approve to the report
    chain: Chain


def run(scratch: Path) -> None:
    ours, example = install(scratch / "ours"), worked_example()
    _review(ours, scratch, example, Simulation())  # writes the bytecode
    recordings = [example, enlarged(delegates=False), enlarged(delegates=True)]
    with ThreadPoolExecutor(len(recordings)) as pool:
        running = []
        for recording in recordings:
            running.append(pool.submit(_review, ours, scratch, recording, PACE))
            time.sleep(APART_SECONDS)
    observed = [each.result() for each in running]
    header = "Review | What | Measured | Against | Figure | Target | Result"
    table("Whole reviews", header, (row for each in observed for row in _against_targets(each)))
    header = "Review | Time: stage after stage | Time: call after call | Input cost: no cache | Whole bill"
    table("Gains over the plain way", header, map(_gains, observed))


def enlarged(delegates: bool) -> Recording:
    """A recorded review whose spec has 40 KB, and whose sources fill the budget of every prompt."""
    small = next(each for each in evaluated() if each.has_delegates == delegates)
    config = yaml.safe_load(small.files.get(CONFIG_PATH, "{}"))
    chance, filler = random.Random(0), {}
    for name, delegate in config.get("delegates", {"all": {}}).items():
        filler |= {f"more/{name}/part{n}.py": inputs.text(chance, 8000, inputs.CODE) for n in range(50)}
        # What the replies quote is listed by name, so that the filler does not crowd it out.
        folders = tuple(glob.rstrip("*") for glob in delegate.get("sources", [""]))
        quoted = [path for path in small.sources if path.startswith(folders) and path != CONFIG_PATH]
        if delegates:
            delegate["sources"] = [*quoted, f"more/{name}/**"]
        else:
            config["context"] = {"include": quoted}
    changed = {
        small.spec_path: inputs.lengthened(small.spec, 40_000),
        CONFIG_PATH: yaml.safe_dump(config, sort_keys=False),
    }
    name = f"40 KB, {'delegates' if delegates else 'central'}"
    return replace(small, name=name, files=small.files | filler | changed)


def _review(ours: Installed, scratch: Path, recording: Recording, pace: Simulation) -> Observed:
    """As the reusable workflow does it: a gate job, then a rounds job."""
    folder = Path(mkdtemp(dir=scratch))
    with World(folder, recording.sources, script=recording.script(), simulation=pace) as world:
        world.hub.latency = GITHUB_SECONDS if pace == PACE else 0
        pull = world.repo.open_pull({recording.spec_path: recording.spec})
        ours.job(world, pull.event("opened"), mode="gate")
        approval = pull.comment("maintainer", "/approve").event()
        gate = ours.job(world, approval, mode="gate", run_id=1)
        ours.job(world, approval, mode="rounds", job=1, run_id=1)
    (report,) = posted(pull, "report")
    sent = next(
        r.time
        for r in world.hub.requests
        if r.is_write and r.kind == "rest" and r.body.get("body") == report.body
    )
    return Observed(recording.name, world, sent + GITHUB_SECONDS - gate.started, Chain(world.model.requests))


def _against_targets(seen: Observed) -> list[tuple[object, ...]]:
    chain, costs, requests = seen.chain, seen.world.model.input_costs(), seen.world.hub.requests
    calls = [request for request in requests if request.kind in ("rest", "graphql")]
    git = f"and {len(requests) - len(calls)} git requests"
    time_ = f"{seen.seconds:.1f} s", f"{chain.longest:.1f} s, the longest chain"
    cost = f"${costs['billed']:.2f}", f"${costs['ideal']:.2f}, an ideal cache"
    return [
        (seen.name, "`/approve` to report", *time_, *judged(seen.seconds / chain.longest, 1.05)),
        ("", "Input cost", *cost, *judged(costs["billed"] / costs["ideal"], 1.1)),
        ("", "GitHub API calls", git, "", *judged(len(calls), 60, "")),
        ("", "of them, writes", "", "", *judged(sum(call.is_write for call in calls), 25, "")),
        (
            "",
            "Longest pause in the chain",
            "",
            "one GitHub request",
            *judged(round(chain.longest_pause * 1000), 100, " ms"),
        ),
    ]


def _gains(seen: Observed) -> tuple[str, ...]:
    chain, model = seen.chain, seen.world.model
    costs, overhead = model.input_costs(), seen.seconds - chain.longest
    times = (
        f"{seen.seconds / (plain + overhead):.2f}×"
        for plain in (chain.stage_after_stage, chain.call_after_call)
    )
    return seen.name, *times, f"{costs['billed'] / costs['uncached']:.2f}×", f"${model.bill():.2f}"
