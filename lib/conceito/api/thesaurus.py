"""A published run, to read, to search, and to apply to new text."""

from __future__ import annotations

import os
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, overload

import pyarrow as pa

from conceito.config.corpus import CorpusSettings
from conceito.errors import UserError
from conceito.evaluation.groups import score_groups
from conceito.evaluation.terms import score_terms
from conceito.lookup.index import Entry, Expansion, Index
from conceito.pipeline.history import list_runs, roll_back
from conceito.pipeline.reading import table_reader
from conceito.store.commits import open_run
from conceito.store.places import place
from conceito.store.runs import Run

if TYPE_CHECKING:
    from pyspark.sql import DataFrame, SparkSession

    from conceito.pipeline.analyser import Analyser

Path = str | os.PathLike[str]


@dataclass(frozen=True)
class Concept:
    concept_id: int
    label: str
    weight: float


@dataclass(frozen=True)
class Domain:
    """A text's domain, or `unknown`; the likely ones; and the words that decided."""

    domain: str
    probability: float
    domains: dict[str, float]
    words: list[str]


@dataclass(frozen=True)
class Passage:
    start: int
    end: int
    domain: str
    probability: float
    words: list[str]


class Thesaurus:
    """One run of a store. It does not change when the store is refreshed; open the store again for that."""

    def __init__(self, run: Run, spark: SparkSession | None = None) -> None:
        self._run, self._spark = run, spark
        self._read = table_reader(run)
        self._index = Index(self._read)

    def __repr__(self) -> str:
        counts = self.manifest["counts"]
        return f"<Thesaurus of {counts['terms']:,} terms in {counts['concepts']:,} concepts at {self.path}>"

    @property
    def path(self) -> str:
        return self._run.folder.path

    @property
    def manifest(self) -> dict[str, Any]:
        return self._run.manifest

    def table(self, name: str) -> pa.Table:
        """A whole table, such as `concepts`. Call `.to_pandas()` on it for a pandas DataFrame."""
        return self._run.table(name)

    def find(self, spelling: str) -> Entry | None:
        """All about one term, by any of its spellings."""
        return self._index.find(spelling)

    def suggest(self, spelling: str) -> list[str]:
        """The labels of terms that are spelt nearly so."""
        return self._index.suggest(spelling)

    def expand(self, query: str, narrower: bool = True) -> list[Expansion]:
        """The terms in a query, each with its variants, synonyms and narrower terms."""
        return self._index.expand(query, narrower)

    @overload
    def concepts_of(self, text: str) -> list[Concept]: ...
    @overload
    def concepts_of(self, text: DataFrame, **columns: str) -> DataFrame: ...
    def concepts_of(self, text: str | DataFrame, **columns: str) -> list[Concept] | DataFrame:
        """A string's concepts, the strongest first; or a DataFrame's `document_concepts`.

        Here and below, `text_column` and `id_column` name a DataFrame's columns if they are not the usual.
        """
        if not isinstance(text, str):
            return self._of_frame(text, "document_concepts", columns)
        labels = {row["concept_id"]: row["label"] for row in self._read("concepts").to_pylist()}
        rows = self._of_text(text, "document_concepts")
        return [Concept(row["concept_id"], labels[row["concept_id"]], row["weight"]) for row in rows]

    @overload
    def domain_of(self, text: str) -> Domain: ...
    @overload
    def domain_of(self, text: DataFrame, **columns: str) -> DataFrame: ...
    def domain_of(self, text: str | DataFrame, **columns: str) -> Domain | DataFrame:
        """A string's domain; or a DataFrame's `documents`."""
        if not isinstance(text, str):
            return self._of_frame(text, "documents", columns)
        (row,) = self._of_text(text, "documents")
        likely = {each["domain"]: each["probability"] for each in row["domains"]}
        return Domain(row["domain"], row["probability"], likely, row["words"])

    @overload
    def passages_of(self, text: str) -> list[Passage]: ...
    @overload
    def passages_of(self, text: DataFrame, **columns: str) -> DataFrame: ...
    def passages_of(self, text: str | DataFrame, **columns: str) -> list[Passage] | DataFrame:
        """A string's stretches of one domain; or a DataFrame's `passages`."""
        if not isinstance(text, str):
            return self._of_frame(text, "passages", columns)
        rows = self._of_text(text, "passages")
        return [Passage(r["start"], r["end"], r["domain"], r["probability"], r["words"]) for r in rows]

    def export(self, format: str, path: Path, base_uri: str | None = None) -> None:
        """Write `skos`, `tbx`, `synonyms` or `xlsx`."""
        from conceito.exports.formats import export

        content = export(format, self.manifest, self._read, base_uri)
        file = place(path, self._spark)
        try:
            file.write(content)
        except OSError as error:
            raise UserError(f"Cannot write {file}: {error.strerror or error}. Name another file.") from None

    def evaluate_terms(self, gold: Path) -> dict[str, float]:
        """Precision, recall and average precision against a file with a term on each line."""
        return score_terms(self._run.table("terms", ["term", "forms", "selected"]), os.fspath(gold))

    def evaluate_groups(self, gold: Path) -> dict[str, float]:
        """Purity and entropy against a file with a term and its group on each line."""
        return score_groups(self._read("terms"), self._read("concept_terms"), os.fspath(gold))

    @cached_property
    def _analyser(self) -> Analyser:
        from conceito.pipeline.analyser import Analyser

        return Analyser.of(self._run)

    def _of_text(self, text: str, name: str) -> list[dict[str, Any]]:
        return analyse_text(text, self._analyser, [name], self._spark)[name].to_pylist()

    def _of_frame(self, frame: DataFrame, name: str, columns: dict[str, Any]) -> DataFrame:
        from conceito.pipeline.answering import answer_frame

        return answer_frame(frame, CorpusSettings(**columns), self._analyser, name)


def analyse_text(
    text: str, analyser: Analyser, names: list[str], spark: SparkSession | None
) -> dict[str, pa.Table]:
    if analyser.settings.annotator == "builtin":
        return analyser.analyse_text(text, names)
    from conceito.pipeline.answering import answer_text

    return answer_text(text, analyser, names, spark)


def open(store: Path, spark: SparkSession | None = None) -> Thesaurus:
    """A store's current run, or one run by its folder. Only a store on another file system needs `spark`."""
    return Thesaurus(open_run(place(store, spark)), spark)


def runs(store: Path, spark: SparkSession | None = None) -> list[Thesaurus]:
    """The runs that a store keeps, the current one first."""
    return [Thesaurus(run, spark) for run in list_runs(place(store, spark))]


def rollback(store: Path, run: str | int, spark: SparkSession | None = None) -> Thesaurus:
    """Make an earlier run the current one, by its name or number."""
    return Thesaurus(roll_back(place(store, spark), str(run)), spark)
