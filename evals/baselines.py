"""One call on the panel's model: with the spec's diff alone, or with the spec and all the panel's sources."""

import asyncio
import difflib
from pathlib import Path
from typing import Literal, NoReturn

from jinja2 import StrictUndefined, Template
from pydantic import Field

from evals.case import Case
from evals.result import Edit, Item, Result, cited, lines
from specpanel.config.load import load_config
from specpanel.config.settings import CONFIG_PATH, Config
from specpanel.context.load import load
from specpanel.context.plan import plan
from specpanel.context.request import Request
from specpanel.context.tree import DiskTree
from specpanel.errors import BadInput
from specpanel.frozen import Frozen
from specpanel.journal.journal import Journal
from specpanel.journal.stores import FolderStore
from specpanel.model.budget import Limit
from specpanel.model.client import Models
from specpanel.model.seat import Fault, Prompt, Seat
from specpanel.model.steps import Step
from specpanel.review.facts import Evidence, Quote
from specpanel.review.sources import Source
from specpanel.spec.anchors import Change, Misplaced, Placement, place
from specpanel.spec.splices import fold

PROMPTS = Path(__file__).parent / "prompts"


class ProposedEdit(Frozen):
    reason: str = Field(description="What is wrong, with the deciding fact.")
    quotes: tuple[Quote, ...] = Field(description="From other files, never the spec. May be empty.")
    action: Literal["replace", "insert_after"]
    anchor: str = Field(description="Spec text, copied exactly. Short, but unique in the spec.")
    text: str = Field(description=Change.model_fields["text"].description)


class Finding(Frozen):
    clause: str = Field(description="The spec's words that it concerns. Empty if something is missing.")
    text: str = Field(description="What is wrong, the deciding fact, and the question with its options.")
    quotes: tuple[Quote, ...] = Field(description="From other files, never the spec. May be empty.")


class Reply(Frozen):
    edits: tuple[ProposedEdit, ...]
    findings: tuple[Finding, ...]


def is_finished(arm: str, folder: Path) -> bool:
    return Step(_journal(folder), _step(arm)).outcome is not None


def review(case: Case, arm: str, folder: Path) -> Result:
    """Asks the model, unless the folder already holds its reply."""
    return asyncio.run(_review(case, arm, folder))


async def _review(case: Case, arm: str, folder: Path) -> Result:
    config = load_config(case.files.get(CONFIG_PATH, "").encode())
    sources = _sources(case, config) if arm == "sources" else ()
    seat = Seat(
        name=_step(arm),
        model=config.models.panel,
        reply=Reply,
        check=lambda reply: _faults(case.spec, Evidence(sources), reply),
        max_tokens=16_000,
        effort="high",
    )
    models = Models(_journal(folder), Limit(usd=config.budget.run, tokens=config.budget.tokens))
    try:
        answer = await models.ask(seat, _prompt(case, sources))
    finally:
        await models.aclose()
    result = _result(case.spec, answer.reply) if answer.reply else Result(revised=case.spec, gaps=1)
    return result.but(spend=models.spend)


def _step(arm: str) -> str:
    return f"baseline-{arm}"


def _journal(folder: Path) -> Journal:
    return Journal(FolderStore(folder / "journal"))


def _sources(case: Case, config: Config) -> tuple[Source, ...]:
    def refuse(repository: str) -> NoReturn:
        raise BadInput(f"A case cannot read {repository}. Copy the files into the case.")

    tree = DiskTree(case.repo)
    request = Request(case.key.spec, case.spec, config, route="central", route_asked=True)
    return load(plan(request, tree, refuse).sources, lambda _: tree)


def _prompt(case: Case, sources: tuple[Source, ...]) -> Prompt:
    path = case.key.spec
    old, new = (case.before or "").splitlines(keepends=True), case.spec.splitlines(keepends=True)
    diff = "".join(difflib.unified_diff(old, new, f"a/{path}" if old else "/dev/null", f"b/{path}"))
    template = Template(
        (PROMPTS / "review.md.j2").read_text("utf-8"), undefined=StrictUndefined, trim_blocks=True
    )
    own = template.render(
        path=path, sources=sources, spec=case.spec if sources else "", diff=diff if old or not sources else ""
    )
    return Prompt(system=(PROMPTS / "system.md").read_text("utf-8"), own=own)


def _place_all(spec: str, reply: Reply) -> tuple[dict[ProposedEdit, Placement], dict[ProposedEdit, str]]:
    placed: dict[ProposedEdit, Placement] = {}
    refused: dict[ProposedEdit, str] = {}
    for number, edit in enumerate(dict.fromkeys(reply.edits)):
        change = Change(section="", action=edit.action, anchor=edit.anchor, text=edit.text)
        try:
            placed[edit] = place(spec, [each.splice for each in placed.values()], change, f"k{number}")
        except Misplaced as error:
            refused[edit] = str(error)
    return placed, refused


def _quotes(reply: Reply) -> tuple[Quote, ...]:
    entries: list[ProposedEdit | Finding] = [*reply.edits, *reply.findings]
    return tuple(quote for entry in entries for quote in entry.quotes)


def _faults(spec: str, evidence: Evidence, reply: Reply) -> list[Fault]:
    """A baseline gets the same one retry as a seat of the panel."""
    unfound = [fact.quote for fact in evidence.check_all(_quotes(reply)) if not fact.verified]
    return [
        *map(Fault, _place_all(spec, reply)[1].values()),
        *(Fault(f'The quote "{quote}" is in no source. Copy it exactly, or drop it.') for quote in unfound),
    ]


def _result(spec: str, reply: Reply) -> Result:
    """An edit that cannot be placed still reaches the author, as a comment would."""
    placed, refused = _place_all(spec, reply)
    raised = [lines(finding.clause, finding.text, cited(finding.quotes)) for finding in reply.findings]
    raised += [lines(edit.anchor, edit.text, edit.reason, cited(edit.quotes)) for edit in refused]
    return Result(
        revised=fold(spec, [placement.splice for placement in placed.values()]),
        edits=tuple(
            Edit(before=placement.before, after=placement.after, why=lines(edit.reason, cited(edit.quotes)))
            for edit, placement in placed.items()
        ),
        raised=tuple(Item(text=text) for text in raised),
        quotes=_quotes(reply),
    )
