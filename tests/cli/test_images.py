from tests.rig.panel import SPEC, SPEC_PATH

NOTE = "the panel does not read them"


def test_the_proposal_and_the_intake_say_that_images_are_not_read(terminal):
    assert NOTE not in terminal.run("review", SPEC_PATH).out
    (terminal.root / SPEC_PATH).write_text(SPEC + "\n![The flow](flow.png)\n")
    assert NOTE in terminal.run("review", SPEC_PATH).out
    assert NOTE in (terminal.runs[-1] / "intake.md").read_text()
