"""The lenses that ship with specpanel, which the settings may name."""

from typing import Any

from specpanel.resources import PROMPTS


def built_in_lenses() -> dict[str, Any]:
    import yaml  # here, because most events and commands name no lens

    return dict(yaml.load((PROMPTS / "lenses.yml").read_bytes(), yaml.CSafeLoader))
