"""Das Urlaubskonto einer Person."""

from dataclasses import dataclass


@dataclass
class Urlaubskonto:
    personalnummer: str
    anspruch: int
    uebertrag: int = 0
    genommen: int = 0

    @property
    def rest(self) -> int:
        return self.anspruch + self.uebertrag - self.genommen

    def buchen(self, tage: int):
        if tage > self.rest:
            raise ValueError("Resturlaub reicht nicht aus")
        self.genommen += tage
