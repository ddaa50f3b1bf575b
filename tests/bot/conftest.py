import pytest

from tests.rig.bot import World


@pytest.fixture
def world(tmp_path):
    with World(tmp_path) as made:
        yield made
