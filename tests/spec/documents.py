"""Generated specs, in the shapes in which people really save them."""

import itertools
import random
import textwrap

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

quick = settings(
    derandomize=True, database=None, deadline=None, max_examples=50, suppress_health_check=list(HealthCheck)
)

randoms = st.integers(0, 2**32).map(random.Random)

WORDS = ["export", "the", "records", "must", "café", "user’s", "within", "30", "audit", "every", "log"]
HEADINGS = ["# Export", "## 🚀 Goals", "### Notes", "### Notes", "Limits\n------", "Scope\n====="]
FIXED = [
    "```sh\n# not a heading\n\nrun\n```",
    "~~~\n- not an item\n~~~",
    "<!--\n# hidden\n\ntext\n-->",
    "***",
]


@st.composite
def documents(draw):
    rng = draw(randoms)
    serial = itertools.count()

    def sentence(length=6):
        return f"Rule{next(serial)} {' '.join(rng.choices(WORDS, k=length))}."

    def wrapped(first, rest):
        return textwrap.fill(sentence(30), 60, initial_indent=first, subsequent_indent=rest)

    shapes = [
        lambda: rng.choice(HEADINGS),
        lambda: rng.choice(FIXED),
        lambda: f"{sentence()} {sentence()}",
        lambda: wrapped("", ""),
        lambda: wrapped("> ", "> "),
        lambda: f"第{next(serial)}条，系统必须导出记录。\n每次导出都要审计。",
        lambda: f"{sentence()}\n\n- {sentence()}\n  - {sentence()}\n{wrapped('- ', '  ')}",
        lambda: f"{sentence()}\n\n1. {sentence()}\n\n2. {sentence()}",
        lambda: f"| Name | Rule |\n|---|---|\n| a | {sentence()} |\n| b | {sentence()} |",
    ]
    text = "\n\n".join(rng.choice(shapes)() for _ in range(draw(st.integers(2, 10))))
    text = (
        draw(st.sampled_from(["", "---\ntitle: Export\n---\n\n"])) + text + draw(st.sampled_from(["\n", ""]))
    )
    ends = draw(st.sampled_from([["\n"], ["\r\n"], ["\n", "\r\n"]]))
    return draw(st.sampled_from(["", "\ufeff"])) + "".join(rng.choice(ends) if c == "\n" else c for c in text)
