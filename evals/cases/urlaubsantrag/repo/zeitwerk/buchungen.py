"""Kommen und Gehen."""

from dataclasses import dataclass
from datetime import datetime, timedelta

PAUSEN = [(timedelta(hours=9), timedelta(minutes=45)), (timedelta(hours=6), timedelta(minutes=30))]


@dataclass(frozen=True)
class Buchung:
    personalnummer: str
    kommen: datetime
    gehen: datetime


def pause(anwesend: timedelta) -> timedelta:
    return next((dauer for ab, dauer in PAUSEN if anwesend > ab), timedelta())


def arbeitszeit(buchung: Buchung) -> timedelta:
    if buchung.gehen <= buchung.kommen:
        raise ValueError("Gehen liegt vor Kommen")
    anwesend = buchung.gehen - buchung.kommen
    return anwesend - pause(anwesend)


def saldo(buchungen, soll: timedelta) -> timedelta:
    return sum((arbeitszeit(buchung) for buchung in buchungen), timedelta()) - soll
