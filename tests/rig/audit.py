"""What must hold however a review was disturbed, judged from what the fakes saw and hold."""

import re
import time
from collections import Counter

from pytest import approx

from specpanel.app.state import State
from specpanel.journal.stores import MemoryStore
from specpanel.model.steps import spent
from tests.rig.bot import our_commits, posted
from tests.rig.messages import Reply
from tests.rig.panel import PANEL, REVISED, SPEC_PATH

WAVE = len(PANEL)
STATE_REF = "refs/specpanel/pr-1"


def wave_of(seat):
    """Calls that are in flight together have the same wave."""
    return "editor" if seat == "report" else re.sub(r"(?<=^lens)-.*(?=-r\d)|-\d$", "", seat)


class Meter:
    """Stands between the Messages server and its script, and keeps the bill of the first pull request."""

    patience = 60

    def __init__(self, world):
        self._repo, self._script = world.repo, world.model.script
        self.paid, self.repeated = Counter(), []
        self.leave_alone()
        world.model.script = self

    def leave_alone(self):
        # Real calls take longer than a checkpoint. While this holds, scripted ones do too.
        self.paced = lambda: False
        self.disturb = lambda seat, reply: reply
        self.answered = []  # in this job

    def __call__(self, request):
        seat, answered = request.seat, self.answered
        if self.is_stored(seat):
            self.repeated.append(seat)
        deadline = time.monotonic() + self.patience
        while self.paced() and not self._has_stored_waves_before(seat) and time.monotonic() < deadline:
            time.sleep(0.01)
        if answered is not self.answered:
            return Reply(status=500)  # its job was killed before the reply began
        reply = self._script(request)
        reply = self.disturb(seat, reply if isinstance(reply, Reply) else Reply(reply))
        if reply.status == 200:
            self.paid[seat] += 1
            answered += [] if reply.drop else [seat]
        return reply

    def job_ended(self):
        self.answered = []

    def is_stored(self, seat):
        store = self._repo.store
        with self._repo.hub.lock:
            tip = store.ref(STATE_REF)
            runs = [entry.name for entry in store.tree(tip)] if tip else []
            return any(store.entry(tip, f"{run}/journal/steps/{seat}/outcome-1.json") for run in runs)

    def check(self):
        assert not self.repeated, f"Stored calls were repeated: {self.repeated}"
        twice = self.paid - Counter(set(self.paid))
        assert twice.total() <= WAVE, f"More than a wave was paid for twice: {sorted(twice)}"

    def _has_stored_waves_before(self, seat):
        return all(self.is_stored(other) for other in self.answered if wave_of(other) != wave_of(seat))


def stored_state(repo):
    return State(MemoryStore(repo.files(STATE_REF) if STATE_REF in repo.refs() else {}))


def comment_keys(pull):
    return sorted(re.match(r"<!-- specpanel:(\S+)", comment.body)[1] for comment in pull.bot_comments)


def check_at_rest(pull):
    """Nothing is shown twice, left half done or missing from the bill."""
    keys, state = comment_keys(pull), stored_state(pull.repo)
    assert len(keys) == len(set(keys)), f"A comment was posted twice: {keys}"
    assert not posted(pull, "trouble"), "A notice of trouble was left standing"
    assert not any(spec.lease or spec.working for spec in state.specs.values()), "Work was left behind"
    for run in state.runs.values():
        assert not run.undelivered, "A delivery was left behind"
        assert state.spent[run.name] == approx(spent(run.journal).usd), "The bill is not the journal's"


def check_reviewed(pull, spec=REVISED, commits=1, reviews=0):
    assert pull.read(SPEC_PATH).decode() == spec, "The spec is not that of the clean run"
    assert len(our_commits(pull)) == commits, f"Wrong number of commits: {our_commits(pull)}"
    assert len(pull.reviews) == reviews, "Wrong number of reviews"
    assert len(posted(pull, "report")) == 1, "Wrong number of reports"
    assert pull.status and pull.status.state == "success", f"The status is untrue: {pull.status}"
    link = f"#issuecomment-{posted(pull, 'report')[0].id}"
    assert pull.status.target_url.endswith(link), "The status does not link to the report"
    assert link in posted(pull, "proposal")[-1].body, "The proposal does not link to the report"
    check_at_rest(pull)


def check_told(pull, cause):
    """The pull request says what happened, and which command continues."""
    assert pull.status.state == "error", f"The status is untrue: {pull.status}"
    notice = [*posted(pull, "trouble"), *posted(pull, "stop")][-1].body
    assert re.search(cause, notice), notice
    assert re.search(r"`/(approve|specpanel status)`", notice), notice
