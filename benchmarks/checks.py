"""Print what the instant checks find in a folder of Markdown, for a reader to judge, and count it by rule.

Usage: python benchmarks/checks.py FOLDER [GLOB]

Links to other files are followed only if FOLDER is the root of a git checkout.
"""

import sys
import time
from collections import Counter
from pathlib import Path

from specpanel.errors import BadInput
from specpanel.spec.checks import check
from specpanel.spec.document import decode
from specpanel.spec.lines import split_lines


def main(root: Path, pattern: str = "*.md") -> None:
    is_checkout = (root / ".git").exists()

    def read(path: str) -> bytes | None:
        return (root / path).read_bytes() if (root / path).is_file() else None

    counts: Counter[str] = Counter()
    files, started = sorted(root.glob(pattern)), time.process_time()
    for file in files:
        path = file.relative_to(root).as_posix()
        try:
            text = decode(file.read_bytes(), path)
        except BadInput as error:
            print(error)
            continue
        lines = split_lines(text)
        for problem in check(text, path, read, lambda other: not is_checkout or (root / other).exists()):
            counts[problem.rule] += 1
            print(
                f"{problem.rule}\t{path}:{problem.line}\t{problem.message}\t{lines[problem.line - 1].strip()}"
            )
    print(f"{len(files)} files, {time.process_time() - started:.1f} s of CPU: {dict(counts.most_common())}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
