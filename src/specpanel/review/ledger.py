"""The ledger of edits and questions. The revised spec is the base with the applied edits folded in."""

from collections.abc import Callable, Collection, Iterable, Sequence

from specpanel.errors import BadInput
from specpanel.frozen import Frozen
from specpanel.review.edits import KEEP, Decision, Dropped, Edit, Question
from specpanel.spec.splices import Splice, conflict, fold, present


class Settled(Frozen):
    """Something that a person decided or reverted, which later runs leave alone."""

    topic: str
    outcome: str
    stands: tuple[str, ...] = ()  # passages that the person chose to have in the spec
    declined: tuple[str, ...] = ()  # wordings that the person turned down


class Ledger(Frozen):
    base: str
    edits: tuple[Edit, ...] = ()
    questions: tuple[Question, ...] = ()
    dropped: tuple[Dropped, ...] = ()
    keys_issued: int = 0

    @property
    def applied(self) -> list[Edit]:
        return [edit for edit in self.edits if edit.state == "applied"]

    @property
    def applied_keys(self) -> set[str]:
        return {edit.key for edit in self.applied}

    @property
    def offered(self) -> list[Edit]:
        return [edit for edit in self.edits if edit.state == "offered"]

    @property
    def open_questions(self) -> list[Question]:
        return [question for question in self.questions if not question.decision]

    @property
    def open_disputes(self) -> list[Question]:
        return [question for question in self.open_questions if question.kind == "dispute"]

    @property
    def awaiting_decision(self) -> list[Edit]:
        return [edit for question in self.open_questions for edit in question.option_edits]

    @property
    def splices(self) -> tuple[Splice, ...]:
        return tuple(edit.splice for edit in self.applied)

    @property
    def text(self) -> str:
        return fold(self.base, self.splices)

    def text_with(self, keys: Collection[str]) -> str:
        return fold(self.base, [edit.splice for edit in self.edits if edit.key in keys])

    def edits_in(self, text: str) -> frozenset[str] | None:
        """The keys of our edits that `text` holds, or None if it also differs from the base in other ways."""
        return present(self.base, [edit.splice for edit in self.edits], text)

    def edit(self, edit_id: str) -> Edit | None:
        return next((edit for edit in self.edits if edit.id == edit_id), None)

    def question(self, question_id: str) -> Question | None:
        return next((question for question in self.questions if question.id == question_id), None)

    def foundations(self, keys: Iterable[str]) -> set[str]:
        """These edits and all that they build on."""
        needed = set(keys)
        for edit in reversed(self.edits):
            if edit.key in needed:
                needed.update(edit.splice.builds_on)
        return needed

    def dependants(self, keys: Iterable[str]) -> set[str]:
        """These edits and all that build on them."""
        found = set(keys)
        for edit in self.edits:
            if found.intersection(edit.splice.builds_on):
                found.add(edit.key)
        return found

    def with_edits(self, *changed: Edit) -> "Ledger":
        """Each takes the place of the edit with its key."""
        by_key = {edit.key: edit for edit in changed}
        return self.but(edits=tuple(by_key.get(edit.key, edit) for edit in self.edits))

    def with_dropped(self, *dropped: Dropped) -> "Ledger":
        return self.but(dropped=self.dropped + dropped)

    def apply(self, keys: Collection[str], by: str) -> "Ledger":
        """Raises BadInput if one needs an edit that is not applied, or clashes with one that is."""
        ledger = self
        for edit in self.edits:
            if edit.key in keys and edit.state != "applied":
                ledger._require_room_for(edit)
                warrant = edit.warrant.but(person=by)
                ledger = ledger.with_edits(edit.but(state="applied", warrant=warrant, reverted_by=""))
        return ledger

    def revert(self, keys: Iterable[str], by: str) -> "Ledger":
        return self._take_back(keys, state="reverted", reverted_by=by)

    def overtake(self, keys: Collection[str]) -> "Ledger":
        """These could not be delivered, so they are no longer applied."""
        why = "The author has since changed this text."
        applied = [edit.key for edit in self.applied if edit.key in keys]
        return self._take_back(applied, state="offered", why_offered=why)

    def decide(self, question: Question, decision: Decision, edits: Sequence[Edit] = ()) -> "Ledger":
        """Settle a question with these edits, taking back those of an earlier decision."""
        keys = tuple(edit.key for edit in edits)
        earlier = set(question.decision.edits) - set(keys) if question.decision else set()
        ledger = self.revert(earlier, decision.by)
        known = {edit.key for edit in ledger.edits}
        ledger = ledger.but(edits=ledger.edits + tuple(edit for edit in edits if edit.key not in known))
        decided = question.but(decision=decision.but(edits=keys))
        questions = tuple(decided if other.key == question.key else other for other in ledger.questions)
        return ledger.apply(keys, decision.by).but(questions=questions)

    def numbered(self, id_for: Callable[[str, str], str]) -> "Ledger":
        """Give every edit and question an id: `id_for(letter, key)`. Disputes are numbered first."""
        questions = sorted(self.questions, key=lambda question: question.kind != "dispute")
        return self.but(
            edits=tuple(edit.but(id=id_for("E", edit.key)) for edit in self.edits),
            questions=tuple(question.but(id=id_for("Q", question.key)) for question in questions),
        )

    def settled(self) -> list[Settled]:
        reverted = [_reverted(edit) for edit in self.edits if edit.state == "reverted"]
        return reverted + [self._settled(q, q.decision) for q in self.questions if q.decision]

    def _take_back(self, keys: Iterable[str], **changes: str) -> "Ledger":
        going = self.dependants(keys)
        return self.with_edits(*(edit.but(**changes) for edit in self.applied if edit.key in going))

    def _settled(self, question: Question, decision: Decision) -> Settled:
        chosen = [edit.after for edit in self.applied if edit.key in decision.edits]
        others = [edit.after for edit in question.option_edits]
        option = question.option(decision.choice)
        outcome = option.label if option else decision.words
        return Settled(
            topic=question.topic,
            outcome="left as it is" if decision.choice == KEEP else outcome,
            stands=_not_blank(*chosen) or _not_blank(question.before),
            declined=_not_blank(*(text for text in others if text not in chosen)),
        )

    def _require_room_for(self, edit: Edit) -> None:
        name = edit.id or "That option"
        for other in self.edits:
            if other.state != "applied" and other.key in edit.splice.builds_on:
                raise BadInput(f"{name} builds on {other.id}, which is not applied. Apply {other.id} first.")
            if other.state == "applied" and conflict(edit.splice, other.splice):
                raise BadInput(f"{name} changes the same text as {other.id}. Revert {other.id} first.")


def _reverted(edit: Edit) -> Settled:
    stands, declined = _not_blank(edit.before), _not_blank(edit.after)
    return Settled(topic=edit.reason, outcome="reverted", stands=stands, declined=declined)


def _not_blank(*texts: str) -> tuple[str, ...]:
    return tuple(text for text in texts if text.strip())
