import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_published_table_is_what_the_recorded_replies_score():
    command = [sys.executable, "-m", "evals", "--out", "evals/recorded/held-out"]
    scored = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    page = (ROOT / "docs/evaluation.md").read_text()
    table = page.split("One call, all sources |\n")[1].split("\n\n")[0].split("\n")
    assert len(table) > 10
    assert [row for row in table if row not in scored.split("\n")] == []
