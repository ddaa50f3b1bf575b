"""What GitHub's "Commit suggestions" button does."""

import difflib
import io

from markdown_it import MarkdownIt


def text_of(comment):
    fences = [token for token in MarkdownIt().parse(comment.body) if token.type == "fence"]
    return next((fence.content for fence in fences if fence.info.strip() == "suggestion"), None)


def apply(pull, batch):
    """The files after `batch`. Raises ValueError where the button would be disabled."""
    if not batch:
        raise ValueError("there is no suggestion to accept")
    paths = {comment.path for comment in batch}
    return {path: _apply_to(pull, path, [c for c in batch if c.path == path]) for path in paths}


def _apply_to(pull, path, batch):
    lines = _lines(pull.read(path))
    placed = [(*_place(pull, comment, lines), text_of(comment)) for comment in batch]
    untouched = len(lines)
    for start, stop, text in sorted(placed, reverse=True):
        if stop > untouched:
            raise ValueError(f"two suggestions in one batch share a line of {path}")
        ending = b"\r\n" if lines[start].endswith(b"\r\n") else b"\n"
        new = text.encode().replace(b"\n", ending)
        lines[start:stop] = [new if lines[stop - 1].endswith(b"\n") else new.removesuffix(ending)]
        untouched = start
    return b"".join(lines)


def _place(pull, comment, lines):
    """Where the commented lines are now."""
    if comment.side != "RIGHT":
        raise ValueError("a suggestion cannot be applied to deleted lines")
    start, stop = (comment.start_line or comment.line) - 1, comment.line
    then = _lines(pull.repo.read(comment.commit_id, comment.path))
    if then == lines:
        return start, stop
    for old, new, size in difflib.SequenceMatcher(None, then, lines, autojunk=False).get_matching_blocks():
        if old <= start and stop <= old + size:
            return start + new - old, stop + new - old
    raise ValueError(f"the suggestion on line {comment.line} of {comment.path} is outdated")


def _lines(data):
    return io.BytesIO(data).readlines()
