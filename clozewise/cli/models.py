import click

from clozewise.cli.console import ProgressPrinter, check_pivots, say

_pivots = click.option(
    "--pivot",
    "pivots",
    multiple=True,
    callback=check_pivots,
    help="A language to translate through, in place of the usual three. It can be repeated.",
)


@click.group()
def models() -> None:
    """Download and test the models that make items."""


@models.command()
@_pivots
def fetch(pivots: list[str]) -> None:
    """Download the models now, to work offline later."""
    from clozewise.environment import shelves
    from generation.fetching import fetch_models

    for resource, folder in fetch_models(shelves(), pivots, ProgressPrinter(), say):
        click.echo(f"{resource.title}: {folder}")


@models.command()
@_pivots
def check(pivots: list[str]) -> None:
    """Run each model on a sentence whose analysis is known."""
    from clozewise.environment import shelves
    from generation.model_checks import check_models

    for line in check_models(shelves(), pivots, ProgressPrinter(), say):
        click.echo(line)
