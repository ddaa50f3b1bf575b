"""Writes tests/bot/stored_state/, the journal of a scripted pull request with every kind of event.

python -m tests.rig.stored_state
"""

import shutil
import tempfile
from pathlib import Path

from specpanel.journal.stores import FolderStore
from tests.rig.audit import STATE_REF
from tests.rig.bot import World
from tests.rig.panel import SPEC, SPEC_PATH

FOLDER = Path(__file__).parents[1] / "bot" / "stored_state"
MOVED_TO = "plans/photos/spec.md"


def play(world):
    pull = world.open({SPEC_PATH: "To do.\n"})
    world.push(pull, {SPEC_PATH: SPEC})
    for command in ("/reject", "/waive only a draft", "/panel", "/approve", "/cancel"):
        world.say(pull, command, mode="gate")
    world.say(pull, "/approve")
    world.say(pull, "/decide Q1 a")
    world.push(pull, {SPEC_PATH: None, MOVED_TO: pull.read(SPEC_PATH)})


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, World(Path(scratch)) as world:
        play(world)
        shutil.rmtree(FOLDER, ignore_errors=True)
        for path, data in world.repo.files(STATE_REF).items():
            if path.endswith(".json"):  # the rest is derived
                FolderStore(FOLDER).create(path, data)
