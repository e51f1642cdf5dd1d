"""DataFrames to records, and the last steps that every reader shares. All of it is Spark SQL."""

import re
import unicodedata

from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F
from pyspark.sql.pandas.types import from_arrow_type
from pyspark.sql.types import ArrayType, DoubleType, FloatType, MapType, StructType

from conceito.config.corpus import CorpusSettings
from conceito.corpus import columns
from conceito.corpus.files import PARAGRAPH_BREAK
from conceito.corpus.records import NO_BYTES, TOO_LARGE
from conceito.spark import nlp_columns
from conceito.tables.corpus import PARSED_TOKEN

_SPACE = r"\s\p{Z}\x{FEFF}\x{200B}"


def project(
    frame: DataFrame,
    settings: CorpusSettings,
    source: Column,
    line: Column,
    folder_labels: Column | None = None,
) -> DataFrame:
    """The chosen columns under the names of RECORDS, as the parsers would give them."""
    chosen = columns.choose(frame.columns, settings)
    paragraphs = [_strings(frame, name) for name in chosen.text]
    text = F.concat_ws(PARAGRAPH_BREAK, *paragraphs)
    labels = _strings(frame, chosen.label) if chosen.label else F.lit(None).cast("array<string>")
    if folder_labels is not None:
        labels = F.when(F.size(labels) > 0, labels).otherwise(folder_labels)
    annotated = nlp_columns.has_annotations(frame.schema)
    parsed = nlp_columns.parsed_tokens(frame, text) if annotated else F.lit(None)
    return frame.select(
        (F.get(_strings(frame, chosen.id), 0) if chosen.id else F.lit(None).cast("string")).alias("id"),
        text.alias("text"),
        labels.alias("labels"),
        parsed.cast(ArrayType(from_arrow_type(PARSED_TOKEN))).alias("parsed"),
        source.alias("source"),
        line.cast("long").alias("line"),
        (~_is_utf8(text)).alias("broken"),
    ).withColumn("reason", F.when(F.col("broken"), "the text is not valid UTF-8"))


def finish(records: DataFrame, settings: CorpusSettings) -> DataFrame:
    """Set aside empty and oversized texts, derive the ids that are missing and tidy the labels.

    Adds `bytes`, and `damage`: a hash of a record that may hide documents whose ids it cannot tell.
    """
    text = F.col("text")
    judged = records.withColumn(
        "reason",
        F.when(F.col("reason").isNotNull(), F.col("reason"))
        .when(F.octet_length(text) > settings.max_document_bytes, TOO_LARGE)
        .when(~_has_words(text), "the text is empty"),
    )
    usable = F.col("reason").isNull()
    given_id = _trim(F.col("id"))
    derived_id = F.lpad(F.lower(F.hex(F.xxhash64(text))), 16, "0")
    # An empty file is no fault in a first build, but it is also what a failed export leaves.
    hides = (F.col("broken") & (F.coalesce(given_id, F.lit("")) == "")) | (F.col("reason") == NO_BYTES)
    labels = _tidy(F.col("labels"), settings.label_separators) if settings.label_column else F.lit(None)
    return judged.select(
        F.when(given_id != "", given_id).when(usable, derived_id).alias("id"),
        F.when(usable, text).alias("text"),
        F.coalesce(labels, F.array().cast("array<string>")).alias("labels"),
        F.when(usable, F.col("parsed")).alias("parsed"),
        "source",
        "line",
        "reason",
        "broken",
        F.when(usable, F.octet_length(text)).alias("bytes"),
        F.when(hides, F.xxhash64(text, "reason")).alias("damage"),
    )


def _strings(frame: DataFrame, name: str) -> Column:
    """A column of values or of lists, as a list of the strings that are not empty."""
    column = frame["`" + name.replace("`", "``") + "`"]
    kind = frame.schema[name].dataType
    values, item = (column, kind.elementType) if isinstance(kind, ArrayType) else (F.array(column), kind)
    if isinstance(item, StructType | MapType | ArrayType):
        raise columns.ColumnError(
            f"the column '{name}' holds objects, not text. Select the field to use first."
        )
    strings = values.cast("array<string>")
    if isinstance(item, FloatType | DoubleType):
        # pandas turns whole numbers into floats when one is missing.
        strings = F.transform(
            values,
            lambda v: F.when(v % 1 == 0, F.format_string("%.0f", v)).when(~F.isnan(v), v.cast("string")),
        )
    if not isinstance(kind, ArrayType):
        # No higher-order function, which would switch off code generation for the whole scan.
        return F.array_remove(F.array(F.coalesce(strings[0], F.lit(""))), "")
    return F.filter(strings, lambda string: string != "")


def _has_words(text: Column) -> Column:
    # The start nearly always settles it, and saves decoding the whole text.
    return text.substr(1, 20).rlike(f"[^{_SPACE}]") | text.rlike(f"[^{_SPACE}]")


def _is_utf8(text: Column) -> Column:
    if hasattr(F, "is_valid_utf8"):
        return F.is_valid_utf8(text)
    # Spark 3.5: a round trip through a Java string changes only bytes that are not UTF-8.
    return text == F.regexp_replace(text, r"\A(?!)", "")


def _trim(text: Column) -> Column:
    return F.regexp_replace(text, f"^[{_SPACE}]+|[{_SPACE}]+$", "")


def _tidy(cells: Column, separators: str) -> Column:
    """Sorted, distinct labels. A cell may hold several, with separators or as pandas prints a list."""

    def split(cell: Column) -> Column:
        printed = F.when(cell.rlike(r"""^\s*\[\s*['"\]]"""), F.from_json(cell, "array<string>"))
        return F.coalesce(
            printed, F.split(cell, f"[{re.escape(separators)}]") if separators else F.array(cell)
        )

    labels = F.transform(F.flatten(F.transform(cells, split)), lambda label: _compose(_trim(label)))
    return F.sort_array(F.array_distinct(F.filter(labels, lambda label: label != "")))


def _compose(label: Column) -> Column:
    """Unicode's NFC for the Latin, Greek and Cyrillic alphabets. Spark SQL has no function for it."""
    rules = []
    for letter in map(chr, range(0xC0, 0x2000)):
        parts = unicodedata.decomposition(letter).split()
        if len(parts) == 2 and not parts[0].startswith("<") and unicodedata.is_normalized("NFC", letter):
            rules.append("".join(chr(int(part, 16)) for part in parts) + letter)
    composed = F.aggregate(
        F.split(F.lit(" ".join(rules)), " "),
        label,
        lambda so_far, rule: F.replace(so_far, rule.substr(1, 2), rule.substr(3, 1)),
    )
    return F.when(label.rlike(r"\p{M}"), composed).otherwise(label)
