"""Following a job: on stderr, and in the files of its run folder."""

import sys
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import TYPE_CHECKING

from specpanel.app.run import Run
from specpanel.cli.screen import console, say
from specpanel.render.context import Place
from specpanel.render.escape import terminal_text
from specpanel.review.review import Review

if TYPE_CHECKING:
    from rich.console import RenderableType
    from rich.live import Live

_PAUSE_SECONDS = 0.2


class Progress:
    """Drawn and filed now and then in a thread of its own, so that no model call waits for either."""

    def __init__(self, run: Run, place: Place, quiet: bool) -> None:
        assert run.queued
        self._run, self._job, self._place, self._quiet = run, run.queued.kind, place, quiet
        self._latest: Review | None = None
        self._over = threading.Event()
        self._said: set[str] = set()
        self._live: Live | None = None

    def update(self, review: Review) -> None:
        self._latest = review

    @contextmanager
    def shown(self) -> Iterator[None]:
        with ThreadPoolExecutor(1) as thread:
            following = thread.submit(self._follow)
            try:
                yield
            finally:
                self._over.set()
                wait([following])
                if self._live:
                    self._live.stop()
        following.result()

    def _follow(self) -> None:
        seen, over = None, False
        while not over:
            over = self._over.wait(_PAUSE_SECONDS)
            if (review := self._latest) is not None and review is not seen:
                seen = review
                if not self._quiet:
                    (self._draw if sys.stderr.isatty() else self._list)(review)
                if not over:  # the session files how it ended
                    self._file(review)

    def _file(self, review: Review) -> None:
        from specpanel.app.filing import file_run

        file_run(self._run, self._place, review)

    def _list(self, review: Review) -> None:
        from specpanel.render import outcomes, words

        steps = [
            f"{step}: {state}"
            for step, state in outcomes.progress(review, self._job)
            if state != outcomes.TO_COME
        ]
        for line in self._unsaid([*self._turns(review), *steps]):
            say(f"{line} [{words.dollars(review.spend.usd)}]" if review.spend.usd else line)

    def _draw(self, review: Review) -> None:
        from rich.live import Live

        if not self._live:
            self._live = Live(
                console=console(sys.stderr), transient=True, redirect_stdout=False, redirect_stderr=False
            )
            self._live.start()
        for line in self._unsaid(list(self._turns(review))):
            self._live.console.print(terminal_text(line), style="dim")
        self._live.update(self._board(review))

    def _board(self, review: Review) -> "RenderableType":
        from rich.console import Group
        from rich.spinner import Spinner
        from rich.table import Table
        from rich.text import Text

        from specpanel.render import outcomes, words

        heard = {f"Round {held.number}": " ".join(view.lens for view in held.views) for held in review.rounds}
        table = Table.grid(padding=(0, 2))
        for step, state in outcomes.progress(review, self._job):
            said = Text.assemble(terminal_text(state), (f"  {terminal_text(heard.get(step, ''))}", "dim"))
            table.add_row(f"  {step}", said, style="dim" if state == outcomes.TO_COME else "")
        spent = f"{words.cost(review.spend)}; stops at {words.dollars(self._run.limit)}. Ctrl-C pauses."
        return Group(table, Spinner("dots", Text(spent)))

    def _turns(self, review: Review) -> Iterator[str]:
        from specpanel.render import outcomes

        talks = {"review": review.deliberation, "tail": review.tail}.get(self._job)
        for turn in talks.turns if talks else ():
            yield f"Delegate {turn.delegate}, round {turn.round}: {outcomes.turn(turn)}"

    def _unsaid(self, lines: list[str]) -> list[str]:
        new = [line for line in lines if line not in self._said]
        self._said.update(new)
        return new
