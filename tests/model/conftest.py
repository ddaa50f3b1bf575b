import os

import pytest

from specpanel.model.connect import SETTINGS
from tests.model.caller import GOOD, Caller
from tests.rig.messages import FakeMessages


@pytest.fixture(autouse=True)
def no_real_credentials(monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.startswith(SETTINGS)]:
        monkeypatch.delenv(name)
    for name in ("HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")


@pytest.fixture
def setenv(monkeypatch, no_real_credentials):
    return lambda **values: [monkeypatch.setenv(name, value) for name, value in values.items()]


@pytest.fixture
def simulation():
    """Parametrize this to change the fake's."""


@pytest.fixture
def fake(setenv, simulation):
    with FakeMessages(lambda request: GOOD, simulation) as fake:
        setenv(**fake.env)
        yield fake


@pytest.fixture
def caller():
    return Caller()
