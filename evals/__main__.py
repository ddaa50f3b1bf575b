"""`python -m evals`: score the recorded replies again, or ask a model for new ones."""

from pathlib import Path

import click

from evals import sets, tables
from evals.case import all_cases, case_named
from specpanel.errors import BadInput, RunStopped, SpecpanelError


@click.command()
@click.option("--live", is_flag=True, help="Ask the model for whatever --out still lacks. This costs money.")
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), help="The folder of one set.")
@click.option("--case", "names", multiple=True, metavar="NAME", help="Only this case. May be repeated.")
@click.option("--arm", "arms", multiple=True, type=click.Choice(list(sets.ARMS)), help="Only this arm.")
@click.option("--jobs", default=1, type=click.IntRange(min=1), help="How many runs go at once.")
@click.option(
    "--detail",
    "details",
    multiple=True,
    type=click.Choice(["cases", "defects"]),
    help="Add a breakdown. `defects` gives away the keys.",
)
def main(
    live: bool,
    out: Path | None,
    names: tuple[str, ...],
    arms: tuple[str, ...],
    jobs: int,
    details: tuple[str, ...],
) -> None:
    """Score the replies under evals/recorded/, or those in --out. Only --live needs a key."""
    try:
        if live and not out:
            raise BadInput("--live needs a folder for the replies. Add --out DIR.")
        cases = [case_named(name) for name in dict.fromkeys(names)] or all_cases()
        wanted = list(dict.fromkeys(arms or sets.ARMS))
        stopped = []
        for run, problem in sets.fill(out.resolve(), cases, wanted, jobs) if live and out else ():
            click.echo(f"{run}: {problem or 'finished'}", err=True)
            stopped += [run] if problem else []
        folders = [out] if out else sorted(sets.RECORDED.glob("*/"))
        scored = {folder: scores for folder in folders if (scores := sets.score_set(folder, cases, wanted))}
        for folder, scores in scored.items():
            click.echo(tables.report(folder.resolve().name, scores, details) + "\n")
        if stopped:
            raise RunStopped(f"Unfinished: {', '.join(stopped)}. The same command resumes.")
        if not scored:
            raise BadInput(f"{out or 'evals/recorded'} has no finished run to score. Make some with --live.")
    except SpecpanelError as error:
        click.echo(f"Error: {error}", err=True)
        raise SystemExit(error.exit_code) from None


if __name__ == "__main__":
    main(prog_name="python -m evals")
