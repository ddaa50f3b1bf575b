"""Edits, their warrants, and the questions that a person must settle."""

from typing import Literal

from specpanel.frozen import Frozen
from specpanel.review.facts import Fact, verified
from specpanel.spec.splices import Span, Splice

KEEP = "keep"
OWN_WORDS = "own words"
ALREADY_SETTLED = "A person has already settled this."

Origin = Literal["delegates", "editor", "skeptics", "tail", "person"]


class Acceptance(Frozen):
    delegate: str
    round: int
    basis: str


class Warrant(Frozen):
    """Every ground that an edit has. One is enough."""

    facts: tuple[Fact, ...] = ()  # unverified ones are shown, and count for nothing
    acceptances: tuple[Acceptance, ...] = ()  # of a majority of the delegates
    lenses: dict[str, int] = {}  # noqa: RUF012  # the endorsers of a recommendation, if they are a quorum
    votes: int = 0  # of the skeptics, if they confirmed the finding
    person: str = ""  # who commanded it

    @property
    def holds(self) -> bool:
        return bool(verified(self.facts) or self.acceptances or self.lenses or self.votes or self.person)


class Edit(Frozen):
    id: str = ""  # E1, E2, …: given when the edit is first shown to a person
    origin: Origin
    section: str
    before: str  # empty for an insertion
    after: str
    reason: str
    warrant: Warrant
    state: Literal["applied", "offered", "reverted"]
    why_offered: str = ""
    reverted_by: str = ""
    answers: tuple[str, ...] = ()  # ids of the recommendations and findings that it deals with
    splice: Splice
    passage: tuple[Span, ...] = ()  # all of `before`; the splice holds only the words that differ

    @property
    def key(self) -> str:
        return self.splice.key

    def also_answering(self, answers: tuple[str, ...]) -> "Edit":
        return self.but(answers=tuple(dict.fromkeys(self.answers + answers)))


class Option(Frozen):
    name: str  # a letter, or a delegate's name
    label: str
    edits: tuple[Edit, ...] = ()


class Guard(Frozen):
    """A delegate's hard constraint. Only its owners may choose anything but `choice`."""

    delegate: str
    owners: tuple[str, ...]
    choice: str


class Decision(Frozen):
    choice: str  # an option's name, KEEP or OWN_WORDS
    by: str
    words: str = ""
    edits: tuple[str, ...] = ()  # keys


class Question(Frozen):
    id: str = ""  # Q1, Q2, …
    key: str
    kind: Literal["question", "dispute"] = "question"
    origin: Origin
    topic: str
    why: str = ""  # why no edit was made
    section: str = ""
    before: str = ""
    passage: tuple[Span, ...] = ()
    facts: tuple[Fact, ...] = ()
    options: tuple[Option, ...] = ()
    recommended: str = ""
    guards: tuple[Guard, ...] = ()
    answers: tuple[str, ...] = ()
    decision: Decision | None = None

    @property
    def option_edits(self) -> list[Edit]:
        return [edit for option in self.options for edit in option.edits]

    def option(self, name: str) -> Option | None:
        return next((option for option in self.options if option.name == name), None)


class Dropped(Frozen):
    """What a seat proposed and the rules turned away."""

    origin: Origin
    what: str
    why: str
    answers: tuple[str, ...] = ()

    @property
    def settled(self) -> bool:
        return self.why == ALREADY_SETTLED
