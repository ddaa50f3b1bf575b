"""`specpanel context`: what the panel would be shown."""

from pathlib import Path

from specpanel.cli.checkout import workspace
from specpanel.cli.options import Options
from specpanel.cli.project import locate, read_spec
from specpanel.cli.screen import Screen, print_json, say
from specpanel.errors import BadInput
from specpanel.render.words import count
from specpanel.review.sources import Plan, SourceRef
from specpanel.review.subject import Subject


def show_context(spec: Path, options: Options) -> None:
    project, path = locate(spec)
    subject = Subject(path=path, text=read_spec(project, path))
    if not subject.text.lstrip("\ufeff").strip():
        raise BadInput(f"{spec} is empty, so there is nothing to find sources for.")
    plan = workspace(project.root).plan(subject, project.config, options.wishes(project))
    refs = [ref for bundle in plan.bundles for ref in bundle.sources] or list(plan.sources)
    if options.as_json:
        sources = [
            {"path": ref.name, "bundle": ref.bundle, "bytes": ref.size, "why": ref.why} for ref in refs
        ]
        print_json({"route": plan.route, "sources": sources})
    else:
        Screen().text(_listing(plan, refs))
    for note in plan.notes:
        say(f"note: {note}")


def _listing(plan: Plan, refs: list[SourceRef]) -> str:
    lines = [f"Route: {plan.route}. {plan.reason}"]
    for bundle in dict.fromkeys(ref.bundle for ref in refs):
        own = [ref for ref in refs if ref.bundle == bundle]
        lines.append(f"\n{bundle}: {count(len(own), 'source')}, {count(sum(r.size for r in own), 'byte')}")
        lines += [f"{ref.size:>9,}  {ref.name}  ({ref.why})" for ref in own]
    return "\n".join(lines if refs else [*lines, "No sources would be read."])
