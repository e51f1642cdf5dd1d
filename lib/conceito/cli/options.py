"""Options that several commands share, and the settings they add up to."""

from typing import Annotated

from typer import Argument, Option

from conceito.config.resolving import Given, from_assignments, from_toml
from conceito.errors import UserError

Store = Annotated[str, Argument(metavar="STORE", help="The store's folder.")]
Corpus = Annotated[
    list[str] | None, Argument(metavar="CORPUS...", help="Files, folders or globs.", show_default=False)
]
Config = Annotated[str | None, Option("--config", "-c", metavar="FILE.toml", help="A file of settings.")]
Assignments = Annotated[
    list[str] | None, Option("--set", metavar="KEY=VALUE", help="A setting. An empty value is the default.")
]
Language = Annotated[str | None, Option(metavar="auto|pt|en", help="The language pack.")]
TextColumn = Annotated[
    list[str] | None, Option(metavar="C", help="The column with the text. Repeat it to join several.")
]
IdColumn = Annotated[str | None, Option(metavar="C", help="The column with each document's id.")]
LabelColumn = Annotated[str | None, Option(metavar="C", help="The column with domain labels, or `folder`.")]
Annotator = Annotated[
    str | None, Option(metavar="builtin|spark-nlp", help="What splits, tags and lemmatises.")
]
Master = Annotated[str | None, Option(metavar="URL", help="Spark's master. By default, all of this machine.")]


def gather(
    config: str | None, assignments: list[str] | None, text_column: list[str] | None, **named: str | None
) -> Given:
    """The file's settings, then the named options, then --set."""
    options = {f"corpus.{key}" if key.endswith("_column") else key: value for key, value in named.items()}
    options["corpus.text_column"] = ",".join(text_column or ())
    given = {key: value for key, value in options.items() if value}
    return (_read_config(config) if config else {}) | given | from_assignments(assignments or [])


def _read_config(path: str) -> Given:
    from conceito.text.decoding import decode

    try:
        with open(path, "rb") as file:
            return from_toml(decode(file.read()), path)
    except OSError as error:
        raise UserError(f"Cannot read the settings file {path}: {error.strerror}.") from None
