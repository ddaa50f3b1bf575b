"""The lenses that may sit: the built-in ones and the team's own."""

from specpanel.config.lenses import built_in_lenses
from specpanel.config.settings import Lenses
from specpanel.review.panel import Lens


def catalogue(team: Lenses) -> dict[str, Lens]:
    custom = {
        name: Lens(kind=lens.kind, focus=lens.persona.split(". ")[0].rstrip(". \n"), persona=lens.persona)
        for name, lens in team.custom.items()
    }
    return {name: Lens(**lens) for name, lens in built_in_lenses().items()} | custom
