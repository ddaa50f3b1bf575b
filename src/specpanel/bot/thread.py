"""A pull request's conversation. Our comments only show state: editing or deleting one changes nothing."""

import hashlib
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from specpanel.bot.api import Api
from specpanel.bot.records import Note, PullRequest

ONE_PAGE = 100
_MARKER = re.compile(r"<!-- specpanel:(?P<key>[\w.-]+) (?P<version>[\w.-]*) (?P<seal>\w+) -->\r?\n")


@dataclass(frozen=True)
class Wanted:
    key: str
    render: Callable[[], str]
    # Stands for all that the text is made from. A comment with none is posted once and then left alone.
    version: str = ""
    only_if_there: bool = False


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]


def version_of(note: Note) -> str:
    marker = _MARKER.match(note.body)
    return marker["version"] if marker else ""


class Thread:
    def __init__(self, api: Api, pull: PullRequest, receipts: Mapping[str, int], since: float = 0) -> None:
        self._api, self._number = api, pull.number
        self._whole = pull.comments <= ONE_PAGE or not since
        self.notes = {note.id: note for note in api.notes(pull.number, 0 if self._whole else since)}
        self.ours = dict(receipts)
        self.replaced: set[int] = set()  # comments that no longer stand for their key
        self._twins: set[int] = set()
        for note in sorted(self.notes.values(), key=lambda note: note.id):
            # Anyone can paste a marker, so it counts only at the very start of a comment of our own.
            if (marker := _MARKER.match(note.body)) and note.id not in self.ours.values():
                self._adopt(marker["key"], note)

    def find(self, key: str) -> Note | None:
        note_id = self.ours.get(key, 0)
        unlisted = note_id and note_id not in self.notes and not self._whole
        if unlisted and (note := self._api.note(self._number, note_id)):
            self.notes[note_id] = note
        return self.notes.get(note_id)

    def show(self, wanted: Wanted) -> bool:
        """Whether anything had to be written."""
        if not wanted.version and wanted.key in self.ours:
            return False
        note = self.find(wanted.key)
        if (note and _is_intact(note, wanted)) or (not note and wanted.only_if_there):
            return False
        text = self._api.clean(wanted.render()).strip()
        body = f"<!-- specpanel:{wanted.key} {wanted.version} {digest(text)} -->\n{text}"
        note = (note and self._api.edit(self._number, note.id, body)) or self._api.post(self._number, body)
        self.notes[note.id], self.ours[wanted.key] = note, note.id
        return True

    def remove(self, key: str) -> None:
        if note := self.find(key):
            self._api.delete(self._number, note.id)
            del self.notes[note.id]

    def remove_twins(self) -> None:
        """Jobs that post the same comment at once all keep the first, whichever has the receipt."""
        while self._twins:
            self._api.delete(self._number, self._twins.pop())

    def _adopt(self, key: str, note: Note) -> None:
        if not self._api.account.wrote(note.author):
            return
        other = self.find(key)
        if other:
            self._twins.add(max(other.id, note.id))
        if not other or note.id < other.id:
            self.replaced.add(self.ours.get(key, 0))
            self.ours[key] = note.id


def _is_intact(note: Note, wanted: Wanted) -> bool:
    marker = _MARKER.match(note.body)
    return bool(
        marker and marker.group("version", "seal") == (wanted.version, digest(note.body[marker.end() :]))
    )
