"""A made-up case that the scripted panel can review. It is none of the real ones, and gives no key away."""

import pytest

from evals import case as cases
from tests.rig.panel import FILES, SPEC, SPEC_PATH

KEY = r"""
split: tuning
trait: for tests
spec: plans/upload/spec.md
defects:
  - id: size
    kind: contradicts-code
    at: [up to 50 MB]
    evidence: {src/gateway.py: MAX_BODY_MB = 20}
    about: ['50 ?MB|photo']
    fact: ['\b20\b']
    after: up to 20 MB
    remark: The gateway refuses a photo over 20 MB.
  - id: quick
    kind: untestable
    at: [should be quick]
    about: ['quick|FR-002']
    fixed: ['within|progress']
    after: show their progress
    remark: '"Quick" cannot be measured.'
  - id: retention
    kind: breaks-policy
    at: [kept forever]
    evidence: {docs/policy/retention.md: deleted 90 days after}
    about: ['photo|forever']
    fact: ['90 days']
    after: deleted 90 days after the claim closes
    remark: Photos must go after 90 days.
decoys:
  - id: video
    why: A stated non-goal.
    at: Video is out of scope.
    keeps: ['Video.*out of scope']
    damage: Video is supported.
derived: [19 MB]
"""


@pytest.fixture
def upload(tmp_path, monkeypatch):
    """The only case there is, while the test runs."""
    folder = tmp_path / "cases" / "upload"
    files = {f"repo/{path}": text for path, text in (FILES | {SPEC_PATH: SPEC}).items()}
    for path, text in (files | {"key.yml": KEY}).items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text)
    monkeypatch.setattr(cases, "CASES", folder.parent)
    return cases.Case(folder)
