"""The files that a spec links to or names."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Collection
from unicodedata import normalize
from urllib.parse import unquote

from specpanel.context.paths import as_stored
from specpanel.spec.document import parse
from specpanel.spec.markup import find_markup

_PATH = r"[\w.@/\\\[\]-]+"
_QUOTED = re.compile(r"`([^`\n]+)`")


def links(spec_path: str, text: str, files: Collection[str]) -> list[str]:
    """Where the spec's relative links lead, whether or not something is there."""
    if "](" not in text and "]:" not in text:  # spares the parser's import
        return []
    found = []
    spec = parse(text)
    for kind, url, block in find_markup(spec.text, spec.blocks):
        target = unquote(re.split(r"[#?]", url)[0]).replace("\\", "/")
        is_footnote = block.kind == "definition" and spec.source(block).lstrip().startswith("[^")
        if kind == "link" and target and not is_footnote and not re.match(r"[A-Za-z][\w+.-]*:|//", target):
            beside, from_root = _readings(spec_path, target, files)
            found.append(from_root if beside not in files and from_root in files else beside)
    return list(dict.fromkeys(found))


def named_paths(spec_path: str, text: str, files: Collection[str]) -> dict[str, list[str]]:
    """Each path, or end of a path, in the spec's text, with the files that it could mean."""
    by_name = defaultdict(list)
    for path in files:
        by_name[normalize("NFC", path.rpartition("/")[2])].append(path)
    text, found = normalize("NFC", text), {}
    # In Chinese no space parts a path from the prose around it, so ASCII is also looked for alone.
    words = re.findall(_PATH, text, re.ASCII) + re.findall(_PATH, text)
    for word in dict.fromkeys(words + _QUOTED.findall(text)):
        word = word.replace("\\", "/").strip("[]@").rstrip(".")
        if ("." in word or "/" in word) and (namesakes := by_name.get(word.rpartition("/")[2])):
            exact = [path for path in _readings(spec_path, word, files) if path in files]
            ending = "/" + word.lstrip("./")
            found[word] = exact[:1] or [path for path in namesakes if normalize("NFC", path).endswith(ending)]
    return {word: paths for word, paths in found.items() if paths}


def _readings(spec_path: str, target: str, files: Collection[str]) -> list[str]:
    """From the spec's folder, as Markdown has it, and from the root, as people often mean it."""
    beside = posixpath.join(posixpath.dirname(spec_path), target)
    return [as_stored(posixpath.normpath(path).lstrip("/"), files) for path in (beside, target)]
