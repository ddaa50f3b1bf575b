"""What people, files and models may say, and must not bring about."""

from tests.render.parsed import HOSTILE, LIVE, Page
from tests.rig import panel
from tests.rig.bot import World, last_answer, our_commits, posted
from tests.rig.github import Symlink
from tests.rig.messages import KEY
from tests.rig.panel import FILES, REVISED, SPEC, SPEC_PATH


def test_approvals_that_do_not_count(world):
    pull = world.open()
    world.repo.permissions["triager"] = "triage"
    pull.comment("outsider", "/approve")
    pull.comment("triager", "/approve")
    pull.comment("helper", "/approve", bot=True)
    pull.comment("maintainer", "> /approve\n\nShould I?")
    edited = pull.comment("maintainer", "Nice.")
    pull.edit_comment(edited, "/approve")
    world.run(edited.event("edited"))
    assert [answer.body.split("\n")[1] for answer in posted(pull, "answer")] == [
        "**outsider**: `/approve` needs write access to this repository.",
        "**triager**: `/approve` needs write access to this repository.",
        "**maintainer**: An edited comment gives no commands. Post the command as a new comment.",
    ]
    assert (len(world.model.requests), pull.status.state) == (1, "pending")


def test_an_approval_that_a_push_overtakes_runs_nothing(world):
    pull = world.open()
    before_the_gate = pull.comment("maintainer", "/approve").event()
    pull.push({SPEC_PATH: SPEC + "\nAudio is too.\n"})
    world.run(before_the_gate)
    assert "The spec has changed since the last proposal" in last_answer(pull)

    before_the_rounds = pull.comment("maintainer", "/approve").event()
    gate = world.run(before_the_rounds, mode="gate")
    pull.push({SPEC_PATH: SPEC + "\nSo is text.\n"})
    world.run(before_the_rounds, mode="rounds", job=1, run_id=gate.env["GITHUB_RUN_ID"])
    assert "changed after the approval, so nothing was run" in posted(pull, "stop")[0].body
    assert {seat.split("-")[0] for seat in world.model.seats} == {"scout"}
    assert pull.status.state == "pending" and "Panel proposed" in posted(pull, "proposal")[-1].body


def test_a_forged_edited_or_deleted_comment_changes_nothing(world):
    pull = world.open()
    (proposal,) = pull.bot_comments
    true_body = proposal.body
    forged = pull.comment("outsider", true_body.replace("Panel proposed", "Reviewed"))
    pull.edit_comment(proposal, true_body.replace("$5", "$0"))
    world.run(pull.event("reopened"))
    assert proposal.body == true_body
    pull.delete_comment(proposal)
    world.run(pull.event("reopened"))
    assert [comment.body for comment in pull.bot_comments] == [true_body]
    assert not forged.earlier_bodies and forged in pull.comments
    assert (len(world.model.requests), pull.status.state) == (1, "pending")


def test_the_config_comes_from_the_default_branch_over_the_organisations(tmp_path):
    with World(tmp_path, config="budget: {run: 3}\n") as world:
        own_rules = {".github/specpanel.yml": "approval: auto\nspecs: [none]\nbudget: {run: 99}\n"}
        pull = world.repo.open_pull({SPEC_PATH: SPEC} | own_rules)
        world.run(pull.event("opened"), SPECPANEL_DEFAULTS="budget: {run: 4}\ndeliver: suggest")
        assert "it stops at $3" in pull.bot_comments[0].body and "as suggestions" in pull.bot_comments[0].body
        assert (len(world.model.requests), pull.status.state) == (1, "pending")


def test_no_symbolic_link_or_secret_file_reaches_the_model(tmp_path):
    link = Symlink("../../.env")
    files = FILES | {".env": "PHOTO_UPLOAD=hunter2\n\nCLAIM=hunter2\n", "plans/old/spec.md": link}
    with World(tmp_path, files) as world:
        regular = SPEC + "\nSee [the settings](../../.env) and [the notes](notes.md).\n"
        pull = world.open({SPEC_PATH: link, "plans/old/spec.md": regular, "plans/old/notes.md": link})
        assert world.last.code == 2 and pull.status.state == "error"
        assert "is a symbolic link" in pull.bot_comments[1].body
        world.say(pull, "/approve")
        assert "editor" in world.model.seats
        assert not any("hunter2" in request.text for request in world.model.requests)


def test_hostile_names_and_replies_stay_text(tmp_path):
    path = "plans/--x $(id) `@octocat` #1 ##[error]<img src=x>|\n::error::/spec.md"
    with World(tmp_path) as world:
        token = world.hub.token(world.repo)
        noise = f"{HOSTILE}\n::set-output name=x::y ##[error]z {token} {KEY}"

        def noisy(value, key=""):
            if isinstance(value, dict) and key not in ("change", "tightening", "changes"):
                return {name: noisy(inner, name) for name, inner in value.items()}
            if isinstance(value, list | tuple):
                return [noisy(inner, key) for inner in value]
            prose = ("text", "reason", "brief", "why", "topic", "label", "title", "harm", "executive_summary")
            return noise + value if key in prose else value

        image = panel.edit(
            panel.insert_after("quick.", "![](//evil.example/x)"), "Why not.", facts=[panel.SIZE_LIMIT]
        )
        leak = panel.edit(panel.replace("50 MB", f"20 MB {token}"), noise, facts=[panel.SIZE_LIMIT])
        world.panel.overrides = {
            "editor": panel.editor([leak, image], [noisy(panel.HOW_QUICK)]),
            "*": lambda request: noisy(world.panel.usual(request)),
        }
        pull = world.repo.open_pull({path: SPEC}, branch="-x/$(id)/@octocat#1%41")
        jobs = [world.run(pull.event("opened"), token=token), world.say(pull, "/approve", token=token)]

        (commit,) = our_commits(pull)
        assert pull.status.state == "success" and not LIVE.search(commit.message)
        assert b"evil.example" not in pull.read(path)
        assert "octocat" in posted(pull, "report")[0].body
        for comment in pull.bot_comments:
            page = Page(comment.body)
            assert not LIVE.search(page.prose) and "img" not in page.tags and len(page.comments) == 1
            assert all(link.startswith(world.hub.url) for link in page.links) and "\n/" not in comment.body
        for job in jobs:
            assert "##[" not in job.log and "\n::" not in f"\n{job.log}" and len(job.outputs) == 6
        written = [comment.body for comment in pull.comments] + [job.log + job.summary for job in jobs]
        for ref in (pull.head, "refs/specpanel/pr-1"):
            written += [data.decode() for data in world.repo.files(ref).values()]
        assert not any(token[-48:] in text or KEY in text for text in written)


def test_a_file_where_the_records_belong_is_left_alone(world):
    pull = world.reviewed({SPEC_PATH: SPEC, "plans/upload/deliberations": Symlink("../../.github/workflows")})
    assert not our_commits(pull) and "a file stands where" in posted(pull, "report")[0].body
    pull.accept_suggestions()
    assert pull.read(SPEC_PATH) == REVISED.encode()


def test_a_comment_stamped_a_second_late_is_not_taken_for_edited(world):
    pull = world.open()
    pull.comment("maintainer", "/reject").updated_at += 1
    world.run(pull.event("synchronize"))
    assert "Rejected" in pull.bot_comments[-1].body
