import pytest

from tests.rig.bot import World
from tests.rig.life import Life
from tests.rig.sweep import die_before_delivery


@pytest.fixture
def world(tmp_path):
    with World(tmp_path) as made:
        yield made


@pytest.fixture(scope="session")
def moments(tmp_path_factory):
    """One life, and the way back to two moments of it."""
    with World(tmp_path_factory.mktemp("life")) as world:
        made = Life(world)
        made.play_through("opened")
        proposed = made.snapshot()
        made.play_through("approve")
        approved = made.snapshot()
        made.play("rounds")  # which loads the templates, for every fork to come
        approved()
        die_before_delivery(made)
        yield made, proposed, made.snapshot()


@pytest.fixture
def life(moments):
    """A pull request whose proposal is shown."""
    made, proposed, _ = moments
    proposed()
    return made


@pytest.fixture
def undelivered(moments):
    """A life whose review is stored, and whose next rounds job has only to deliver it."""
    made, _, reviewed = moments
    reviewed()
    return made


def pytest_terminal_summary(terminalreporter):
    passed = terminalreporter.stats.get("passed", [])
    counts = [value for report in passed for name, value in report.user_properties if name == "sweep"]
    if counts:
        cases, missed = map(sum, zip(*counts, strict=True))
        terminalreporter.write_line(f"Fault sweep: {cases} cases passed; {missed} points did not come up.")
