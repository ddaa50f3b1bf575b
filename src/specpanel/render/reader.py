"""Links and commands, in the form that works where the text is read."""

import posixpath
from dataclasses import dataclass
from urllib.parse import quote

from specpanel.render.context import Place
from specpanel.render.escape import Markdown, code, inline, joined, link
from specpanel.render.words import count
from specpanel.review.edits import Warrant
from specpanel.review.facts import Fact, verified
from specpanel.review.findings import SKEPTICS
from specpanel.review.sources import SourceRef


def view_file(lens: str, round_number: int) -> str:
    return f"iter_{round_number}_lens-{lens}.md"


@dataclass(frozen=True)
class Reader:
    place: Place
    spec: str = ""
    record: str = ""  # the path of the record being written, if it is one
    in_run_folder: bool = False

    @property
    def commands(self) -> bool:
        return bool(self.place.command_prefix)

    @property
    def terminal(self) -> bool:
        return not (self.commands or self.place.server_url or self.record or self.in_run_folder)

    def command(self, *words: str) -> Markdown:
        return code(self.place.command_prefix + " ".join(words))

    def spec_command(self, name: str, *words: str) -> Markdown:
        """A command with no id, which names its spec if there are several."""
        return self.command(name, self.spec if self.place.several_specs else "", *words)

    def run_file(self, name: str, label: str = "") -> Markdown:
        if self.terminal:
            return code(posixpath.join(self.place.run_url, name))
        return link(label or code(name), self.run_url(name))

    def run_url(self, name: str) -> str:
        if self.in_run_folder:
            return quote(name)
        # A local run folder is ignored by git, so a committed link into it would be dead.
        if not self.place.run_url or self.terminal or (self.record and not self.place.server_url):
            return ""
        return posixpath.join(self.place.run_url, quote(name))

    def cite(self, lenses: dict[str, int]) -> Markdown:
        def citation(lens: str, number: int) -> Markdown:
            label = Markdown(f"[{inline(f'lens-{lens}')} R{number}]")
            return link(label, self.run_url(view_file(lens, number)))

        return joined((citation(*cited) for cited in lenses.items()), " ")

    def file(self, ref: SourceRef) -> Markdown:
        return link(code(ref.name), self._source_url(ref))

    def source(self, fact: Fact, short: bool = False) -> Markdown:
        """Where a quote stands, and how far it can be trusted."""
        if not fact.ref:
            return Markdown(f"{code(fact.source)} (**unverified**: the quote was not found)")
        if fact.ref.is_spec:
            return Markdown("the spec itself")
        lines = dict.fromkeys([fact.first_line, fact.last_line])
        url = self._source_url(fact.ref)
        if url:
            plain = self.place.server_url and fact.ref.path.lower().endswith((".md", ".markdown", ".mdx"))
            url += ("?plain=1#" if plain else "#") + "-".join(f"L{line}" for line in lines)
        name = posixpath.basename(fact.ref.path) if short and url else fact.ref.name
        label = f"{name}:{'-'.join(map(str, lines))}"
        mark = ", the author's own source" if fact.ref.by_author else ""
        return Markdown(link(label if url else code(label), url) + mark)

    def quote(self, fact: Fact) -> Markdown:
        return Markdown(f"“{inline(fact.quote)}” — {self.source(fact)}")

    def grounds(self, warrant: Warrant) -> Markdown:
        """A warrant in a few words."""
        sources = [self.source(fact, short=True) for fact in verified(warrant.facts)]
        lenses = warrant.lenses and count(len(warrant.lenses), "lens", "lenses")
        grounds = [
            *sources[:1],
            sources[1:] and f"{len(sources) - 1} more",
            warrant.acceptances and not sources and count(len(warrant.acceptances), "delegate"),
            lenses and not sources and link(lenses, self._recommendations_url()),
            warrant.votes and f"{warrant.votes}/{SKEPTICS} skeptics",
            warrant.person and Markdown(f"chosen by {code(warrant.person)}"),
        ]
        return joined(filter(None, grounds))

    def _recommendations_url(self) -> str:
        url = self.run_url("report.md")
        return url and f"{url}#recommendations"

    def _source_url(self, ref: SourceRef) -> str:
        place = self.place
        if place.server_url:
            repository = quote(ref.repository or place.repository)
            return ref.commit and f"{place.server_url}/{repository}/blob/{ref.commit}/{quote(ref.path)}"
        if self.terminal or ref.repository:
            return ""
        folder = place.run_url if self.in_run_folder else posixpath.dirname(self.record)
        return quote(posixpath.relpath(f"/{ref.path}", f"/{folder}"))
