"""Parquet read by Spark itself: one scan for each layout of the columns that matter."""

import json
import re
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress

import pyarrow as pa
import pyarrow.parquet as pq
from pyspark.sql import Column, DataFrame, SparkSession
from pyspark.sql import functions as F
from pyspark.sql.pandas.types import from_arrow_type
from pyspark.sql.types import StructField, StructType

from conceito.config.corpus import CorpusSettings
from conceito.corpus import columns
from conceito.corpus.files import FAILURES, CorpusFile, Opener
from conceito.corpus.frames import project
from conceito.corpus.scans import load, source_of_row, spark_can_open

_ANNOTATION_FIELDS = ("begin", "end", "result", "metadata")
_SPARK_SCHEMA = b"org.apache.spark.sql.parquet.row.metadata"


def read_schemas(openers: Mapping[CorpusFile, Opener]) -> dict[CorpusFile, pa.Schema]:
    """The schema of each Parquet file whose footer can be read."""
    schemas = {}
    for file, open_source in openers.items():
        if file.format == "parquet" and not file.packing:
            with suppress(*FAILURES), open_source(file.source) as stream:
                schemas[file] = pq.ParquetFile(stream).schema_arrow
    return schemas


def layouts(schemas: Mapping[CorpusFile, pa.Schema], settings: CorpusSettings) -> dict[str, list[CorpusFile]]:
    """The files that Spark can read well, by the JSON of their schema. The rest are for the Python reader."""
    groups = defaultdict(list)
    for file, schema in schemas.items():
        if spark_can_open(file.source) and (layout := _layout(schema, settings)):
            groups[layout.json()].append(file)
    return groups


def scan(spark: SparkSession, layout: str, files: list[CorpusFile], settings: CorpusSettings) -> DataFrame:
    reader = spark.read.format("parquet").schema(StructType.fromJson(json.loads(layout)))
    frame = load(spark, reader, [file.source for file in files])
    source = source_of_row()
    return project(frame, settings, source, F.col("_metadata.row_index") + 1, _folder_labels(source, files))


def _layout(schema: pa.Schema, settings: CorpusSettings) -> StructType | None:
    try:
        chosen = columns.choose(schema.names, settings)
    except columns.ColumnError:
        return None
    names = [name for name in dict.fromkeys([*chosen.text, chosen.id, chosen.label]) if name is not None]
    lowered = [name.lower() for name in schema.names]
    if any(lowered.count(name.lower()) > 1 or not _plain(schema.field(name).type) for name in names):
        return None
    fields = [StructField(name, from_arrow_type(_plain(schema.field(name).type))) for name in names]
    return StructType(fields + _annotations(schema))


def _plain(kind: pa.DataType) -> pa.DataType | None:
    """The simplest name for strings, integers and lists of them; None for any other type."""
    if pa.types.is_dictionary(kind):
        return _plain(kind.value_type)
    if _is_list(kind):
        item = _plain(kind.value_type)
        return pa.list_(item) if item and not _is_list(item) else None
    if re.fullmatch("(large_)?string(_view)?", str(kind)):
        return pa.string()
    return kind if pa.types.is_signed_integer(kind) else None


def _is_list(kind: pa.DataType) -> bool:
    return pa.types.is_list(kind) or pa.types.is_large_list(kind)


def _annotations(schema: pa.Schema) -> list[StructField]:
    """Spark NLP's columns without their embeddings, and with the metadata that says what each is."""
    written = json.loads((schema.metadata or {}).get(_SPARK_SCHEMA, "{}")).get("fields", [])
    metadata = {field["name"]: field.get("metadata") for field in written}
    found = []
    for column in schema:
        if _is_list(column.type) and pa.types.is_struct(item := column.type.value_type):
            kept = [
                field
                for field in item
                if field.name in _ANNOTATION_FIELDS and "null" not in _leaves(field.type)
            ]
            if len(kept) >= 3:
                kind = from_arrow_type(pa.list_(pa.struct(kept)))
                found.append(StructField(column.name, kind, metadata=metadata.get(column.name)))
    return found


def _leaves(kind: pa.DataType) -> set[str]:
    children = [kind.field(index).type for index in range(kind.num_fields)]
    return set().union(*map(_leaves, children)) if children else {str(kind)}


def _folder_labels(source: Column, files: list[CorpusFile]) -> Column | None:
    by_folder = {file.source.rpartition("/")[0]: [file.label] for file in files if file.label}
    if not by_folder:
        return None
    labels = F.from_json(F.lit(json.dumps(by_folder)), "map<string, array<string>>")
    return F.try_element_at(labels, F.regexp_replace(source, "/[^/]*$", ""))
