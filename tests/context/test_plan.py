"""Routes, bundles and budgets."""

import pytest

from tests.context.repos import SPEC, crowd, filler, folder, paths, plan_for

SILOED = {
    "docs/research/survey.md": "Users export invoices at tax time.",
    "src/gateway.py": "TIMEOUT = 30",
    "docs/policy/access.md": "Every export is audited.",
}
DECLARED = {
    "builders": {"sources": ["src"]},
    "legal": {"sources": ["docs/policy/**"], "concerns": "the law", "owners": ["a-login"]},
}


def bundled(found):
    return {bundle.name: paths(bundle.sources) for bundle in found.bundles}


def size(refs):
    return sum(ref.size for ref in refs)


def test_a_small_repository_is_shown_whole_on_the_central_route(make_tree):
    found = plan_for(make_tree({**SILOED, "lunch.md": "Soup."}))
    assert (found.route, found.bundles, found.notes) == ("central", (), ())
    assert {ref.path: (ref.bundle, ref.ranges, ref.why) for ref in found.sources} == {
        "docs/research/survey.md": ("product", ((1, 1),), "shares Invoice, export, Users with the spec"),
        "src/gateway.py": ("engineering", ((1, 1),), "shares timeout, gateway with the spec"),
        "docs/policy/access.md": ("ops", ((1, 1),), "shares export with the spec"),
        "lunch.md": ("engineering", ((1, 1),), "there is room for it"),
    }


def test_a_person_asks_for_delegates(tmp_path):
    found = plan_for(folder(tmp_path, SILOED), route="delegates", route_asked=True)
    assert (found.route, found.reason) == ("delegates", "A person asked for the delegates route.")
    assert bundled(found) == dict(
        zip(["product", "engineering", "ops"], ({path} for path in SILOED), strict=True)
    )
    assert paths(found.sources) == set(SILOED)


def test_declared_delegates_sit_and_read_only_their_own(tmp_path):
    found = plan_for(folder(tmp_path, SILOED), config={"delegates": DECLARED})
    assert found.reason == "The config declares delegates, though their bundles would fit one prompt."
    assert bundled(found) == {"builders": {"src/gateway.py"}, "legal": {"docs/policy/access.md"}}
    assert (found.bundles[1].concerns, found.bundles[1].owners) == ("the law", ("a-login",))


def test_the_central_route_overrides_declared_delegates(tmp_path):
    found = plan_for(folder(tmp_path, SILOED), config={"delegates": DECLARED}, route="central")
    assert (found.route, found.reason) == ("central", "The config sets the central route.")
    assert {ref.bundle for ref in found.sources} == {"builders", "legal", "product"}


def test_a_linked_file_that_no_bundle_covers_reaches_one_delegate(tmp_path):
    spec = SPEC + "[survey](/docs/research/survey.md)"
    found = plan_for(folder(tmp_path, SILOED), spec, config={"delegates": DECLARED})
    assert bundled(found)["legal"] == {"docs/policy/access.md", "docs/research/survey.md"}
    assert bundled(found)["builders"] == {"src/gateway.py"}


@pytest.mark.parametrize(
    ("sources", "note"),
    [
        ("src/*.py", "`legal` has the same sources as `builders`"),
        ("nothing/**", "`legal` has no sources"),
        ("acme/law:**", "`acme/law` was not read: it does not list this repository under `share_with`."),
    ],
)
def test_with_one_bundle_left_the_route_is_central(tmp_path, sources, note):
    found = plan_for(
        folder(tmp_path, SILOED), config={"delegates": {**DECLARED, "legal": {"sources": [sources]}}}
    )
    assert (found.route, found.bundles, paths(found.sources)) == ("central", (), set(SILOED))
    assert "only `builders` has sources of its own" in found.reason
    assert any(note in each for each in found.notes)


def test_only_what_must_be_read_calls_for_delegates(tmp_path):
    files = {path: text + "\n" + filler(300) for path, text in SILOED.items()}
    tree, config = folder(tmp_path, files), {"context": {"budget": 3000}}
    assert plan_for(tree, config=config).route == "central"
    found = plan_for(tree, SPEC + "".join(f"[it](/{path})" for path in files), config=config)
    assert found.reason == "The sources that must be read (29 KB) exceed one prompt's budget (12 KB)."
    assert [size(bundle.sources) for bundle in found.bundles] == [len(text) for text in files.values()]


@pytest.mark.parametrize("tokens", [150, 1000, 5000, 20_000])
def test_a_declared_bundle_is_ranked_and_cut_and_the_scout_sees_each_fairly(tmp_path, tokens):
    policies = {f"docs/policy/{name}": text for name, text in crowd().items()}
    tree = folder(tmp_path, {**SILOED, **policies, "src/big.py": filler(4000)})
    found = plan_for(tree, config={"delegates": DECLARED, "context": {"budget": tokens}})
    legal = found.bundles[1]
    assert legal.sources[0].path == "docs/policy/access.md"
    assert legal.left_out and set(legal.left_out) == set(policies) - paths(legal.sources)
    assert any(f"`legal` does not see `{legal.left_out[0]}`" in note for note in found.notes)
    assert size(found.sources) <= tokens * 4
    for bundle in found.bundles:
        sampled = [ref for ref in found.sources if ref.bundle == bundle.name]
        assert tokens / 2 < size(sampled) and size(bundle.sources) <= tokens * 4
        assert lines(sampled) <= lines(bundle.sources)


def lines(refs):
    return {(ref.path, line) for ref in refs for first, last in ref.ranges for line in range(first, last + 1)}


def test_a_file_in_two_bundles_is_sampled_once(tmp_path):
    delegates = {name: {"sources": [*spec["sources"], "docs/research"]} for name, spec in DECLARED.items()}
    found = plan_for(folder(tmp_path, SILOED), config={"delegates": delegates})
    assert [len(bundle.sources) for bundle in found.bundles] == [2, 2]
    assert sorted(ref.path for ref in found.sources) == sorted(SILOED)
