"""A pull request from its opening to its merge, as its people meet it."""

import re
import time
from dataclasses import replace
from threading import Event

import pytest

from tests.rig.audit import STATE_REF
from tests.rig.bot import World, last_answer, our_commits, posted
from tests.rig.panel import DELEGATES_CONFIG, DISPUTE, FILES, REVISED, SPEC, SPEC_PATH, ScriptedPanel, scout

OTHER_PATH = "plans/export/spec.md"
RECORDS = [
    "plans/upload/adversarial-reviews/spec-validation.md",
    "plans/upload/deliberations/spec-deliberation.md",
]


def status(pull):
    return pull.status.state, pull.status.description


def hold_the_editor_until_shown(world, *parts):
    shown = Event()

    def watch(request):
        if request.method == "PATCH" and all(part in request.body["body"] for part in parts):
            shown.set()

    def editor(request):
        assert shown.wait(30), "no progress was shown"
        return world.panel.usual(request)

    world.hub.intercept, world.panel.overrides["editor"] = watch, editor


def test_a_review_as_two_jobs_within_its_allowance_of_requests(world):
    pull = world.repo.open_pull({SPEC_PATH: SPEC})
    opened = world.run(pull.event("opened"), mode="gate")
    (proposal,) = pull.bot_comments
    assert "may stop it part-way" not in proposal.body
    for part in ("Comment `/approve` to start", "it stops at $5", "one commit", "The gateway stops at 20 MB"):
        assert part in proposal.body
    assert (opened.outputs["jobs"], opened.outputs["outcome"]) == ("[]", "pending")

    approval = pull.comment("maintainer", "Looks right.\r\n/Approve")
    gate = world.run(approval.event(), mode="gate")
    assert (approval.reactions, gate.outputs["jobs"], len(world.model.requests)) == (["eyes"], "[1]", 1)
    assert "Review queued" in proposal.body
    assert status(pull) == ("pending", "The panel is at work.")

    hold_the_editor_until_shown(world, "**Round 2:** 5/5 answered", "Early findings")
    rounds = world.run(approval.event(), mode="rounds", job=1, run_id=gate.env["GITHUB_RUN_ID"])
    (commit,), (report,) = our_commits(pull), posted(pull, "report")
    assert (sorted(commit.paths), pull.read(SPEC_PATH)) == ([*RECORDS, SPEC_PATH], REVISED.encode())
    assert "Signed-off-by" not in commit.message
    assert pull.bot_comments == [proposal, report]
    for part in ("3 edits committed, 1 question to decide", "`/decide Q1 a`", "`/apply E3`", "await a click"):
        assert part in report.body
    assert status(pull) == ("success", "Reviewed: 3 edits applied, 1 open question.")
    url = f"{world.hub.url}/acme/app/pull/1#issuecomment-{report.id}"
    assert url == pull.status.target_url and url in proposal.body and url in rounds.summary
    outputs = rounds.outputs
    assert float(outputs.pop("cost")) > 0
    assert outputs == {
        "jobs": "[]",
        "outcome": "success",
        "edits": "3",
        "open-disputes": "0",
        "report-url": url,
    }

    calls = [request for request in world.hub.requests if request.kind in ("rest", "graphql")]
    assert len(calls) <= 60
    assert sum(request.is_write for request in calls) <= 25
    assert not world.hub.unknown_routes


def test_one_job_goes_straight_to_running_and_its_files_say_so(world):
    pull, seen = world.open(), []

    def editor(request):
        deadline = time.monotonic() + 20
        while not seen and time.monotonic() < deadline:
            (state,) = (path for path in world.repo.files(STATE_REF) if path.endswith("/state.yml"))
            seen.extend(re.findall(rb"status: running", world.repo.read(STATE_REF, state)))
            time.sleep(0.02)
        return world.panel.usual(request)

    world.panel.overrides["editor"] = editor
    world.say(pull, "/approve")
    edits = [request.body["body"] for request in world.hub.requests if request.method == "PATCH"]
    assert seen
    assert "Review running" in edits[0]


def test_after_the_report(world):
    pull = world.reviewed()
    (report,), paid = posted(pull, "report"), len(world.model.requests)
    world.say(pull, "/decide Q1 a\n/apply E3\n/revert E1")
    assert len(our_commits(pull)) == 2
    text = pull.read(SPEC_PATH).decode()
    assert "10 seconds" in text and "thumbnail" in text and "50 MB" in text
    assert "Within 10 seconds" in pull.read(RECORDS[1]).decode()
    assert "nothing to decide" in report.body and len(world.model.requests) == paid

    world.say(pull, "/decide Q1 Uploads finish within 12 seconds.\n/tail")
    text = pull.read(SPEC_PATH).decode()
    assert "12 seconds" in text and "10 seconds" not in text and "live photos" in text
    assert (len(our_commits(pull)), len(posted(pull, "report"))) == (3, 2)

    world.push(pull, {SPEC_PATH: text + "\nAudio is too.\n"})
    (proposal,) = posted(pull, "proposal")
    assert "Changed since its review" in proposal.body and "`/waive REASON`" in proposal.body
    assert [line for line in proposal.body.split("\n") if line.startswith("+")] == ["+", "+Audio is too."]
    assert pull.status.state == "pending"
    paid = len(world.model.requests)
    world.say(pull, "/validate")
    assert [seat.split("-")[0] for seat in world.model.seats[paid:]] == ["skeptic"] * 3
    assert pull.status.state == "success"


def test_what_a_person_settled_is_not_raised_again_here_or_after_the_merge(world):
    pull = world.reviewed()
    world.say(pull, "/revert E1\n/decide Q1 keep\n/panel")
    world.say(pull, "/approve")
    assert "no edits, nothing to decide" in posted(pull, "report")[1].body
    assert "plans/upload/deliberations/spec-deliberation-r2.md" in our_commits(pull)[0].paths
    pull.merge()
    later = world.reviewed({SPEC_PATH: pull.read(SPEC_PATH).decode() + "\nAudio is too.\n"})
    assert "no edits, nothing to decide" in posted(later, "report")[0].body

    # A record that a pull request brings along is only the word of its author.
    forged = world.open({OTHER_PATH: SPEC, RECORDS[1].replace("upload", "export"): pull.read(RECORDS[1])})
    world.say(forged, "/approve")
    assert forged.read(OTHER_PATH) == REVISED.encode()


def test_a_proposal_follows_pushes_and_wishes(world):
    pull = world.open()
    (first,) = pull.bot_comments
    world.push(pull, {"notes.txt": "Unrelated.\n"})
    assert (len(world.model.requests), pull.status.state) == (1, "pending")
    world.push(pull, {SPEC_PATH: SPEC.replace("50 MB", "5 MB")}, force=True)
    assert pull.bot_comments == [first] and "The gateway stops" not in first.body

    world.say(pull, "/panel +seo -product")
    second = pull.bot_comments[-1]
    assert "| `seo` |" in second.body and "| `product` |" not in second.body
    assert f"#issuecomment-{second.id}" in first.body and len(first.body) < 300
    assert len(world.model.requests) == 2
    world.say(pull, "/panel doc:README.md think of\nbad weather")
    assert "think of bad weather" in world.model.requests[-1].text

    world.say(pull, "/reject\n/waive only a typo")
    assert status(pull) == ("success", "Waived by maintainer.")
    assert "Reason: only a typo" in posted(pull, "proposal")[-1].body
    world.say(pull, "/panel")
    assert "Panel proposed" in posted(pull, "proposal")[-1].body


def test_a_dispute_is_settled_by_its_owner(tmp_path):
    with World(
        tmp_path, config=DELEGATES_CONFIG + "sign_off: true\n", script=ScriptedPanel(DISPUTE)
    ) as world:
        pull = world.reviewed()
        assert status(pull) == ("failure", "A dispute needs a person: /decide Q1.")
        assert (world.last.outputs["open-disputes"], world.last.outputs["outcome"]) == ("1", "failure")
        assert b"kept forever" in pull.read(SPEC_PATH)
        world.say(pull, "/decide Q1 product", by="author")
        assert "only `maintainer` may" in last_answer(pull)
        world.say(pull, "/decide Q1 product")
        assert pull.status.state == "success" and b"as long as the account" in pull.read(SPEC_PATH)
        signature = "Signed-off-by: github-actions[bot] <41898282+github-actions[bot]@users.noreply."
        assert [signature in commit.message for commit in our_commits(pull)] == [True, True]


def test_when_the_delegates_fall_away_the_editor_reads_all_that_it_would_have(tmp_path):
    files = FILES | {"notes/sizes.md": "# Photo upload\n\nA photo from a phone is mostly small.\n"}
    script = ScriptedPanel({"scout-*": scout()})  # which finds no fact that one delegate alone holds
    with World(tmp_path, files, DELEGATES_CONFIG, script) as world:
        pull = world.open()
        (proposal,) = pull.bot_comments
        assert "mostly small" not in world.model.requests[0].text
        assert "fewer than two delegates" in proposal.body and "notes/sizes.md" in proposal.body
        pull.push({"notes/sizes.md": files["notes/sizes.md"].replace("small", "tiny")})
        world.say(pull, "/approve")
        assert "mostly tiny" in world.model.requests[world.model.seats.index("editor")].text


def test_two_specs_as_people_save_them(tmp_path):
    odd = "plans/café au lait/spec.md"

    def from_windows(text):
        return ("\ufeff" + text.replace("\n", "\r\n")).encode()

    with World(tmp_path, config="commands: prefixed\n") as world:
        pull = world.open({SPEC_PATH: SPEC, odd: from_windows(SPEC)})
        assert f"`/specpanel approve {odd}`" in pull.bot_comments[0].body
        for_prow = pull.comment("maintainer", "/approve")
        world.say(pull, f"/specpanel approve {odd}")
        assert (for_prow.reactions, posted(pull, "answer")) == ([], [])
        assert (pull.read(odd), pull.read(SPEC_PATH)) == (from_windows(REVISED), SPEC.encode())
        assert status(pull) == ("pending", "upload: Not reviewed yet. Waiting for /specpanel approve.")
        world.say(pull, "/specpanel approve\n/specpanel help")
        assert "| `/specpanel revert E3` |" in last_answer(pull)
        assert "`/specpanel decide Q2 a`" in posted(pull, "report")[1].body
        assert status(pull) == ("success", "All 2 specs are reviewed or waived.")


def test_a_draft_waits_and_a_spec_may_move_or_leave(tmp_path):
    with World(tmp_path, FILES | {"plans/old/spec.md": SPEC + "\nOld.\n"}) as world:
        moved = {"plans/old/spec.md": None, "plans/older/spec.md": SPEC + "\nOld.\n"}
        pull = world.open({OTHER_PATH: SPEC} | moved, draft=True)
        assert not pull.bot_comments and not world.model.requests and "draft" in pull.status.description
        pull.ready()
        world.run(pull.event("ready_for_review"))
        (proposal,) = pull.bot_comments

        world.push(pull, {OTHER_PATH: None, SPEC_PATH: SPEC})
        assert pull.bot_comments == [proposal] and SPEC_PATH in proposal.body
        assert len(world.model.requests) == 1
        world.say(pull, "/approve")
        assert pull.read(SPEC_PATH) == REVISED.encode()
        assert OTHER_PATH not in pull.read(RECORDS[1]).decode()

        world.push(pull, {SPEC_PATH: None})
        assert "No longer in this pull request" in proposal.body
        assert status(pull) == ("success", "No spec is changed.")


def test_a_conflicted_pull_request_with_many_pages_of_files_and_comments(world):
    pull = world.repo.open_pull({f"a/{number}.txt": "" for number in range(101)} | {SPEC_PATH: SPEC})
    pull.conflicted = True  # so GitHub sends no `opened`
    pull.chatter(101)
    world.say(pull, "/panel")
    pull.comment("maintainer", "/waive generated files")  # whose own job is dropped
    pull.chatter(101)
    world.say(pull, "See a/b, and\n/retest", by="bystander")
    assert status(pull) == ("success", "Waived by maintainer.")
    assert (len(posted(pull, "proposal")), len(pull.bot_comments)) == (1, 2)


def test_where_there_is_no_spec_plain_commands_are_for_other_bots(world):
    pull = world.open({"README.md": "# Claims\n"})
    world.say(pull, "/approve", by="outsider")
    assert pull.comments[-1].reactions == [] and not pull.bot_comments
    assert (pull.status.state, world.last.outputs["outcome"]) == ("success", "skipped")
    assert "No changed file matches plans/**/spec.md" in world.last.log
    world.say(pull, "/panel")
    assert "Specs are the files that match `plans/**/spec.md`" in last_answer(pull)

    queued = world.repo.merge_group_event(pull)
    world.run(queued)
    assert [(s.context, s.state) for s in world.repo.statuses(queued.sha)] == [("specpanel", "success")]


@pytest.mark.parametrize("case", ["a bot's push", "a draft", "a fork", "a writer's push"])
def test_standing_approval_covers_only_writers(tmp_path, case):
    with World(tmp_path, config="approval: auto\n") as world:
        pull = world.repo.open_pull({SPEC_PATH: SPEC + "\n"}, fork=case == "a fork", draft=case == "a draft")
        if case == "a draft":
            world.say(pull, "/panel")
        pull.push({SPEC_PATH: SPEC}, by="renovate[bot]" if case == "a bot's push" else None)
        # As `pull_request_target`, a fork's push has the token and the key.
        event = replace(pull.event("synchronize"), name="pull_request_target", from_fork=False)
        world.run(event)
        assert len(posted(pull, "proposal")) == (case != "a fork")
        assert pull.status.state == ("success" if case == "a writer's push" else "pending")
        assert ("editor" in world.model.seats) == (case == "a writer's push")
