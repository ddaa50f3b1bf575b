"""The table of cache entries."""

import sqlite3
import time

MIGRATIONS = [
    "CREATE TABLE entries (key TEXT PRIMARY KEY, size INTEGER NOT NULL)",
    "ALTER TABLE entries ADD COLUMN created REAL NOT NULL DEFAULT 0",
]


def open_index(path):
    db = sqlite3.connect(path, timeout=60)
    with db:
        db.execute("BEGIN IMMEDIATE")
        version = db.execute("PRAGMA user_version").fetchone()[0]
        for number, statement in enumerate(MIGRATIONS[version:], version + 1):
            db.execute(statement)
            db.execute(f"PRAGMA user_version = {number}")
    return db


def add(db, key, size):
    with db:
        db.execute("REPLACE INTO entries (key, size, created) VALUES (?, ?, ?)", (key, size, time.time()))


def has(db, key):
    return db.execute("SELECT 1 FROM entries WHERE key = ?", (key,)).fetchone() is not None


def total_size(db):
    return db.execute("SELECT COALESCE(SUM(size), 0) FROM entries").fetchone()[0]
