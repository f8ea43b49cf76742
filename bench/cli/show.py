"""`causalboard table`, `report` and `list`: commands that compute no task."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from causalboard import defaults
from causalboard.cli import options


def table(
    results: options.Results = defaults.RESULTS,
    methods: options.Methods = None,
    datasets: options.Datasets = None,
    metrics: Annotated[
        list[str] | None,
        typer.Option(
            "--metric",
            metavar="NAME",
            help="auc, accuracy, shd, shd_normalised, f1, acc, acc_pi, pi, mcc, aupr, sid or aid. "
            "Repeatable; the first ranks.",
        ),
    ] = None,
    form: Annotated[Literal["text", "csv", "markdown", "latex"], typer.Option("--format")] = "text",
    protocol: Annotated[
        Literal["blind", "paper"], typer.Option(help="paper uses the papers' rules and oracles.")
    ] = "blind",
    truth: Annotated[
        Literal["dag", "cpdag"], typer.Option(help="cpdag converts every truth and output.")
    ] = "dag",
    limit: options.Limit = None,
) -> None:
    """Print stored results as ranked tables."""
    from causalboard import api
    from causalboard.reporting import tables
    from causalboard.scoring.board import HEADLINE, USUAL
    from causalboard.scoring.measures import Rules

    boards = api.scored(
        results,
        methods or (),
        datasets or (),
        metrics or (USUAL if form == "csv" else HEADLINE),
        Rules(protocol, truth),
        limit,
        ranked=form != "csv",
    )
    typer.echo(tables.render(boards, form), nl=False)
    if form == "csv":  # its columns are fixed, so what a reader must know goes beside it
        for board in boards:
            imported = [row.cell.entry.label for row in board.rows if row.cell.entry.imported]
            for note in tables.notes(board) + [f"{x} is imported, unverified." for x in imported]:
                typer.echo(f"{board.series.label}: {note}", err=True)


def report(
    results: options.Results = defaults.RESULTS,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Default: site, in the results folder.")
    ] = None,
    data_dir: options.DataDir = None,
) -> None:
    """Write the leaderboard site from stored results."""
    from causalboard import api

    typer.echo(f"Site: {api.report(results, out, data_dir=data_dir)}")


def list_(what: Annotated[Literal["methods", "datasets", "suites"], typer.Argument()]) -> None:
    """List what can be named, with default parameters."""
    from causalboard.reporting.grids import as_text
    from causalboard.reporting.listing import listing

    typer.echo(as_text(listing(what)), nl=False)
