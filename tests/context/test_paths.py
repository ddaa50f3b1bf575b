import pytest

from specpanel.config.settings import Config
from specpanel.context.paths import is_record, is_spec, matches
from specpanel.errors import BadInput


@pytest.mark.parametrize(
    "glob",
    ["docs/**", "**/*.md", "docs", "docs/", "./docs", "/docs/**", "docs\\.ops\\*.md", "docs/*/{a,b}.md", "."],
)
def test_a_glob_as_people_type_it(glob):
    assert matches("docs/.ops/a.md", [glob])


@pytest.mark.parametrize(
    "globs", [[], [""], ["doc"], ["*.md"], ["docs/*"], ["!src"], ["!./docs/.ops", "docs"]]
)
def test_globs_that_do_not_match(globs):
    assert not matches("docs/.ops/a.md", globs)


def test_brackets_are_a_class_or_part_of_a_name():
    assert matches("app/[id]/page.tsx", ["app/[id]/*"]) and matches("v2/a.md", ["v[0-9]/*"])


def test_exploding_braces_are_refused():
    with pytest.raises(BadInput, match="too many"):
        matches("a", ["{a,b}" * 30])


@pytest.mark.parametrize(
    "path",
    [
        "plans/a/deliberations/spec-deliberation.md",
        "deliberations/0042-cache-deliberation-tail-r12.md",
        "plans/a/adversarial-reviews/spec-validation-r2.md",
        "sub/.specpanel/run/spec.md",
    ],
)
def test_a_record_is_never_a_spec(path):
    assert is_record(path) and not is_spec(path, Config(specs=("**/*.md",)))


def test_specs():
    assert is_spec("plans/spec.md", Config()) and is_spec("plans/deliberations/spec.md", Config())
    assert not is_spec("plans/a/plan.md", Config()) and not is_spec("plans/a/spec.md\n", Config())
