from tests.rig.panel import REVISED, SPEC, SPEC_PATH

REVIEW = ("review", SPEC_PATH)


def scouts(fake):
    return [request for request in fake.requests if request.seat.startswith("scout")]


def test_with_no_terminal_the_proposal_is_printed_and_kept(terminal, fake):
    result = terminal.run(*REVIEW)

    assert (result.code, len(fake.seats), terminal.read()) == (0, 1, SPEC)
    assert "The gateway stops at 20 MB." in result.out
    assert "`--yes`" in result.out
    assert terminal.state()["status"] == "pending"
    terminal.run(*REVIEW, "--yes")
    assert (terminal.read(), len(scouts(fake)), len(terminal.runs)) == (REVISED, 1, 1)


def test_rejecting_ends_the_run_and_the_next_starts_anew(terminal, fake):
    assert terminal.run(*REVIEW, typed=["n"]).code == 0

    assert (terminal.state()["status"], len(fake.seats)) == ("aborted_by_user", 1)
    assert not (terminal.runs[0] / "report.md").exists()
    terminal.run(*REVIEW)
    assert terminal.runs[1].name.endswith("_upload_v2")


def test_a_swap_needs_no_model_and_shows_the_whole_proposal_again(terminal, fake):
    result = terminal.run(*REVIEW, typed=["+devops -product", "Y"])

    assert result.out.count("The gateway stops at 20 MB.") == 2
    assert len(scouts(fake)) == 1
    assert "lens-devops-r3" in fake.seats
    assert "lens-product-r1" not in fake.seats


def test_feedback_reaches_the_scout_and_the_lenses(terminal, fake):
    terminal.run(*REVIEW, typed=["think of rural users", "y"])

    assert ["think of rural users" in request.text for request in scouts(fake)] == [False, True]
    assert "think of rural users" in next(r.text for r in fake.requests if r.seat == "lens-engineer-r1")


def test_slips_neither_approve_nor_cost(terminal, fake):
    result = terminal.run(*REVIEW, typed=["", "yse", "+securty", "scope:all"])

    assert (len(fake.seats), terminal.state()["status"]) == (1, "pending")
    assert "Did you mean `security`?" in result.out


def test_other_options_revise_a_waiting_proposal_once(terminal, fake):
    terminal.run(*REVIEW)
    for _ in range(2):
        proposal = terminal.run(*REVIEW, "--scope", "none", "--json").json["proposal"]

    assert (proposal["plan"]["sources"], len(scouts(fake)), len(terminal.runs)) == ([], 2, 1)
