from tests.rig.bot import World
from tests.rig.messages import Reply
from tests.rig.panel import REVISED, SPEC, SPEC_PATH

OTHER_PATH = "plans/export/spec.md"


def branches(repo):
    return sorted(ref.removeprefix("refs/heads/") for ref in repo.refs() if ref.startswith("refs/heads/"))


def test_a_push_gets_the_checks_and_no_model(world):
    world.repo.push("main", {SPEC_PATH: SPEC + "\nSee [the plan](gone.md).\n"})
    job = world.run(world.repo.push_event())
    assert f"::warning file={SPEC_PATH},line=16::" in job.log
    assert "gone.md" in job.summary and "To have it reviewed" in job.summary
    assert (job.code, job.outputs["outcome"], world.model.requests) == (0, "pending", [])

    moved = {SPEC_PATH: None, OTHER_PATH: world.repo.read("main", SPEC_PATH), "README.md": "# Claims\n"}
    world.repo.push("main", moved)
    job = world.run(world.repo.push_event())
    assert "No changed file matches" in job.log and job.outputs["outcome"] == "skipped"


def test_a_dispatch_reviews_a_text_once_onto_a_branch_of_its_own(world):
    repo = world.repo
    pushed = repo.push("main", {SPEC_PATH: SPEC})
    event = repo.dispatch_event({"spec": " upload "})
    assert world.run(event, mode="gate").outputs["jobs"] == "[1]"
    job = world.run(event, mode="rounds", job=1)
    assert (repo.head(), repo.read("specpanel/upload", SPEC_PATH)) == (pushed, REVISED.encode())
    (comment,) = repo.commit_comments
    assert comment.sha == pushed and "/compare/main...specpanel/upload" in comment.body
    assert "3 edits" in job.summary and "/decide" not in job.summary
    assert (job.code, job.outputs["outcome"], job.outputs["edits"]) == (0, "success", "3")
    assert repo.read(*job.outputs["report-url"].split("/blob/")[1].split("/", 1))

    paid = len(world.model.requests)
    assert "3 edits" in world.run(repo.dispatch_event({"spec": f"./{SPEC_PATH}"})).summary
    repo.reset("main", "specpanel/upload")
    job = world.run(repo.dispatch_event({"spec": "plans/upload/"}))
    assert "This text has been reviewed" in job.summary and job.outputs["outcome"] == "success"
    assert (len(world.model.requests), len(repo.commit_comments)) == (paid, 1)

    repo.push("main", {SPEC_PATH: SPEC + "\nAudio is too.\n"})
    world.run(repo.dispatch_event({"spec": SPEC_PATH}))
    assert repo.read("specpanel/upload", SPEC_PATH) == REVISED.encode()
    assert b"Audio" in repo.read(branches(repo)[-1], SPEC_PATH)


def test_a_dispatch_that_cannot_be_served_fails_and_says_why(world):
    world.repo.push("main", {SPEC_PATH: "", ".env": "A=1\n\nB=2\n"})
    world.repo.push("specpanel/upload", {SPEC_PATH: SPEC})
    for spec, branch, said in [
        ("plans/gone/spec.md", "main", "There is no spec `plans/gone/spec.md` on main"),
        (".env", "main", "matches `plans/**/spec.md`"),
        (SPEC_PATH, "main", "is empty or a one-liner"),
        (SPEC_PATH, "specpanel/upload", "Run the workflow on a branch"),
    ]:
        job = world.run(world.repo.dispatch_event({"spec": spec}, branch))
        assert (job.code, job.log.count("::error"), said in job.log) == (2, 1, True)
    assert not world.model.requests


def test_standing_approval_shares_one_budget_among_the_specs_of_a_writers_push(tmp_path):
    with World(tmp_path, config="approval: auto\nbudget: {pull_request: 0.02}\n") as world:
        world.repo.push("feature", {SPEC_PATH: SPEC, OTHER_PATH: SPEC})
        assert world.run(world.repo.push_event("feature", by="renovate[bot]")).outputs["outcome"] == "pending"
        job = world.run(world.repo.push_event("feature"))
        assert job.summary.count("of the $0.01 budget") == 2
        assert (job.code, job.outputs["outcome"], world.model.requests) == (3, "error", [])


def test_a_stopped_review_resumes_and_with_no_branch_to_take_it_the_summary_has_the_edits(tmp_path):
    with World(tmp_path, config="approval: auto\n") as world:
        world.repo.push("specpanel", {"notes.txt": "A branch in the way.\n"})
        world.repo.push("main", {SPEC_PATH: SPEC})
        world.panel.overrides["editor"] = Reply(status=402, message="Your credit is used up.")
        job = world.run(world.repo.push_event())
        assert job.code and "Run the workflow again to resume" in job.summary
        world.panel.overrides.clear()
        job = world.run(world.repo.dispatch_event({"spec": SPEC_PATH}))
        assert world.model.seats.count("lens-engineer-r1") == 1
        assert "+- FR-001: A photo may be up to 20 MB." in job.summary and "::warning" in job.log
        assert branches(world.repo) == ["main", "specpanel"]


def test_a_dispatch_holds_an_inconclusive_review_again(world):
    world.repo.push("main", {SPEC_PATH: SPEC})
    world.panel.overrides["editor"] = Reply(stop_reason="refusal")
    assert world.run(world.repo.dispatch_event({"spec": SPEC_PATH})).outputs["outcome"] == "error"
    world.panel.overrides.clear()
    assert world.run(world.repo.dispatch_event({"spec": SPEC_PATH})).outputs["outcome"] == "success"
    assert world.repo.read(branches(world.repo)[-1], SPEC_PATH) == REVISED.encode()
