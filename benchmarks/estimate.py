"""How often the range in a proposal holds the simulated bill."""

import random
from pathlib import Path
from statistics import median
from tempfile import mkdtemp

from benchmarks.measure import table, verdict
from benchmarks.recordings import Recording, evaluated, worked_example
from benchmarks.runs import enlarged
from tests.rig.messages import FakeMessages
from tests.rig.terminal import Terminal

RUNS_EACH = 6
MOST_THINKING = 2


def run(scratch: Path) -> None:
    recordings = [worked_example(), enlarged(delegates=False), enlarged(delegates=True), *evaluated()]
    chance = random.Random(1)
    drawn = [
        (each, chance.uniform(0, MOST_THINKING), chance.uniform(0, MOST_THINKING))
        for each in recordings * RUNS_EACH
    ]
    judged = {
        f"0 to {MOST_THINKING}, the same for both models": [(each, both, both) for each, both, _ in drawn],
        f"0 to {MOST_THINKING}, drawn for each model": drawn,
    }
    trials = judged | {str(fixed): [(each, fixed, fixed) for each in recordings] for fixed in (0, 2, 3)}
    rows = []
    for name, runs in trials.items():
        bills = [_bill(scratch, *each, seed) for seed, each in enumerate(runs)]
        held = sum(low <= usd <= high for low, usd, high in bills)
        over = sum(usd > high for _, usd, high in bills)
        widest = round(max(high / low for low, _, high in bills), 6)
        usual = " | ".join(f"${median(column):.2f}" for column in zip(*bills, strict=True))
        result = verdict(held >= 0.9 * len(bills) and widest <= 2.5) if name in judged else ""
        rows.append((name, f"{held} of {len(bills)}", over, usual, f"{widest:.2f}×", result))
    header = "Thinking | In range | Over the top | Median bottom | bill | top | Widest range | Result"
    table(f"The proposal's range, on {len(recordings)} reviews", header, rows)


def _bill(scratch: Path, recording: Recording, panel: float, support: float, seed: int) -> tuple[float, ...]:
    """The range's bottom, what the run cost after its proposal, and the top."""
    with FakeMessages(recording.script(panel, seed, support)) as model:
        project = Terminal(mkdtemp(dir=scratch), recording.files, model.env)
        done = project.run("review", recording.spec_path, "--yes", "--json", "--no-write", "--budget", "20")
    assert done.code == 0, done.err
    proposal = done.json["proposal"]
    low, high = proposal["estimate"]["usd"]
    return low, model.bill() - proposal["spend"]["usd"], high
