"""A corpus as a lazy DataFrame of RECORDS."""

from collections.abc import Sequence
from functools import reduce

from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

from conceito.config.corpus import CorpusSettings
from conceito.corpus import columns, parquet, preflight
from conceito.corpus.files import CorpusFile, Opener
from conceito.corpus.frames import finish, project
from conceito.corpus.listing import LocalFiles, list_files
from conceito.corpus.remote import scan_remote
from conceito.corpus.scans import scan_local
from conceito.errors import UserError
from conceito.spark.hadoop import HadoopFiles

FRAME_SOURCE = "DataFrame"


def read(
    spark: SparkSession, paths: Sequence[str], settings: CorpusSettings, skip: Sequence[str] = ()
) -> DataFrame:
    """The records in these files, folders and globs, leaving out the folders in `skip`."""
    if not paths:
        raise UserError("No corpus was given. Name the files or folders that hold the texts.")
    listing = list_files(spark, paths, skip, settings.label_column)
    openers: dict[CorpusFile, Opener] = dict.fromkeys(listing.local, LocalFiles().open)
    if listing.remote:
        openers |= dict.fromkeys(listing.remote, HadoopFiles(spark).open)
    schemas = parquet.read_schemas(openers)
    preflight.check(openers, schemas, settings)

    layouts = parquet.layouts(schemas, settings)
    scans = [parquet.scan(spark, layout, files, settings) for layout, files in layouts.items()]
    scanned = {file for files in layouts.values() for file in files}
    for scan, files in ((scan_local, listing.local), (scan_remote, listing.remote)):
        if rest := [file for file in files if file not in scanned]:
            scans.append(scan(spark, rest, settings))
    return finish(reduce(lambda union, scan: union.unionByName(scan), scans), settings)


def from_frame(frame: DataFrame, settings: CorpusSettings) -> DataFrame:
    """The rows of a caller's DataFrame as records."""
    columns.require_named(frame.columns, settings)
    try:
        return finish(project(frame, settings, F.lit(FRAME_SOURCE), F.lit(None)), settings)
    except columns.ColumnError as error:
        raise columns.ColumnError(f"In the DataFrame, {error}") from None
