import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from specpanel.app.commands import NAMES, USAGE, parse_commands

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)
words = st.lists(st.sampled_from(["E1", "Q2", "b", "+seo", "budget=3", "naïve", "doc:a/b.md"]), max_size=3)
commands = st.tuples(st.sampled_from(NAMES), words.map(" ".join))
HIDING_PLACES = [
    "> {}",
    "> They wrote:\n{}",
    "```\n{}\n```",
    "~~~sh\n\n{}\n",
    "    {}",
    "`{}`",
    "`code that\n{}\ngoes on`",
    "<!--\n\n{}\n\n-->",
    "Text <!--\n{}\n-->",
    "<pre>\n\n{}\n\n</pre>",
    "<blockquote>\n\n{}\n\n</blockquote>",
    "- {}",
    "Type {}",
]


def found(body, **options):
    return [(command.name, command.arguments) for command in parse_commands(body, **options)]


@seeded
@given(
    st.lists(commands, min_size=1, max_size=4),
    st.sampled_from(["/", "/specpanel ", "/SpecPanel\u00a0/"]),
    st.sampled_from([str.lower, str.upper, str.title]),
    st.sampled_from(["\n", "\r\n", "  \n\n", "\n\nSome prose.\n"]),
    st.sampled_from(["", "\ufeff", "Looks good.\r\n", "> /cancel\n\n"]),
)
def test_commands_are_read_in_order_however_they_are_typed(typed, prefix, case, between, opening):
    body = opening + between.join(f"{prefix}{case(name)} {arguments}" for name, arguments in typed)
    assert found(body) == typed
    assert found(body, prefixed_only=True) == ([] if prefix == "/" else typed)


@pytest.mark.parametrize("place", HIDING_PLACES)
@settings(seeded, max_examples=8)
@given(commands, st.sampled_from(["\n", "\r\n"]))
def test_no_command_counts_in_a_quote_code_or_comment(place, command, ending):
    body = "/status\n\n" + place.format("/{} {}".format(*command))
    assert found(body.replace("\n", ending)) == [("status", "")]


@seeded
@given(
    st.lists(
        st.sampled_from(["/approve", "/specpanel", "\n", "\r", "`", ">", "<!--", " "]) | st.text(max_size=3)
    )
)
def test_any_text_gives_at_most_a_command_for_each_line_that_starts_with_a_slash(pieces):
    body = "".join(pieces)
    slashes = [line for line in re.split("[\r\n]", body) if line.lstrip("\ufeff").strip().startswith("/")]
    assert len(parse_commands(body)) <= len(slashes)


@pytest.mark.parametrize(
    "body",
    [
        "/retest",
        "/lgtm",
        "/unapprove",
        "/invalidate",
        "/approve-ci",
        "/status/health is down",
        "/",
        "/specpanels",
    ],
)
def test_other_commands_and_paths_are_not_ours(body):
    assert found(body) == []


@pytest.mark.parametrize(
    ("body", "name"),
    [
        ("/aprove", "aprove"),
        ("/approve!", "approve"),
        ("/specpanel", "help"),
        ("/specpanel: approve", "approve"),
        ("/specpanel re-run", "re-run"),
    ],
)
def test_slips_and_anything_after_our_name_are_ours(body, name):
    assert found(body) == [(name, "")]


def test_a_command_takes_the_rest_of_its_paragraph():
    first, second = parse_commands("/panel more on\ncost\n/status\n\nThanks")
    assert (first.more, second.more) == ("cost", "")


def test_the_manual_lists_the_commands_as_help_does():
    manual = (Path(__file__).parents[2] / "docs/commands.md").read_text()
    assert tuple(re.findall(r"(?m)^\| `/(.*?)` \| (.*) \|$", manual)) == USAGE
