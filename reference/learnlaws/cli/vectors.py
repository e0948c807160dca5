"""`learnlaws vectors`."""

import json
from pathlib import Path

import click

from learnlaws.cli.output import writable
from learnlaws.files import vectors
from learnlaws.files.output import write_whole


@click.command("vectors")
@click.option(
    "--topic",
    "topics",
    multiple=True,
    type=click.Choice(list(vectors.TOPICS), case_sensitive=False),
    help="Only this topic. May be repeated.",
)
@click.option("--schema", is_flag=True, help="Write the JSON Schema instead of the vectors.")
@click.option(
    "--json",
    "json_file",
    metavar="FILE",
    default="-",
    callback=writable,
    help="Write to this file instead of standard output.",
)
def command(topics: tuple[str, ...], schema: bool, json_file: str) -> int:
    """Write test vectors with exact answers, as JSON for any language."""
    if schema and topics:
        raise click.UsageError("one schema covers every topic: give --schema or --topic, not both")
    text = vectors.schema() if schema else json.dumps(vectors.document(topics), indent=2) + "\n"
    if json_file == "-":
        click.echo(text.encode(), nl=False)  # As bytes, no platform changes the line ends.
    else:
        write_whole(Path(json_file), text)
    return 0
