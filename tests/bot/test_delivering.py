import re
import subprocess

import pytest

from tests.rig.bot import World, last_answer, our_commits, posted
from tests.rig.panel import FILES, REVISED, SPEC, SPEC_PATH, ScriptedPanel


def patched(world, report, text):
    """The text after `git apply` of the patch that the report links."""
    commit, path = re.search(r"/acme/app/raw/(\w+)/(.*?)\)", report.body).groups()
    file = world.folder / "checkout" / SPEC_PATH
    file.parent.mkdir(parents=True)
    file.write_bytes(text.encode())
    patch = world.repo.read(commit, path)
    subprocess.run(
        ["git", "apply"], input=patch, cwd=world.folder / "checkout", check=True, capture_output=True
    )
    return file.read_bytes().decode()


def test_a_fork_gets_checks_then_on_request_a_panel_and_suggestions(world):
    pull = world.open(fork=True)
    assert not pull.bot_comments and not world.model.requests
    assert "comes from a fork" in world.last.summary and "`/panel`" in world.last.summary
    assert world.last.outputs["outcome"] == "pending"
    world.say(pull, "/panel")
    assert "suggestions: the branch is in a fork" in pull.bot_comments[0].body
    world.say(pull, "/approve")
    (review,), (report,) = pull.reviews, posted(pull, "report")
    assert not our_commits(pull) and pull.status.state == "success"
    assert "**E1**" in review.comments[0].body and "MAX_BODY_MB = 20" in review.comments[0].body
    assert "Accept the ones you want." in report.body and "commit them all" not in report.body
    for commit, path in re.findall(r"/acme/app/blob/(\w+)/([^)#?]+)", report.body):
        assert world.repo.read(commit, path)

    paid = len(world.model.requests)
    pull.accept_suggestions([0])
    world.say(pull, "/status", by="outsider")
    assert pull.status.description == "Reviewed: 1 edit applied, 2 not taken up, 1 open question."
    pull.accept_suggestions()
    world.say(pull, "/decide Q1 a", by="outsider")
    pull.accept_suggestions()
    assert pull.read(SPEC_PATH).decode() == REVISED.replace("should be quick", "finish within 10 seconds")

    pull.push({SPEC_PATH: SPEC + "\nAudio is too.\n"})
    world.say(pull, "/status", by="outsider")
    assert pull.status.description == "Changed since its review. It is from a fork, so it waits for /panel."
    assert len(world.model.requests) == paid
    world.say(pull, "/panel")
    shown = posted(pull, "proposal")[-1].body.split("\n")
    assert [line for line in shown if line.startswith("+")] == ["+", "+Audio is too."]


def test_edits_outside_the_diff_come_as_a_patch_and_apply_commits_the_rest(tmp_path):
    base = SPEC.replace("- FR-003", "- Filler.\n" * 9 + "- FR-003").replace("\n", "\r\n")
    with World(tmp_path, FILES | {SPEC_PATH: base.replace("50 MB", "9 MB")}, "deliver: suggest\n") as world:
        pull = world.reviewed({SPEC_PATH: base})
        (suggestion,), (report,) = pull.review_comments, posted(pull, "report")
        assert "```suggestion\n- FR-001: A photo may be up to 20 MB.\n```" in suggestion.body
        assert "+- FR-003: Photos are deleted" in report.body and "+- FR-001" not in report.body
        revised = REVISED.replace("- FR-003", "- Filler.\n" * 9 + "- FR-003").replace("\n", "\r\n")
        assert patched(world, report, base) == revised
        world.say(pull, "/apply")
        assert (pull.read(SPEC_PATH).decode(), len(our_commits(pull))) == (revised, 1)


def test_a_protected_branch_whose_diff_is_too_large_to_show_gets_only_the_patch(world):
    pull = world.repo.open_pull({SPEC_PATH: SPEC})
    pull.omit_patches = True
    world.repo.protect(pull.branch)
    world.run(pull.event("opened"))
    world.say(pull, "/approve")
    (report,) = posted(pull, "report")
    assert not pull.reviews and not our_commits(pull)
    assert "the branch is protected" in report.body.lower() and "Accept the ones" not in report.body
    assert patched(world, report, SPEC) == REVISED


def test_a_commit_that_github_refuses_becomes_suggestions(tmp_path):
    with World(tmp_path, config="deliver: commit\n") as world:
        pull = world.open()
        world.repo.protect(pull.branch)
        world.say(pull, "/approve")
        assert "GitHub refused the commit" in posted(pull, "report")[0].body
        pull.accept_suggestions()
        assert pull.read(SPEC_PATH) == REVISED.encode()


def test_the_default_branch_is_not_committed_to(world):
    world.repo.push("release", {"notes.txt": "Released.\n"})
    pull = world.open(branch="main", base="release")
    assert "suggestions: the head is the default branch" in pull.bot_comments[0].body


@pytest.mark.parametrize("meanwhile", ["edited", "closed", "deleted"])
def test_the_report_comes_whatever_the_author_does_during_the_run(tmp_path, meanwhile):
    theirs = SPEC.replace("50 MB", "25 MB")

    def editor(request):
        pull.close() if meanwhile == "closed" else pull.push(
            {SPEC_PATH: theirs if meanwhile == "edited" else None}
        )
        return world.panel.usual(request)

    with World(tmp_path, script=ScriptedPanel({"editor": editor})) as world:
        pull = world.open()
        assert world.say(pull, "/approve").code == 0
        (report,) = posted(pull, "report")
        assert not our_commits(pull)
        if meanwhile != "edited":
            assert patched(world, report, SPEC) == REVISED
            return
        assert "The text under E1 is no longer there" in report.body and pull.status.state == "pending"
        world.say(pull, "/apply")
        assert "Committing E2, E4." in last_answer(pull)
        assert pull.read(SPEC_PATH).decode() == REVISED.replace("20 MB", "25 MB")


def test_a_commit_that_was_pushed_away_is_made_again_only_on_request(world):
    pull = world.open()
    first = pull.head
    world.say(pull, "/approve")
    world.repo.reset(pull.branch, first)
    world.run(pull.event("synchronize"))
    assert not our_commits(pull) and "0 edits applied, 3 not taken up" in pull.status.description
    world.say(pull, "/apply")
    assert pull.read(SPEC_PATH) == REVISED.encode() and len(our_commits(pull)[0].paths) == 3
