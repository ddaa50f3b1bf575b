"""The queue of holds on a title."""

from datetime import timedelta

MAX_HOLDS = 15
SHELF_DAYS = 10


def place(db, reader, title, collect_at):
    if not reader.card_valid:
        raise ValueError("the card is not valid")
    if db.holds.count(reader=reader.id) >= MAX_HOLDS:
        raise ValueError(f"a reader can have {MAX_HOLDS} holds")
    return db.holds.add(reader=reader.id, title=title.id, collect_at=collect_at)


def next_hold(db, title):
    waiting = db.holds.where(title=title.id, state="waiting", paused=False)
    return min(waiting, key=lambda hold: hold.placed_at, default=None)


def arrive(db, hold, today, notices):
    db.holds.update(hold.id, state="ready", expires=today + timedelta(days=SHELF_DAYS))
    notices.send("hold_ready", hold.reader)


def expire(db, today):
    for hold in db.holds.where(state="ready"):
        if hold.expires < today and not hold.collect_at.is_van_stop:
            db.holds.update(hold.id, state="expired")
