import pytest

from tests.rig.bot import World
from tests.rig.life import Life


@pytest.fixture
def world(tmp_path):
    with World(tmp_path) as made:
        yield made


@pytest.fixture
def life(world):
    """A pull request whose proposal is shown."""
    made = Life(world)
    made.play_through("opened")
    return made


def pytest_terminal_summary(terminalreporter):
    passed = terminalreporter.stats.get("passed", [])
    counts = [value for report in passed for name, value in report.user_properties if name == "sweep"]
    if counts:
        cases, missed = map(sum, zip(*counts, strict=True))
        terminalreporter.write_line(f"Fault sweep: {cases} cases passed; {missed} points did not come up.")
