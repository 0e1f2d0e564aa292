import click

from clozewise.cli.console import ProgressPrinter


@click.group()
def models() -> None:
    """Download and test the models that make items."""


@models.command()
def fetch() -> None:
    """Download the models now, to work offline later."""
    from clozewise.environment import model_store

    store = model_store()
    for resource in store.needed:
        click.echo(f"{resource.title}: {store.fetch(resource, ProgressPrinter())}")


@models.command()
def check() -> None:
    """Run each model on a sentence whose analysis is known."""
    from clozewise.environment import shelves
    from generation.checks import check_models

    for line in check_models(shelves(), ProgressPrinter()):
        click.echo(line)
