"""Reviews whose model-written replies were recorded, played back with simulated thinking."""

import random
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from evals.case import case_named
from evals.panel import REVIEW_FILE
from evals.sets import RECORDED
from specpanel.cli import demo
from specpanel.config.settings import Config
from specpanel.model.steps import Attempt
from specpanel.resources import EXAMPLES
from tests.rig.messages import Reply, Request
from tests.rig.messages_request import tokens

# The recordings hold no thinking. Unless a part varies it, a model thinks as much as it writes.
THINKING = 1.0
_SPREAD = 0.5  # of one call's thinking, as the sigma of its logarithm


@dataclass(frozen=True)
class Recording:
    name: str
    steps: Path
    spec_path: str
    files: dict[str, str]

    @property
    def spec(self) -> str:
        return self.files[self.spec_path]

    @property
    def sources(self) -> dict[str, str]:
        return {path: text for path, text in self.files.items() if path != self.spec_path}

    @property
    def has_delegates(self) -> bool:
        return any(self.steps.glob("delegate-*"))

    def script(self, thinking: float = THINKING, seed: int = 0, support_thinking: float | None = None):
        """`thinking` is the mean of hidden tokens for each written one; the support model may differ."""
        means = {} if support_thinking is None else {Config().models.support: support_thinking}
        texts = defaultdict(list)
        for file in sorted(self.steps.glob("*/attempt-*.json")):
            if (attempt := Attempt.model_validate_json(file.read_bytes())).stop_reason:
                texts[_seat(file.parent.name)].append(attempt.text)

        def reply(request: Request) -> Reply:
            seat = _seat(request.seat)
            retry = "Your reply has these faults" in request.last_turn
            assert len(texts[seat]) > retry, f"{self.name} has no reply for {seat}: {request.last_turn[:400]}"
            luck = random.Random(f"{seed} {seat}").lognormvariate(-(_SPREAD**2) / 2, _SPREAD)
            text, mean = texts[seat][retry], means.get(request.body["model"], thinking)
            return Reply(text, thinking_tokens=round(tokens(text) * mean * luck))

        return reply


def worked_example() -> Recording:
    return Recording("the worked example", demo.RECORDED, demo.SPEC, _files(EXAMPLES / "export"))


def evaluated() -> list[Recording]:
    """The evaluation's finished reviews of new specs, each named `set/case`."""
    runs = [
        (file.parent, case_named(file.parts[-3]))
        for file in sorted(RECORDED.glob(f"*/*/panel/{REVIEW_FILE}"))
    ]
    return [
        Recording(f"{run.parts[-3]}/{case.name}", run / "journal/steps", case.key.spec, _files(case.repo))
        for run, case in runs
        if case.before is None
    ]


def _seat(step: str) -> str:
    return "scout" if step.startswith("scout-") else step


def _files(root: Path) -> dict[str, str]:
    files = (file for file in sorted(root.rglob("*")) if file.is_file() and "__pycache__" not in file.parts)
    return {file.relative_to(root).as_posix(): file.read_text() for file in files}
