from tests.rig.panel import FILES, REVISED, SPEC, SPEC_PATH
from tests.rig.terminal import Terminal


def previous(terminal, path=SPEC_PATH):
    return terminal.run("review", path, "--json").json["proposal"]["subject"]["previous"]


def sources(terminal, scope):
    return {
        source["path"]
        for source in terminal.run("context", SPEC_PATH, "--json", "--scope", scope).json["sources"]
    }


def test_a_spec_has_a_previous_text_only_if_this_branch_changes_it(terminal):
    terminal.git("switch", "-qc", "work")
    assert previous(terminal) is None
    terminal.write({SPEC_PATH: REVISED, "plans/new/spec.md": SPEC})
    terminal.commit()
    terminal.git("switch", "-q", "main")
    terminal.write({SPEC_PATH: SPEC + "\nLater.\n"})
    assert previous(terminal) == SPEC  # the working tree's change
    terminal.commit()
    terminal.git("switch", "-q", "work")

    assert (previous(terminal), previous(terminal, "plans/new/spec.md")) == (SPEC, None)


def test_line_ends_that_git_converts_are_no_change(terminal):
    terminal.git("config", "core.autocrlf", "true")
    terminal.write({SPEC_PATH: SPEC.replace("\n", "\r\n")})

    assert previous(terminal) is None


def test_the_scopes_branch_and_working(terminal):
    terminal.git("switch", "-qc", "work")
    terminal.write({"src/gateway.py": FILES["src/gateway.py"] + "PHOTO_RETRIES = 2\n"})
    terminal.commit()
    terminal.write({"docs/photo größe.md": "# Photo upload\n\nA photo upload for a claim is retried.\n"})

    assert sources(terminal, "working") == {"docs/photo größe.md"}
    assert sources(terminal, "branch") == {"docs/photo größe.md", "src/gateway.py"}


def test_outside_git_the_root_is_the_working_folder_or_else_the_specs(tmp_path, fake):
    terminal = Terminal(tmp_path, FILES | {SPEC_PATH: SPEC}, fake.env, git=False)

    assert terminal.run("review", f"../{SPEC_PATH}", cwd="docs").code == 0
    assert (tmp_path / "plans/upload/.specpanel").is_dir()
    assert "needs a git repository" in terminal.run("context", SPEC_PATH, "--scope", "branch").errors[0]
    terminal.run("review", SPEC_PATH, "--yes")
    assert (terminal.read(), len(terminal.runs)) == (REVISED, 1)


def test_a_repository_with_no_commit(tmp_path, fake):
    terminal = Terminal(tmp_path, FILES | {SPEC_PATH: SPEC}, fake.env, git=False)
    terminal.git("init", "-q")

    assert (terminal.run("review", SPEC_PATH, "--yes").code, terminal.read()) == (0, REVISED)
