"""Prompts, from templates that define the macro `own`, and may define `system` and `shared`."""

import json
from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from specpanel.model.seat import Prompt
from specpanel.resources import PROMPTS
from specpanel.review.sources import Source
from specpanel.review.subject import Subject
from specpanel.spec.document import parse
from specpanel.spec.hunks import unified_diff


def prompt(template: str, **values: object) -> Prompt:
    module = _environment().get_template(f"{template}.j2").make_module(values)
    parts = {name: str(getattr(module, name, str)()).strip() for name in ("system", "shared", "own")}
    return Prompt(
        system=parts["system"], shared=(parts["shared"],) if parts["shared"] else (), own=parts["own"]
    )


def authors_diff(subject: Subject) -> str:
    if subject.previous is None:
        return ""
    before, after = (text.lstrip("\ufeff").replace("\r\n", "\n") for text in (subject.previous, subject.text))
    return unified_diff(subject.path, before, after)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(PROMPTS),
        undefined=StrictUndefined,
        trim_blocks=True,
        auto_reload=False,
        optimized=False,
    )
    environment.filters |= {
        "tagged": _tagged,
        "labelled": lambda text: parse(text).labelled(),
        "shown": _shown,
    }
    return environment


def _tagged(text: str, tag: str, **attributes: object) -> str:
    """Wrap material in a tag that it cannot close. The text stays as it is, so that it can be quoted."""
    while f"</{tag}" in text:
        tag += "_x"
    listed = "".join(
        f" {name}={json.dumps(value, ensure_ascii=False)}" for name, value in attributes.items() if value
    )
    return f"<{tag}{listed}>\n{text.rstrip()}\n</{tag}>"


def _shown(source: Source) -> str:
    return "\n[…]\n".join(excerpt.text.rstrip("\n") for excerpt in source.excerpts)
