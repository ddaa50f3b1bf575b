"""For the fake's own tests: one repository, and a pull request that edits two distant lines."""

from .clients import pygithub

SPEC = "plans/m1/spec.md"
TEXT = "".join(f"line {number}\n" for number in range(1, 41))
EDITED = TEXT.replace("line 10\n", "ten\n").replace("line 30\n", "thirty\n")  # hunks: 7-13 and 27-33


class Sample:
    def __init__(self, hub):
        self.hub = hub
        self.repo = hub.repo("acme/app", {SPEC: TEXT, "README.md": "# App\n"})
        self.pull = self.repo.open_pull({SPEC: EDITED}, branch="feature/one")
        self.token = hub.token(self.repo)
        self.client = pygithub(hub, self.token)
        self.api = self.client.get_repo("acme/app")
