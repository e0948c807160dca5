"""`learnlaws vectors`."""

import click

from learnlaws.cli.outfiles import Outputs, json_text, writable
from learnlaws.files import vectors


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
    text = vectors.schema() if schema else json_text(vectors.document(topics))
    outputs = Outputs()
    outputs.write(json_file, lambda: text)
    return outputs.exit_code(0)
