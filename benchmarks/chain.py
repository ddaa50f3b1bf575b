"""Which model calls of a review depend on each other, and so how soon it could end."""

from collections.abc import Sequence
from itertools import pairwise

from tests.rig.messages import Request

Wave = list[list[Request]]  # seats that may run side by side, each with its attempts


class Chain:
    def __init__(self, requests: Sequence[Request]) -> None:
        self._seats: dict[str, list[Request]] = {}
        for request in requests:
            self._seats.setdefault(request.seat, []).append(request)
        self._critique = [self._wave(kind, f"-r{n}") for n in (1, 2, 3) for kind in ("lens", "synthesizer")]
        self._turns = [[attempts] for attempts in self._wave("delegate")]
        self._report = [self._wave("report")]
        self._revision = [wave for kind in ("editor", "skeptic", "grouping") if (wave := self._wave(kind))]

    @property
    def longest(self) -> float:
        return max(_seconds(self._critique + self._report), _seconds(self._to_the_end))

    @property
    def stage_after_stage(self) -> float:
        """The lenses of a round, and the skeptics, still run side by side."""
        return _seconds(self._critique + self._turns + self._report + self._revision)

    @property
    def call_after_call(self) -> float:
        waves = self._critique + self._turns + self._report + self._revision
        return _seconds([[attempts] for wave in waves for attempts in wave])

    @property
    def longest_pause(self) -> float:
        """From the end of a wave to the first request of the next."""
        return max(
            min(seat[0].started for seat in later) - max(seat[-1].ended for seat in earlier)
            for waves in (self._critique, self._turns, self._to_the_end)
            for earlier, later in pairwise(waves)
        )

    @property
    def _to_the_end(self) -> list[Wave]:
        return max(self._critique, self._turns, key=_seconds) + self._revision

    def _wave(self, kind: str, ending: str = "") -> Wave:
        return [made for seat, made in self._seats.items() if seat.startswith(kind) and seat.endswith(ending)]


def _seconds(waves: Sequence[Wave]) -> float:
    return sum(max(sum(r.ended - r.started for r in attempts) for attempts in wave) for wave in waves)
