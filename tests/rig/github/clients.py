"""The real PyGithub and the real git program, pointed at the fake."""

import base64
import os
import subprocess

from github import Auth, Github, GithubIntegration

UNTHROTTLED = {"retry": None, "seconds_between_requests": 0, "seconds_between_writes": 0}
COMMIT = """
mutation($input: CreateCommitOnBranchInput!) { createCommitOnBranch(input: $input) { commit { oid url } } }
"""


def pygithub(hub, token, prefix="", **options):
    auth = token and Auth.Token(token)
    return Github(base_url=hub.url + prefix, auth=auth, **{"lazy": True, **UNTHROTTLED, **options})


def integration(hub, app_id, private_key):
    return GithubIntegration(base_url=hub.url, auth=Auth.AppAuth(app_id, private_key), **UNTHROTTLED)


def commit_on_branch(client, repo, branch, head, files):
    additions = [{"path": path, "contents": base64.b64encode(data).decode()} for path, data in files.items()]
    given = {
        "branch": {"repositoryNameWithOwner": repo.full_name, "branchName": branch},
        "expectedHeadOid": head,
        "message": {"headline": "Revise", "body": "Why."},
        "fileChanges": {"additions": additions},
    }
    _, reply = client.requester.graphql_query(COMMIT, {"input": given})
    return reply["data"]["createCommitOnBranch"]["commit"]["oid"]


class GitClient:
    """A fresh bare repository whose `origin` is `repo`."""

    def __init__(self, directory, repo, token):
        self.directory = directory
        basic = base64.b64encode(f"x-access-token:{token}".encode()).decode()
        self.config = [
            "-c",
            f"remote.origin.url={repo.clone_url}",
            "-c",
            "user.name=t",
            "-c",
            "user.email=t@t",
        ]
        self.config += ["-c", f"http.extraHeader=Authorization: Basic {basic}"] if token else []
        directory.mkdir()
        self("init", "--bare", "--template=")

    def attempt(self, *arguments, stdin=b""):
        env = {"PATH": os.environ["PATH"], "GIT_TERMINAL_PROMPT": "0", "GIT_CONFIG_NOSYSTEM": "1"}
        command = ["git", *self.config, *arguments]
        return subprocess.run(
            command, cwd=self.directory, env=env, input=stdin, capture_output=True, timeout=60
        )

    def __call__(self, *arguments, stdin=b""):
        done = self.attempt(*arguments, stdin=stdin)
        assert done.returncode == 0, done.stderr.decode()
        return done.stdout.decode().strip()

    def commit(self, data, parent=None):
        blob = self("hash-object", "-w", "--stdin", stdin=data)
        tree = self("mktree", stdin=f"100644 blob {blob}\tfile\n".encode())
        return self("commit-tree", tree, "-m", "State", *(["-p", parent] if parent else []))
