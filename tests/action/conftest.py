import pytest

from specpanel.cli.init import init
from specpanel.git import Git
from tests.action.harness import SOURCE, Act, publish
from tests.rig.github import FakeGitHub


@pytest.fixture
def hub(tmp_path):
    with FakeGitHub(tmp_path) as fake:
        yield fake


@pytest.fixture
def repository(tmp_path):
    """A second repository, which holds what `specpanel init` wrote."""
    folder = tmp_path / "app"
    folder.mkdir()
    git = Git(folder)
    git.run("init", "--initial-branch=main")
    init(folder, SOURCE)
    git.run("-c", "user.name=t", "-c", "user.email=t@example.com", "commit", "--allow-empty", "-m", "Start")
    return folder


@pytest.fixture
def act(hub, repository, tmp_path):
    return Act(hub, repository, publish(tmp_path / "specpanel"), tmp_path / "runs")
