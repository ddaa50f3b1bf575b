import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from specpanel.config.load import load_config
from specpanel.config.settings import Budget, Config, CustomLens, Delegate, Lenses
from specpanel.errors import BadInput

CLEAN = """\
specs: ["rfcs/*.md"]
sign_off: true
votes: 3
budget: {run: 2.5}
lenses:
  always: [privacy]
  never: [seo]
  custom:
    privacy: {persona: Prüft die Löschfristen.}
delegates:
  ops:
    sources: ["docs/policy/**", "acme/runbooks:oncall/*.md"]
    owners: [octocat, "no", "007"]
  product:
    sources: ["docs/product/**"]
"""
EXPECTED = Config(
    specs=("rfcs/*.md",),
    sign_off=True,
    votes=3,
    budget=Budget(run=2.5),
    lenses=Lenses(
        always=("privacy",), never=("seo",), custom={"privacy": CustomLens(persona="Prüft die Löschfristen.")}
    ),
    delegates={
        "ops": Delegate(
            sources=("docs/policy/**", "acme/runbooks:oncall/*.md"), owners=("octocat", "no", "007")
        ),
        "product": Delegate(sources=("docs/product/**",)),
    },
)
TWO = "delegates:\n  a: {sources: x}\n  b:\n"


def refusal(text, defaults=""):
    with pytest.raises(BadInput) as caught:
        load_config(text.encode() if isinstance(text, str) else text, "c.yml", defaults)
    return str(caught.value)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "  \n\n"),
        CLEAN.replace(" ", "\N{NO-BREAK SPACE}"),
        CLEAN.rstrip(),
        f"---\n{CLEAN}...\n",
        CLEAN + "deliver:\ncontext:\nmodels: {panel: ~}\n",
        CLEAN + "route: Auto\n",
        CLEAN.replace('["rfcs/*.md"]', "rfcs/*.md"),
        CLEAN.replace("[seo]", "[seo, seo]"),
        CLEAN.replace("octocat", "@octocat"),
        CLEAN.replace("octocat", '"@octocat"'),
        CLEAN.replace('"no", "007"', "no, 007"),
        CLEAN.replace("2.5", "$2.50"),
        CLEAN.replace("true", "yes"),
        CLEAN.replace("votes: 3", 'votes: "3"'),
    ],
)
def test_forms_that_people_save_read_as_the_clean_file(text):
    assert load_config(text.encode()) == EXPECTED


@pytest.mark.parametrize("data", [None, b"", b"\n", b"# nothing yet\n", b"---\n", b"\xef\xbb\xbf", b"{}"])
def test_a_file_with_no_settings_gives_the_defaults(data):
    assert load_config(data) == Config()


def test_no_settings_cost_no_yaml_import():
    code = "import sys; from specpanel.config.load import *; load_config(None); print('yaml' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_mappings_merge_over_the_organisation_and_lists_replace():
    config = load_config(
        b"budget: {pull_request: 9}\nspecs: a.md\nvotes:\ndelegates: {ops: {owners: []}}", defaults=CLEAN
    )
    assert (config.budget.run, config.budget.pull_request, config.votes) == (2.5, 9, 3)
    assert config.specs == ("a.md",)
    assert config.delegates == {**EXPECTED.delegates, "ops": EXPECTED.delegates["ops"].but(owners=())}


def test_the_organisations_settings_apply_with_no_file():
    assert load_config(None, defaults=CLEAN) == EXPECTED


def test_empty_braces_drop_the_organisations_delegates():
    assert load_config(b"delegates: {}", defaults=CLEAN) == EXPECTED.but(delegates={})


def test_anchors_and_merge_keys_share_settings():
    config = load_config(b"delegates:\n  a: &a {sources: x, owners: me}\n  b: {sources: y, <<: *a}")
    assert config.delegates["b"] == Delegate(sources=("y",), owners=("me",))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\nbudgte: {}", 'line 2: budgte: Unknown key. Did you mean "budget"?'),
        (
            "budget:\n  pull-request: 3",
            'line 2: budget.pull-request: Unknown key. Did you mean "pull_request"?',
        ),
        ("models: {x: y}", "line 1: models.x: Unknown key. Choose from: panel, support."),
        ("budget:\nrun: 3", 'line 2: run: Unknown key. It belongs under "budget"'),
        ("budget:\n  votes: 3", "line 2: budget.votes: Unknown key. It belongs at the top level"),
        ("deliver: comit", 'line 1: deliver: "comit" is not allowed. Did you mean "commit"?'),
        (
            "fail_on:\n- high\n- question",
            'line 3: fail_on: "question" is not allowed. Did you mean "questions"',
        ),
        ("votes: 1\n\nvotes: 2", "line 3: votes: Already set on line 1."),
        ("budget:\n\trun: 3", "line 2: YAML allows no tab here."),
        (b"#\n# caf\xe9\n", "line 2: The file is not UTF-8."),
        ("version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n", "is a Git LFS pointer"),
        ("votes: 1".encode("utf-16"), "line 1: The file is not UTF-8."),
        ("votes: 1".encode("utf-16-le"), "line 1: Remove the control character U+0000"),
        ("specs:\n  - **/spec.md", "line 2: YAML reads a value that starts with * as an alias."),
        ("specs: [*.md]", "line 1: YAML reads a value that starts with * as an alias."),
        ("specs: *spec", "line 1: YAML reads a value that starts with * as an alias."),
        ("specs: a.md, b.md", "line 1: specs: Write several values in brackets: [a.md, b.md]."),
        ("specs: [a.md\nvotes: 1", "line 2: This is not valid YAML"),
        ("votes: 1\n  route: auto", "line 2: Check the indentation"),
        ("votes: 1\n---\nvotes: 2", "line 2: This is not valid YAML: but found another document"),
        ("- votes", "line 1: Expected keys with values"),
        ("budget: 5", 'line 1: budget: Expected keys with values, such as "run: …".'),
        ("votes: [1]", "line 1: votes: Expected a single value, not a list."),
        ("? [a]\n: b", "line 1: A key must be a plain name."),
        *(
            (f"budget: {{run: {n}}}", "is not a number")
            for n in (".nan", ".inf", "NaN", "inf", "1e999", "5 USD")
        ),
        ("budget:\n  run: 2,5", 'line 2: budget.run: "2,5" is not a number.'),
        ("budget: {run: 0}", "line 1: budget.run: Must be more than 0."),
        ("context:\n  budget: 60k", 'line 2: context.budget: "60k" is not a whole number.'),
        ("sign_off: maybe", "Write true or false."),
        ("share_with: acme", 'line 1: share_with: "acme" is not a repository.'),
        ("delegates: {a: {sources: x}}", "line 1: delegates: A deliberation needs 2 to 4 delegates, not 1."),
        (TWO + "    sources: x\n" + "".join(f"  {n}: {{sources: x}}\n" for n in "cde"), "delegates, not 5."),
        (TWO, "line 3: delegates.b.sources: This key is required."),
        (TWO + "    sources: []", "line 4: delegates.b.sources: Needs at least 1 entry."),
        (TWO + "    sources: {x: y}", "line 4: delegates.b.sources: Expected a single value"),
        (
            TWO + "    sources: x\n    owners: @acme/ops",
            'line 5: delegates.b.owners: "acme/ops" is not a GitHub',
        ),
        ("lenses: {custom: {../x: {persona: p}}}", '"../x" is not a valid name.'),
        (
            "lenses:\n  always:\n  - cto\n  - Secruity",
            'line 4: lenses.always: There is no lens "Secruity". Did',
        ),
        ("lenses:\n  always: cto\n  never: cto", 'line 3: lenses.never: "cto" is also in lenses.always'),
        ("lenses: {always: [cto, seo, data, artist, devops, product]}", "Has 6 entries; at most 5"),
        (
            "lenses: {never: [engineer, cto, security, devops, data, product, seo, economist, philosopher,"
            " mathematician, scientist, historian]}",
            "A panel needs 5 lenses, and this leaves 4.",
        ),
    ],
)
def test_a_mistake_is_named_once_with_its_place(text, message):
    said = refusal(text)
    assert said.startswith("c.yml, line ")
    assert message in said
    assert "\n" not in said


def test_every_mistake_is_listed_against_the_file_that_holds_it():
    assert refusal("route: centre\nbudget: {run: -1}", defaults="\nbudget: {tokens: 0}").splitlines() == [
        "The configuration has 3 mistakes:",
        '- c.yml, line 1: route: "centre" is not allowed. Did you mean "central"?',
        "- c.yml, line 2: budget.run: Must be more than 0.",
        "- the organisation's defaults, line 2: budget.tokens: Must be more than 0.",
    ]


def test_a_flood_of_mistakes_is_cut_short():
    lines = refusal("".join(f'"{n}\\n{"x" * 200}": 1\n' for n in range(100))).splitlines()
    assert (len(lines), lines[-1]) == (22, "- And 80 more.")
    assert "x" * 100 not in lines[1]


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("#" * 65_537, "the limit is 65,536"),
        ("specs: " + "[" * 30_000, "nested more than 20 levels"),
        (BOMB, "more than 10,000 values"),
        ("budget: &loop {<<: *loop}", "more than 10,000 values"),
        (
            "specs: [&a0 {}, " + "".join(f"&a{n + 1} {{<<: *a{n}}}, " for n in range(2000)) + "]",
            "more than 10,000 values",
        ),
    ],
    ids=["size", "nesting", "aliases", "loop", "chain"],
)
def test_input_past_a_limit_is_refused(text, message):
    assert message in refusal(text)


MARKS = [": ", ":\n", "\n", "  ", "- ", ", ", "&a ", "*a", "<<", "!!set ", "? ", *"[]{}@$5~x'"]
PIECES = [*Config.model_fields, "run", "custom", *MARKS]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_any_text_gives_a_config_or_a_placed_mistake(text):
    try:
        assert isinstance(load_config(text.encode(), "c.yml"), Config)
    except BadInput as error:
        assert "c.yml, line " in str(error)
