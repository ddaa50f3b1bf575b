import pytest

from specpanel.context.tree import DiskTree, GitTree
from specpanel.git import Git
from tests.context.repos import commit, write


@pytest.fixture(params=["folder", "checkout", "bare"])
def make_tree(request, tmp_path):
    """Builds the same files as each kind of tree."""

    def make(files):
        root = write(tmp_path / "repo", files)
        if request.param == "folder":
            return DiskTree(root)
        git = commit(root)
        if request.param == "checkout":
            return DiskTree(root)
        git.run("clone", "-q", "--bare", "--depth=1", root.as_uri(), str(tmp_path / "bare"))
        return GitTree(Git(tmp_path / "bare"), git.text("rev-parse", "HEAD"))

    return make
