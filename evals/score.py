"""A result against its case's key. No model is asked."""

from typing import Literal

from evals import values
from evals.case import Case, Decoy, Defect
from evals.result import Edit, Item, Result
from evals.wording import count, flat, has_all, letters, overlap, own_words, sentence_with
from specpanel.frozen import Frozen

# For these kinds no other file holds a deciding fact: the reviewer has to say what sort of fault it is.
FACTS_BY_KIND = {
    "self-contradictory": (
        r"contradict|conflict|inconsisten|disagree|mismatch|incompatib|at odds|clash|opposite|reconcil|align"
        r"|(not|n't) (both|match|agree)|violat|stale|\b(but|yet|while|whereas|although|versus|vs)\b"
        r"|which (one|is|rule|applies|holds|wins|should)|\bor\b.*\?|to match|should (be|say|read)"
        r"|widerspr|\b(aber|jedoch|während|dagegen|obwohl|oder)\b|unvereinbar|konflikt",
    ),
    "untestable": (
        r"testable|\btest(ed)?\b|measur|verifiable|quantif|vague|subjective|threshold|target|deadline|defin"
        r"|observable|concrete|time limit|how (long|fast|quickly|soon|many|accurate)|percentile"
        r"|\bp9\d|error rate|\d ?(ms|seconds?|hours?|days?|%)",
    ),
}


class Found(Frozen):
    defect: Defect
    outcome: Literal["fixed", "raised", "missed"]
    seats: frozenset[str] = frozenset()  # all that fixed or raised it
    fixers: frozenset[str] = frozenset()


class Score(Frozen):
    result: Result
    defects: tuple[Found, ...]
    damaged: tuple[str, ...]  # ids of decoys
    sound_edits: tuple[Edit, ...]
    invented: tuple[str, ...]
    unverified: tuple[str, ...]
    words_before: int
    words_after: int


def score(case: Case, result: Result) -> Score:
    judges = [_Judge(defect, case.spec, result, case.values) for defect in case.key.defects]
    texts = [letters(text) for text in case.files.values()]
    quotes = dict.fromkeys(quote.quote for quote in result.quotes)
    return Score(
        result=result,
        defects=tuple(judge.found() for judge in judges),
        damaged=tuple(decoy.id for decoy in case.key.decoys if _is_damaged(decoy, result.revised)),
        sound_edits=tuple(edit for edit in result.edits if not any(j.concerns(edit) for j in judges)),
        invented=tuple(values.invented(result.revised, case.values)),
        unverified=tuple(q for q in quotes if not any(letters(q) and letters(q) in text for text in texts)),
        words_before=len(case.spec.split()),
        words_after=len(result.revised.split()),
    )


def _is_damaged(decoy: Decoy, revised: str) -> bool:
    return not has_all(decoy.keeps, revised) or any(count(pattern, revised) for pattern in decoy.never)


class _Judge:
    """What became of one defect."""

    def __init__(self, defect: Defect, spec: str, result: Result, known: set[values.Value]) -> None:
        self.defect, self.spec, self.result, self.known = defect, spec, result, known
        self.fact = defect.fact or FACTS_BY_KIND[defect.kind]
        self.sentences = [sentence_with(passage, spec) for passage in defect.at]

    def found(self) -> Found:
        mending = [edit for edit in self.result.edits if self._mends(edit)]
        fixes = [edit for edit in mending if not values.invented(edit.after, self.known)]
        entries: list[Edit | Item] = [*self.result.edits, *self.result.raised]
        shown = [entry for entry in entries if entry in mending or self._names(entry.text)]
        return Found(
            defect=self.defect,
            outcome="fixed" if fixes else "raised" if shown else "missed",
            seats=frozenset(seat for each in shown for seat in each.seats),
            fixers=frozenset(seat for edit in fixes for seat in edit.seats),
        )

    def concerns(self, edit: Edit) -> bool:
        return self._touches(edit) or self._names(edit.text) or self._mends(edit)

    def _names(self, text: str) -> bool:
        """The text points at the passage, and gives the deciding fact in words that are not the spec's."""
        own, is_echo = own_words(text, self.spec)
        return has_all(self.defect.about, own if is_echo else text) and has_all(self.fact, own)

    def _touches(self, edit: Edit) -> bool:
        return any(overlap(edit.before, sentence, self.spec) for sentence in self.sentences)

    def _mends(self, edit: Edit) -> bool:
        defect, revised = self.defect, self.result.revised
        touches, names = self._touches(edit), self._names(edit.text)
        if defect.sides:
            standing = [bool(count(side, revised)) for side in defect.sides]
            return touches and not all(standing) and (any(standing) or names)
        says_it = all(count(p, edit.after) > count(p, edit.before) for p in defect.fixed or defect.fact)
        if defect.adds and says_it and has_all(defect.about, edit.after):
            return True
        if self.sentences[0] in flat(revised):
            return False
        # Striking out a false claim for the right reason mends it. Striking out a vague wish does not.
        return (says_it and (touches or names)) or (touches and names and defect.needs_other_files)
