"""The lenses that may sit: the built-in ones and the team's own."""

import yaml

from specpanel.config.settings import Lenses
from specpanel.resources import PROMPTS
from specpanel.review.panel import Lens


def catalogue(team: Lenses) -> dict[str, Lens]:
    built_in = yaml.load((PROMPTS / "lenses.yml").read_bytes(), yaml.CSafeLoader)
    custom = {
        name: Lens(kind=lens.kind, focus=lens.persona.split(". ")[0].rstrip(". \n"), persona=lens.persona)
        for name, lens in team.custom.items()
    }
    return {name: Lens(**lens) for name, lens in built_in.items()} | custom
