"""Finding the right files, and the right lines, when not everything fits."""

import os
import subprocess
import sys

import pytest

from specpanel.context import sieve
from specpanel.context.load import load
from tests.context.repos import SPEC, crowd, filler, folder, paths, plan_for

TIGHT = {"context": {"budget": 5000}}


@pytest.fixture(params=["in full", "sieved"])
def either_size(request, monkeypatch):
    if request.param == "sieved":
        monkeypatch.setattr(sieve, "RANKED_BYTES", 0)


@pytest.mark.parametrize(
    ("spec", "wanted", "other"),
    [
        ("# 发票导出\n用户可以导出全部发票。", "每次导出发票都要记录。", "今天的天气很好。"),
        (
            "# 請求書\nユーザーは請求書をエクスポートできる。",
            "請求書のエクスポートは監査する。",
            "天気が良い。",
        ),
        (
            "# Löschung\nDie Löschfrist für Rechnungen.",
            "Rechnungen: LÖSCHFRIST zehn Jahre.",
            "Die Sonne für uns.",
        ),
        ("# Limits\nRaise `maxUploadSize`.", "MAX_UPLOAD_SIZE = 5", "Sunny days."),
    ],
)
def test_a_spec_finds_its_document_in_any_language(tmp_path, either_size, spec, wanted, other):
    files = {f"docs/{number}.md": f"{other}\n" * 200 for number in range(80)}
    found = plan_for(folder(tmp_path, {**files, "docs/z.md": wanted}), spec, config=TIGHT)
    assert found.sources[0].path == "docs/z.md"


def test_other_specs_do_not_crowd_out_code_or_policy(tmp_path, either_size):
    files = {f"plans/old{number}/spec.md": SPEC * 40 for number in range(60)}
    wanted = {"src/billing.py": "def exportInvoices(): ...", "policy/audit.md": "Log each invoice export."}
    assert paths(plan_for(folder(tmp_path, {**files, **wanted}), config=TIGHT).sources) >= set(wanted)


def test_a_file_that_the_spec_names_comes_first(tmp_path, either_size):
    tree = folder(tmp_path, {**crowd(80, "py"), "src/deep/zed.py": filler(100)})
    first = plan_for(tree, "Change deep/zed.py, for the weather.", config=TIGHT).sources[0]
    assert (first.path, first.why, first.ranges) == ("src/deep/zed.py", "named in the spec", ((1, 100),))


def test_what_the_best_file_uses_outranks_a_stranger(tmp_path):
    files = {
        "src/invoice_export.py": SPEC + "retry_gateway()",
        "src/a.py": "paint_gateway()",
        "src/b.py": "retry_gateway()",
    }
    ranked = [ref.path for ref in plan_for(folder(tmp_path, files)).sources]
    assert ranked == ["src/invoice_export.py", "src/b.py", "src/a.py"]


def test_a_large_file_is_cut_to_the_lines_that_matter(tmp_path):
    fact = "The gateway timeout for an export is 30 s.\n"
    tree = folder(tmp_path, {"docs/limits.md": filler(5000) + fact + filler(5000)})
    (source,) = load(plan_for(tree, config=TIGHT).sources, lambda _: tree)
    excerpt = next(excerpt for excerpt in source.excerpts if fact in excerpt.text)
    assert excerpt.first_line + excerpt.text.splitlines(keepends=True).index(fact) == 5001
    assert 15_000 < source.ref.size == sum(len(excerpt.text) for excerpt in source.excerpts) <= 20_000


def test_the_readme_and_manifest_are_shown_though_they_share_no_word(tmp_path):
    tree = folder(tmp_path, {**crowd(), "README.md": "A shop.", "go.mod": "module shop"})
    assert paths(plan_for(tree, config=TIGHT).sources) == {"README.md", "go.mod"}


def test_no_found_file_is_a_sliver(tmp_path):
    found = plan_for(folder(tmp_path, crowd(40, "py", 300)), "The weather.", config=TIGHT)
    assert len(found.sources) > 3 and min(ref.size for ref in found.sources) >= 2000


def test_a_small_bundle_survives_beside_a_vast_one(tmp_path, either_size):
    delegates = {"all": {"sources": ["**"]}, "few": {"sources": ["misc/few/*"]}}
    tree = folder(tmp_path, {**crowd(100), "misc/few/a.md": "Nothing in common."})
    found = plan_for(tree, "The weather.", config={**TIGHT, "delegates": delegates})
    assert paths(found.bundles[1].sources) == {"misc/few/a.md"}
    assert len(found.bundles[0].sources) + len(found.bundles[0].left_out) == 101


def test_windows_twins_give_the_same_excerpts(tmp_path, either_size):
    files = {f"docs/{n}.md": "Invoice\n" + filler(100 * n) + SPEC * n + filler(200) for n in range(12)}

    def shown(change):
        tree = folder(tmp_path, {path: change(text) for path, text in files.items()})
        sources = load(plan_for(tree, change(SPEC), config=TIGHT).sources, lambda _: tree)
        return [(source.ref.model_dump(exclude={"blob"}), source.excerpts) for source in sources]

    assert shown(lambda text: "\ufeff" + text.rstrip().replace("\n", "\r\n")) == shown(str) != []
    assert shown(lambda text: text.replace("\n", "\r")) == shown(str)


@pytest.mark.parametrize(("clean", "saved"), [("\n", "\r"), (" ", "\xa0"), ("é", "e\u0301")])
def test_a_spec_as_other_programs_save_it_gives_the_same_plan(tmp_path, clean, saved):
    spec = "# Résumé upload\n\nThe limit is max_body in the gateway. A retry keeps the résumé.\n"
    files = {"a.md": "retry gateway keeps\n", "b.md": "résumé upload\n", "c.py": "max_body = limit\n"}
    tree = folder(tmp_path, files)

    assert plan_for(tree, spec.replace(clean, saved)) == plan_for(tree, spec)


def test_the_plan_is_the_same_in_every_process(tmp_path):
    tree = folder(
        tmp_path, {**crowd(30, "py"), **{f"src/{n}.py": f"export_{c}x()" for n, c in enumerate("abab")}}
    )
    script = (
        "from pathlib import Path; from tests.context.repos import *;"
        f"print(plan_for(DiskTree(Path({str(tree.root)!r})), SPEC + filler(2), config={TIGHT}))"
    )
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", script],
            env={**os.environ, "PYTHONHASHSEED": seed, "PYTHONPATH": os.pathsep.join(sys.path)},
        )
        for seed in "12"
    )
    assert first == second and b"src/0.py" in first
