"""Jobs that answer for every document of a corpus: its tokens, or its concepts and domains."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import pyarrow as pa
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

from conceito.annotation.records import token_rows
from conceito.config.corpus import CorpusSettings
from conceito.config.settings import Settings
from conceito.errors import UserError
from conceito.pipeline.analyser import SCHEMAS, Analyser
from conceito.pipeline.annotating import map_annotated, spread
from conceito.pipeline.intake import Intake, Source, read_records, require_documents, take_in, with_guesses
from conceito.pipeline.progress import Progress
from conceito.spark.caches import Caches
from conceito.spark.frames import collect, distribute
from conceito.spark.hadoop import parallelism
from conceito.spark.packets import pack, packet_schema, unpack
from conceito.store.outputs import prepare_output
from conceito.store.places import Place
from conceito.tables.corpus import REJECTED
from conceito.tables.tokens import TOKENS
from conceito.text import packs
from conceito.text.tokens import Annotation


@dataclass(frozen=True)
class Written:
    counts: dict[str, int]
    tables: list[Place]


def tokens_of(records: DataFrame, language: str, settings: Settings) -> DataFrame:
    def rows(piece: pa.RecordBatch, annotation: Annotation) -> Iterator[pa.Table]:
        yield token_rows(piece["id"], annotation)

    return map_annotated(records.where("reason IS NULL"), language, settings, rows, TOKENS.schema)


def answers_of(records: DataFrame, analyser: Analyser, names: list[str]) -> DataFrame:
    """Packets of the tables with these names. A document that was set aside is answered as an empty one."""
    packet = packet_schema({name: SCHEMAS[name] for name in names})

    def packets(piece: pa.RecordBatch, annotation: Annotation) -> Iterator[pa.Table]:
        for name, rows in analyser.analyse(piece["id"], annotation, names).items():
            yield from pack(packet, name, rows)

    usable = F.col("reason").isNull()
    emptied = {
        "text": F.when(usable, F.col("text")).otherwise(""),
        "parsed": F.when(usable, F.col("parsed")),
        "reason": F.lit(None).cast("string"),
    }
    documents = records.where("id IS NOT NULL").withColumns(emptied)
    return map_annotated(documents, analyser.locator.language, analyser.settings, packets, packet)


def answer_frame(frame: DataFrame, settings: CorpusSettings, analyser: Analyser, name: str) -> DataFrame:
    """One table for a caller's DataFrame, whose text is trusted to be in the run's language."""
    return unpack(answers_of(read_records(frame.sparkSession, frame, settings, []), analyser, [name]), name)


def answer_text(
    text: str, analyser: Analyser, names: list[str], spark: SparkSession | None
) -> dict[str, pa.Table]:
    """For a run whose annotator needs Spark."""
    if not (spark := spark or SparkSession.getActiveSession()):
        raise UserError("This store is annotated by Spark NLP. Start a SparkSession that has its JAR.")
    frame = distribute(spark, pa.table({"id": ["text"], "text": [text]}))
    return {name: collect(answer_frame(frame, CorpusSettings(), analyser, name)) for name in names}


def write_tokens(
    spark: SparkSession, source: Source, out: Place, settings: Settings, progress: Progress
) -> Written:
    with Caches() as caches:
        with progress.stage("read", "Reading the corpus"):
            intake = survey(spark, source, settings, settings.language, [out.path], caches)
        with progress.stage("annotate", f"Annotating {intake.used:,} documents"):
            return _write(out, {TOKENS.name: tokens_of(intake.records, intake.language, settings)}, intake)


def write_domains(
    spark: SparkSession,
    source: Source,
    out: Place,
    analyser: Analyser,
    settings: Settings,
    curves: bool,
    progress: Progress,
) -> Written:
    """`settings` are those for reading this corpus."""
    with Caches() as caches:
        with progress.stage("read", "Reading the corpus"):
            intake = survey(spark, source, settings, analyser.locator.language, [out.path], caches)
        with progress.stage("domains", f"Finding the domains of {intake.used:,} documents"):
            names = analyser.domain_tables(curves)
            packets = caches.keep(answers_of(intake.records, analyser, names))
            return _write(out, {name: unpack(packets, name) for name in names}, intake)


def survey(
    spark: SparkSession, source: Source, settings: Settings, language: str, skip: list[str], caches: Caches
) -> Intake:
    """The records, spread over the cores. A language that the user named is trusted for every one of them."""
    trusted = settings.language != "auto"
    if trusted:
        packs.require(settings.language)
        if settings.language != language:
            raise UserError(f"The store is in '{language}', so it cannot read text in '{settings.language}'.")
    records = read_records(spark, source, settings.corpus, skip).repartition(parallelism(spark), "id")
    intake = take_in(caches.keep(with_guesses(records, trusted)), language, settings.corpus.max_broken_share)
    if not intake.read or language == "auto":
        require_documents(intake)
    return replace(intake, records=spread(intake.records, intake, intake.used))


def _write(out: Place, frames: Mapping[str, DataFrame], intake: Intake) -> Written:
    prepare_output(out, [*frames, REJECTED.name])
    for name, frame in {**frames, REJECTED.name: intake.rejected}.items():
        frame.write.parquet((out / name).uri)
    return Written(intake.counts, [out / name for name in frames])
