"""The pure gate, with scripted reviews standing in for the jobs and a dict for the branch."""

from dataclasses import replace
from itertools import count

from specpanel.app import events
from specpanel.app.commands import parse_commands
from specpanel.app.delivery import intend, revised_text
from specpanel.app.gate import Comment, follow_renames, handle
from specpanel.app.situation import Situation, SpecFile
from specpanel.app.state import State
from specpanel.app.verdict import overall
from specpanel.config.load import load_config
from specpanel.git import blob_id
from specpanel.journal.stores import MemoryStore
from specpanel.render.context import Delivered
from tests.rig.panel import SPEC, SPEC_PATH
from tests.rig.reviews import central_review

OTHER_PATH = "plans/export/spec.md"
WRITERS = ("maintainer", "colleague")


class Bench:
    """The pull request's author has no write access."""

    def __init__(self, config="", paths=(SPEC_PATH,), review=None, propose=True, **facts):
        self.state = State(MemoryStore())
        self.texts = dict.fromkeys(paths, SPEC)
        self.review = review or central_review()
        self.facts = facts
        self._config = load_config(config.encode())
        self._clock = count(1)
        for path in paths if propose else ():
            self.propose(path)

    @property
    def situation(self):
        specs = {
            path: SpecFile(path, blob_id(text.encode()), text.encode) for path, text in self.texts.items()
        }
        usual = Situation(self._config, specs, "head", "author", lambda login: login in WRITERS)
        return replace(usual, **self.facts)

    @property
    def status(self):
        return tuple(overall(self.state, self.situation))

    @property
    def text(self):
        return self.texts[SPEC_PATH]

    @property
    def working(self):
        return [spec.path for spec in self.state.specs.values() if spec.working]

    def spec(self, path=SPEC_PATH):
        return self.state.spec(path)

    def run(self, path=SPEC_PATH):
        return self.spec(path).runs[-1]

    def say(self, body, by="maintainer", at=None, edited=False):
        """The answers, once whatever the commands changed has been delivered."""
        number = next(self._clock)
        commands = parse_commands(body, self._config.commands == "prefixed")
        follow_renames(self.state, self.situation)
        handle(self.state, self.situation, Comment(number, by, at or number, commands, edited))
        self._deliver()
        return "\n".join(self.state.handled[number].answers)

    def propose(self, path=SPEC_PATH):
        name = f"run-{len(self.state.runs) + 1}"
        file = self.state.journal(name).put_once("proposal", self.review.proposal)
        self.state.record(
            events.Proposed(spec=path, run=name, blob=self.situation.specs[path].blob, file=file),
            events.Shown(spec=path, at=next(self._clock)),
        )

    def finish(self, review=None, usd=1):
        for run in [run for run in self.state.runs.values() if run.queued]:
            self.state.record(
                events.Started(run=run.name, file=run.proposal_file),
                events.Spent(run=run.name, usd=usd),
                events.Finished(run=run.name, file=run.journal.put_once("review", review or self.review)),
            )
        self._deliver()

    def fail(self, usd=1):
        name = self.run().name
        self.state.record(
            events.Spent(run=name, usd=usd), events.Stopped(run=name, how="failed", reason="Down.")
        )

    def reviewed(self):
        assert self.say("/approve") == ""
        self.finish()
        return self

    def _deliver(self):
        for path, file in self.situation.specs.items():
            for run in self.spec(path).runs:
                if run.undelivered and not self.spec(path).working:
                    self._send(run, file)
        self.state.save()

    def _send(self, run, file):
        because = self.situation.cannot_commit() if run.owed.commit else self.situation.suggest_because()
        intent = intend(run, file, lambda _: False, because)
        self.state.record(intent)
        if intent.how == "commit":
            self.texts[file.path] = revised_text(run, file.text)
        self.state.record(
            events.Sent(run=run.name, number=intent.number, delivered=Delivered(how=intent.how))
        )
