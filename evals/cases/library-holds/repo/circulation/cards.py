"""Readers' cards."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal

STOP_ABOVE = Decimal("15.00")
VALID_YEARS = 3


@dataclass
class Reader:
    id: int
    card_number: str
    expires: date
    owes: Decimal = Decimal(0)
    reported_lost: bool = False

    @property
    def card_valid(self):
        return not self.reported_lost and self.owes <= STOP_ABOVE and date.today() <= self.expires


def renew_card(db, reader, today):
    db.readers.update(reader.id, expires=date(today.year + VALID_YEARS, today.month, 1))


def replace_card(db, reader, card_number):
    if db.readers.where(card_number=card_number):
        raise ValueError("that card belongs to another reader")
    db.readers.update(reader.id, card_number=card_number, reported_lost=False)
