"""Makes ids unique without leaving anything to chance."""

from pyspark.sql import DataFrame, Window
from pyspark.sql import functions as F

REPEATED = "the same id and text occur in another record"
CONFLICTING = "the same id has different texts; correct the ids, or use `--id-column none`"


def settle_ids(records: DataFrame, partitions: int, known: DataFrame | None = None) -> DataFrame:
    """RECORDS with a `digest` of their content, partitioned by id, and at most one usable for each id.

    Of records with one id and one text, the first by file and line stays and takes all their labels.
    An id with several texts makes all its records broken. A record whose `id` and `digest` are `known` may
    come without its text, which saves moving it.
    """
    usable, digest = F.col("reason").isNull(), F.xxhash64("_text", "labels", "_parsed")
    hashed = records.withColumns(
        {"_text": F.when(usable, F.xxhash64("text")), "_parsed": F.xxhash64("parsed")}
    )
    if known:
        told = hashed.join(known.select("id", F.col("digest").alias("_known")), "id", "left")
        hashed = told.withColumn("text", F.when(~digest.eqNullSafe(F.col("_known")), F.col("text")))
    in_order = Window.partitionBy("id").orderBy(
        ~usable, F.col("parsed").isNull(), "source", "line", "_parsed"
    )
    same_id = in_order.rowsBetween(Window.unboundedPreceding, Window.unboundedFollowing)
    all_labels = F.collect_set(F.when(usable, F.col("labels"))).over(same_id)
    compared = hashed.repartition(partitions, "id").withColumns(
        {
            "_conflicting": usable & (F.min("_text").over(same_id) != F.max("_text").over(same_id)),
            "_repeated": usable & (F.row_number().over(in_order) > 1),
            # A known record may have gained a label from a twin, which then has the text.
            "text": F.when(usable, F.first("text", ignorenulls=True).over(same_id)),
            "labels": F.sort_array(F.array_distinct(F.flatten(all_labels))),
        }
    )
    reason = (
        F.when(F.col("_conflicting"), CONFLICTING)
        .when(F.col("_repeated"), REPEATED)
        .otherwise(F.col("reason"))
    )
    settled = compared.withColumns({"reason": reason, "broken": F.col("broken") | F.col("_conflicting")})
    return settled.select(*records.columns, digest.alias("digest"))
