import shutil

import pytest

from tests.rig.messages import FakeMessages
from tests.rig.panel import FILES, SPEC, SPEC_PATH, ScriptedPanel
from tests.rig.terminal import Terminal


@pytest.fixture(autouse=True)
def no_certificates(monkeypatch):
    """The fake needs none, and loading a machine's bundle for each client is a tenth of a review."""
    monkeypatch.delenv("SSL_CERT_FILE", raising=False)


@pytest.fixture
def fake():
    with FakeMessages(ScriptedPanel()) as server:
        yield server


@pytest.fixture
def terminal(tmp_path, fake):
    return Terminal(tmp_path / "project", FILES | {SPEC_PATH: SPEC}, fake.env)


@pytest.fixture(scope="session")
def _reviewed_root(tmp_path_factory):
    with FakeMessages(ScriptedPanel()) as server:
        first = Terminal(tmp_path_factory.mktemp("reviewed"), FILES | {SPEC_PATH: SPEC}, server.env)
        assert first.run("review", SPEC_PATH, "--yes").code == 0
    return first.root


@pytest.fixture
def reviewed(_reviewed_root, tmp_path, fake):
    """Like `terminal` after a whole review, whose calls `fake` has not seen."""
    return Terminal(shutil.copytree(_reviewed_root, tmp_path / "project"), {}, fake.env, git=False)
