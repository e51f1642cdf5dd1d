"""The commands that work on what a store already holds."""

import json
from dataclasses import asdict
from typing import Annotated, Any

from typer import Argument, Option

from conceito.cli import options
from conceito.cli.sessions import spark_for, spark_if_remote
from conceito.cli.terminal import results, say
from conceito.config.resolving import Given
from conceito.errors import UserError
from conceito.store.places import place


def show(
    store: options.Store, term: Annotated[list[str] | None, Argument(help="Any spelling of it.")] = None
) -> None:
    """Print a summary of the current run, or all about one term."""
    from conceito.cli.showing import show_summary, show_term
    from conceito.lookup.index import Index
    from conceito.pipeline.reading import table_reader
    from conceito.store.commits import open_run

    with spark_if_remote(store) as spark:
        run = open_run(place(store, spark))
        if term:
            show_term(results, Index(table_reader(run)), " ".join(term))
        else:
            show_summary(results, run.manifest, table_reader(run))


def export(
    store: options.Store,
    format: Annotated[str, Option(metavar="skos|tbx|synonyms|xlsx", help="What to write.")],
    output: Annotated[str, Option("--output", "-o", metavar="FILE", help="The file to write.")],
    base_uri: Annotated[str | None, Option(metavar="URI", help="What SKOS's URIs start with.")] = None,
) -> None:
    """Write the thesaurus for other tools."""
    from conceito import api

    with spark_if_remote(store, output) as spark:
        api.open(store, spark).export(format, output, base_uri)
    say(f"Wrote {output}")


def evaluate(
    store: options.Store,
    corpus: options.Corpus = None,
    terms: Annotated[str | None, Option(metavar="FILE", help="Gold terms, one a line.")] = None,
    groups: Annotated[
        str | None, Option(metavar="FILE", help="A term and its gold group on each line.")
    ] = None,
    label_column: options.LabelColumn = None,
    text_column: options.TextColumn = None,
    language: options.Language = None,
    assignments: options.Assignments = None,
    as_json: Annotated[bool, Option("--json", help="Print the scores as JSON.")] = False,
    master: options.Master = None,
) -> None:
    """Score a run against your own gold terms, groups, or labelled corpus."""
    from conceito import api
    from conceito.cli.answers import show_domain_scores, show_scores

    if not (terms or groups or corpus):
        raise UserError(
            "Give something to score against: --terms FILE, --groups FILE, or CORPUS --label-column C."
        )
    scores: dict[str, Any] = {}
    if terms or groups:
        with spark_if_remote(store) as spark:
            thesaurus = api.open(store, spark)
            scores |= {"terms": thesaurus.evaluate_terms(terms)} if terms else {}
            scores |= {"groups": thesaurus.evaluate_groups(groups)} if groups else {}
    given = options.gather(None, assignments, text_column, label_column=label_column, language=language)
    domains = _score_domains(store, corpus, given, master) if corpus else None
    if as_json:
        print(json.dumps(scores | ({"domains": asdict(domains)} if domains else {}), indent=2))
        return
    for name, values in scores.items():
        show_scores(results, name.title(), values)
    if domains:
        show_domain_scores(results, domains)


def runs(
    store: options.Store,
    latest: Annotated[bool, Option("--latest", help="Print only the current run's path.")] = False,
) -> None:
    """List the runs that a store keeps."""
    from conceito.cli.showing import show_runs
    from conceito.pipeline.history import list_runs

    with spark_if_remote(store) as spark:
        kept = list_runs(place(store, spark))
        if latest:
            print(kept[0].folder)
        else:
            show_runs(results, [run.manifest for run in kept])


def rollback(store: options.Store, run: Annotated[str, Argument(help="The run's name or number.")]) -> None:
    """Make an earlier run the current one."""
    from conceito.pipeline.history import roll_back

    with spark_if_remote(store) as spark:
        say(f"The current run is {roll_back(place(store, spark), run).folder}")


def _score_domains(store: str, corpus: list[str], given: Given, master: str | None) -> Any:
    from conceito.pipeline.request import reading_settings, stored_settings
    from conceito.store.commits import open_run

    stored = stored_settings(store)
    settings = reading_settings({"corpus.label_column": stored.corpus.label_column} | given)
    with spark_for(corpus, stored, master) as spark:
        from conceito.pipeline.analyser import Analyser
        from conceito.pipeline.evaluating import evaluate_domains

        return evaluate_domains(spark, corpus, Analyser.of(open_run(place(store, spark))), settings)
