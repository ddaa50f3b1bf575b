"""Arbeitstage und Feiertage."""

from datetime import date, timedelta

from dateutil.easter import easter


def feiertage(jahr):
    ostern = easter(jahr)
    fest = [(1, 1), (5, 1), (10, 3), (12, 25), (12, 26)]
    beweglich = [-2, 1, 39, 50]
    return {date(jahr, m, t) for m, t in fest} | {ostern + timedelta(days=n) for n in beweglich}


def ist_arbeitstag(tag):
    return tag.weekday() < 5 and tag not in feiertage(tag.year)


def urlaubstage(von, bis) -> int:
    tage = (von + timedelta(days=n) for n in range((bis - von).days + 1))
    return sum(ist_arbeitstag(tag) for tag in tage)
