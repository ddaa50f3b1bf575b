import pytest

from tests.rig.messages import FakeMessages
from tests.rig.panel import FILES, SPEC, SPEC_PATH, ScriptedPanel
from tests.rig.terminal import Terminal


@pytest.fixture
def fake():
    with FakeMessages(ScriptedPanel()) as server:
        yield server


@pytest.fixture
def terminal(tmp_path, fake):
    return Terminal(tmp_path / "project", FILES | {SPEC_PATH: SPEC}, fake.env)
