"""A small user of the model client. Each `run` stands for a new process on the same journal."""

import asyncio
from typing import Literal

from specpanel.frozen import Frozen
from specpanel.journal.journal import Journal
from specpanel.journal.stores import MemoryStore
from specpanel.model.budget import Limit
from specpanel.model.client import Models
from specpanel.model.seat import Fault, Prompt, Seat

MODEL = "claude-opus-5-6"
PROMPT = Prompt(system="You review specs.", own="Review this one.")


class View(Frozen):
    confidence: Literal["High", "Low"]
    points: tuple[str, ...]


def view(*points):
    return {"confidence": "High", "points": list(points)}


GOOD = view("sound")


def check(reply):
    faults = [point for point in reply.points if point.startswith(("flaw", "fatal"))]
    return [Fault(f"{point} is wrong", fatal=point.startswith("fatal")) for point in faults]


def seat(name="lens", **changes):
    return Seat(**{"name": name, "model": MODEL, "reply": View, "check": check, "max_tokens": 1000} | changes)


def text(label, tokens):
    return label + " abc" * tokens


async def wave(models, prompt_for, names="abcde", **changes):
    return await asyncio.gather(*(models.ask(seat(name, **changes), prompt_for(name)) for name in names))


class Caller:
    def __init__(self):
        self.store = MemoryStore()
        self.journal = Journal(self.store)
        self.limit = Limit(usd=5, tokens=1_000_000)
        self.slept = []
        self.sleep = self._note_sleep
        self.steps = 0

    def run(self, job):
        async def process():
            models = Models(self.journal, self.limit, on_step=self._note_step, sleep=self.sleep)
            try:
                return await job(models)
            finally:
                await models.aclose()

        return asyncio.run(process())

    def ask(self, prompt=PROMPT, **changes):
        return self.run(lambda models: models.ask(seat(**changes), prompt))

    async def _note_sleep(self, seconds):
        self.slept.append(seconds)

    def _note_step(self):
        self.steps += 1
