"""What a job leaves for its workflow: the summary, annotations and outputs."""

import json
from collections.abc import Sequence

from specpanel.app.verdict import WORST_FIRST, open_questions, overall, verdict
from specpanel.bot.runner import Runner
from specpanel.bot.venue import Venue
from specpanel.context.tree import Tree
from specpanel.errors import BadInput
from specpanel.render.comments import checks_summary, note_comment
from specpanel.render.escape import code, inline, link
from specpanel.spec.checks import check
from specpanel.spec.document import decode


def summarise_checks(runner: Runner, tree: Tree, path: str, note: str) -> None:
    try:
        data = tree.read(path)
        if data is None:
            raise BadInput(f"`{path}` is not a regular file, and symbolic links are never followed.")
        problems = check(decode(data, path), path, tree.read, tree.exists)
    except BadInput as error:
        runner.annotate("warning", str(error), path)
        runner.summarise(note_comment(path, str(error)))
        return
    for problem in problems:
        runner.annotate("warning", problem.message, path, problem.line)
    runner.summarise(checks_summary(path, problems, note))


def summarise_pull(venue: Venue) -> None:
    situation, lines = venue.situation, []
    for path, file in situation.specs.items():
        spec = venue.state.spec(path)
        words, url = verdict(spec, file, situation).words, venue.report_url(spec)
        venue.runner.log(f"{path}: {words}")
        lines.append(f"- {code(path)}: {inline(words)} {link('Report', url) if url else ''}")
    if not lines:
        venue.runner.log(f"No changed file matches {', '.join(situation.config.specs)}.")
    venue.runner.summarise("### specpanel\n\n" + ("\n".join(lines) or "This pull request changes no spec."))


def write_outputs(runner: Runner, venues: Sequence[Venue], jobs: Sequence[int]) -> None:
    outcomes = [overall(venue.state, venue.situation).state for venue in venues if venue.situation.specs]
    specs = [(venue, venue.state.spec(path)) for venue in venues for path in venue.situation.specs]
    reviews = [next((run.review for run in reversed(spec.runs) if run.review), None) for _, spec in specs]
    runner.outputs = {
        "jobs": json.dumps(list(jobs)),
        "outcome": min(outcomes, key=WORST_FIRST.index, default="skipped"),
        "edits": sum(len(review.ledger.applied) for review in reviews if review),
        "open-disputes": sum(asked.kind == "dispute" for _, spec in specs for asked in open_questions(spec)),
        "cost": f"{sum(sum(venue.state.spent.values()) for venue in venues):.2f}",
        "report-url": next((url for venue, spec in specs if (url := venue.report_url(spec))), ""),
    }
