"""The `conceito` command, and what becomes of its failures."""

import atexit
import gc
import io
import re
import sys
from typing import Annotated

import typer

from conceito import __version__
from conceito.cli import inspecting, jobs
from conceito.cli.terminal import complain
from conceito.errors import UserError, user_errors_from_executors

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
for command in (
    jobs.build,
    jobs.annotate,
    jobs.domains,
    inspecting.show,
    inspecting.export,
    inspecting.evaluate,
    inspecting.runs,
    inspecting.rollback,
):
    app.command()(command)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"conceito {__version__}")
        raise typer.Exit


@app.callback()
def _about(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Turn a Portuguese or English corpus into a thesaurus: terms, concepts, links and domains."""


def main(*command: str) -> None:
    """Runs the command line, after `command` if a job names one. Exits with 2 if the user must fix something."""
    # Python would spend a quarter of a second collecting its libraries as it exits.
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A term that the locale cannot spell must not fail a build that has published.
        sys.stdout.reconfigure(errors="replace")
    try:
        with user_errors_from_executors():
            app([*command, *sys.argv[1:]], prog_name="conceito")
    except UserError as error:
        complain(str(error))
        sys.exit(2)
    except OSError as error:
        complain(str(error))
        sys.exit(2 if isinstance(error, PermissionError | NotADirectoryError) else 1)
    except Exception as error:
        # What fails in the JVM arrives as the text of its stack trace.
        if cause := re.search(r"No space left on device|OutOfMemoryError.*|Disk quota exceeded", str(error)):
            complain(f"Spark failed, and nothing was published: {cause[0]}.")
            sys.exit(1)
        raise
