"""The commands that are Spark jobs: build, annotate and domains."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from typer import Option

from conceito.cli import options
from conceito.cli.terminal import results, say, watch
from conceito.config.resolving import Given, resolve
from conceito.errors import UserError
from conceito.pipeline.progress import Progress

if TYPE_CHECKING:
    from conceito.pipeline.answering import Written

Output = Annotated[str, Option("--output", "-o", metavar="DIR", help="The folder to write to.")]


def build(
    store: Annotated[str, Option("--output", "-o", metavar="STORE", help="The store to create or refresh.")],
    corpus: options.Corpus = None,
    config: options.Config = None,
    assignments: options.Assignments = None,
    preset: Annotated[str | None, Option(metavar="paper|default", help="`paper` follows the papers.")] = None,
    language: options.Language = None,
    text_column: options.TextColumn = None,
    id_column: options.IdColumn = None,
    label_column: options.LabelColumn = None,
    annotator: options.Annotator = None,
    append: Annotated[bool, Option("--append", help="CORPUS holds only new and changed documents.")] = False,
    delete_ids: Annotated[
        str | None, Option(metavar="FILE", help="Remove these documents, one id a line.")
    ] = None,
    full: Annotated[bool, Option("--full", help="Annotate and cluster everything again.")] = False,
    allow_shrink: Annotated[
        bool, Option("--allow-shrink", help="Let over a third of the documents go.")
    ] = False,
    master: options.Master = None,
) -> None:
    """Create a store, or bring it up to date with a corpus."""
    from conceito.cli.sessions import spark_for
    from conceito.pipeline.request import Request, read_ids
    from conceito.store.places import place

    named = {"preset": preset, "language": language, "annotator": annotator}
    given = options.gather(
        config, assignments, text_column, id_column=id_column, label_column=label_column, **named
    )
    request = Request(given, append, read_ids(delete_ids) if delete_ids else (), full, allow_shrink)
    with spark_for(
        [*(corpus or ()), f"{store}/segments"], request.settings_before_spark(store), master
    ) as spark:
        from conceito.cli.showing import show_summary, show_warnings
        from conceito.pipeline import build as pipeline
        from conceito.pipeline.reading import table_reader

        outcome = pipeline.build(spark, corpus or None, place(store, spark), request, Progress(watch))
        run = outcome.run
        if outcome.published:
            show_summary(results, run.manifest, table_reader(run))
            say(f"\nTables: {run.folder}\nReport: {run.folder}/report.html")
        else:
            show_warnings(results, outcome.warnings)
            say(f"Nothing has changed, so nothing was published. The current run is {run.folder}")


def annotate(
    output: Output,
    corpus: options.Corpus = None,
    config: options.Config = None,
    assignments: options.Assignments = None,
    language: options.Language = None,
    text_column: options.TextColumn = None,
    id_column: options.IdColumn = None,
    annotator: options.Annotator = None,
    master: options.Master = None,
) -> None:
    """Write a corpus's tokens, with their tags, lemmas and roles."""
    from conceito.cli.sessions import SMALL_INPUT_FOR_TOKENS_BYTES, spark_for
    from conceito.store.outputs import require_output
    from conceito.store.places import place

    given = options.gather(
        config, assignments, text_column, id_column=id_column, language=language, annotator=annotator
    )
    settings = resolve(given)
    with spark_for(corpus or [], settings, master, SMALL_INPUT_FOR_TOKENS_BYTES) as spark:
        from conceito.pipeline.answering import write_tokens

        require_output(out := place(output, spark))
        _report(write_tokens(spark, corpus or [], out, settings, Progress(watch)))


def domains(
    store: options.Store,
    corpus: options.Corpus = None,
    output: Annotated[
        str | None, Option("--output", "-o", metavar="DIR", help="The folder to write to.")
    ] = None,
    text: Annotated[str | None, Option(help="Answer for this text, instead of a corpus.")] = None,
    plot: Annotated[
        str | None, Option(metavar="FILE", help="Draw the text's curves, as .svg or .png.")
    ] = None,
    curves: Annotated[bool, Option("--curves", help="Also write every word's domain curves.")] = False,
    config: options.Config = None,
    assignments: options.Assignments = None,
    language: options.Language = None,
    text_column: options.TextColumn = None,
    id_column: options.IdColumn = None,
    master: options.Master = None,
) -> None:
    """Say what each document and passage of a corpus, or of one text, is about."""
    given = options.gather(config, assignments, text_column, id_column=id_column, language=language)
    if text is not None and not (corpus or output):
        _domains_of_text(store, text, plot)
    elif corpus and output and text is None and not plot:
        _domains_of_corpus(store, corpus, output, curves, given, master)
    else:
        raise UserError("Give either `CORPUS... -o DIR`, or `--text TEXT` and perhaps `--plot FILE`.")


def _domains_of_text(store: str, text: str, plot: str | None) -> None:
    from conceito.api.thesaurus import analyse_text
    from conceito.cli.answers import show_domains
    from conceito.cli.sessions import spark_for, spark_if_remote
    from conceito.pipeline.analyser import Analyser
    from conceito.pipeline.request import stored_settings
    from conceito.store.commits import open_run
    from conceito.store.places import place

    stored = stored_settings(store)
    with spark_if_remote(store) if stored.annotator == "builtin" else spark_for([], stored) as spark:
        analyser = Analyser.of(open_run(place(store, spark)))
        tables = analyse_text(text, analyser, analyser.domain_tables(curves=bool(plot)), spark)
    show_domains(results, text, tables)
    if plot:
        from conceito.domains.plot import save_plot

        save_plot(tables["curves"], plot)
        say(f"Curves: {plot}")


def _domains_of_corpus(
    store: str, corpus: list[str], output: str, curves: bool, given: Given, master: str | None
) -> None:
    from conceito.cli.sessions import spark_for
    from conceito.pipeline.request import reading_settings, stored_settings
    from conceito.store.commits import open_run
    from conceito.store.outputs import require_output
    from conceito.store.places import place

    settings = reading_settings(given)
    with spark_for(corpus, stored_settings(store), master) as spark:
        from conceito.pipeline.analyser import Analyser
        from conceito.pipeline.answering import write_domains

        require_output(out := place(output, spark))
        analyser = Analyser.of(open_run(place(store, spark)))
        _report(write_domains(spark, corpus, out, analyser, settings, curves, Progress(watch)))


def _report(written: Written) -> None:
    say("{read:,} documents read: {used:,} used, {rejected:,} rejected.".format_map(written.counts))
    for table in written.tables:
        say(f"Table: {table}")
