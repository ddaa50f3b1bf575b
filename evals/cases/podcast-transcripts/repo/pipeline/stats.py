"""Counting downloads the way that the industry's guidelines do."""

from datetime import date
from hashlib import sha256

from pipeline import store

BOTS = ("bot", "crawler", "spider", "preview")
APPS = {"AppleCoreMedia": "Apple", "Spotify": "Spotify", "Overcast": "Overcast", "Mozilla": "Browser"}


def app_of(user_agent):
    return next((name for mark, name in APPS.items() if mark in user_agent), "Other")


def count_download(episode, user_agent):
    if any(mark in user_agent.lower() for mark in BOTS):
        return
    day = date.today().isoformat()
    listener = sha256(f"{day}:{user_agent}".encode()).hexdigest()
    store.add_once("downloads", (episode.id, day, listener), app=app_of(user_agent))


def weekly_report(programme, monday):
    rows = store.week("downloads", monday, episodes=[episode.id for episode in programme.episodes])
    by_app = {}
    for row in rows:
        by_app[row.app] = by_app.get(row.app, 0) + 1
    return {"total": len(rows), "by_app": by_app}
