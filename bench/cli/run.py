"""`causalboard run`."""

from collections import Counter
from typing import TYPE_CHECKING, Annotated

import typer

from causalboard import defaults
from causalboard.cli import options

if TYPE_CHECKING:
    from causalboard.runner.plan import Plan
    from causalboard.runner.session import Finished


def run(
    suite: Annotated[
        str | None, typer.Argument(help="quick (the default), pairs, graphs, ica, or a TOML file.")
    ] = None,
    methods: options.Methods = None,
    datasets: options.Datasets = None,
    results: options.Results = defaults.RESULTS,
    limit: options.Limit = None,
    seeds: options.Seeds = None,
    seed: options.Seed = 0,
    repeats: Annotated[
        int | None, typer.Option(min=1, help="Run each method R times a problem, with other seeds.")
    ] = None,
    force: options.Force = False,
    retry_failed: options.RetryFailed = False,
    jobs: options.Jobs = None,
    timeout: options.Timeout = defaults.TIMEOUT,
    memory: options.Memory = defaults.MEMORY,
    scheduler: options.Scheduler = None,
    data_dir: options.DataDir = None,
    site: Annotated[bool, typer.Option(help="Write the site into the results folder.")] = True,
) -> None:
    """Run methods on datasets, rank them and write the site. Finished tasks are not run again."""
    from causalboard.reporting.tables import render
    from causalboard.runner.plan import make_plan
    from causalboard.runner.session import Settings, carry_out
    from causalboard.scoring.board import HEADLINE, boards
    from causalboard.scoring.cells import select
    from causalboard.suites import blocks_for

    settings = Settings(jobs, timeout, memory, scheduler, force, retry_failed)
    counts = {"limit": limit, "seeds": seeds, "repeats": repeats}
    plan = make_plan(blocks_for(suite, methods or (), datasets or (), **counts), seed, data_dir)
    finished = carry_out(plan, results, settings)

    ran = {dataset.series.id for dataset in plan.datasets}
    cells = [cell for cell in select(finished.results, limit=limit) if cell.series.id in ran]
    typer.echo(render(boards(cells, HEADLINE), "text"))
    if methods and datasets:
        for method, dataset in plan.not_applicable:
            typer.echo(f"Not applicable: {method.label} on {dataset.series.label}.")
    echo_outcome(plan, finished)
    if site:
        from causalboard.reporting.site.build import write_site

        out = results / defaults.SITE
        page = write_site(finished.results, results, out, data_dir, plan.datasets, if_stale=True)
        typer.echo(f"Site: {page}")


def echo_outcome(plan: "Plan", finished: "Finished", *, err: bool = False) -> None:
    """Each method's commonest cause of failure with its traceback, and the counts."""
    from causalboard.reporting.tables import plural

    failed: dict[str, list] = {}
    for planned in plan.tasks:
        if (task := finished.results.tasks[planned.key]).failure:
            failed.setdefault(planned.method.label, []).append(task)
    for label, tasks in failed.items():
        causes = Counter(task.failure["message"] for task in tasks).most_common(3)
        typer.echo(f"{label} failed {plural(len(tasks), 'task')}:", err=True)
        for message, count in causes:
            typer.echo(f"  {count} x {message}", err=True)
        example = next(task for task in tasks if task.failure["message"] == causes[0][0])
        if detail := (example.output + example.failure.get("traceback", "")).strip():
            typer.echo("\n".join(f"    {line}" for line in detail.splitlines()), err=True)
    total, failures = len(plan.tasks), sum(map(len, failed.values()))
    typer.echo(
        f"{plural(total, 'task')}: {finished.computed:,} computed, "
        f"{total - finished.computed:,} already stored, {failures:,} failed.",
        err=err,
    )
