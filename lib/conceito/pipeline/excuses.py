"""Tells a document that was deleted from one that the input merely cannot show.

The inventory notes the `damage` that each document was last seen beside. Damage that did not hide it then
does not hide it now, so a line that has always been broken blocks no deletion.
"""

from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F

from conceito.pipeline.intake import Intake


def with_damage(documents: DataFrame, intake: Intake, name: str) -> DataFrame:
    """Adds one hash of all the damage in each document's `source`, or null if there is none.

    Files of one name count as one, since a file may have been moved or compressed.
    """
    if not intake.damaged:
        return documents.withColumn(name, F.lit(None).cast("long"))
    damaged = intake.records.where("damage IS NOT NULL").groupBy(_stem().alias("stem"))
    told = documents.withColumn("stem", _stem()).join(
        damaged.agg(F.xxhash64(F.bit_xor("damage"), F.count("*")).alias(name)), "stem", "left"
    )
    return told.drop("stem")


def with_excuses(inventory: DataFrame, intake: Intake, append: bool, listed: DataFrame | None) -> DataFrame:
    """Adds whether a document is `excused`, so that it stays even if the input does not show it."""
    if not (append or intake.damaged):
        return inventory.withColumn("excused", F.lit(False))
    maybe_hidden = inventory.withColumn("hidden", F.lit(True)) if append else _with_hidden(inventory, intake)
    set_aside = intake.records.where("reason IS NOT NULL AND id IS NOT NULL").select("id", "broken")
    if listed:
        set_aside = set_aside.union(listed.withColumn("broken", F.lit(False)))
    told = maybe_hidden.join(set_aside.groupBy("id").agg(F.min("broken").alias("broken")), "id", "left")
    return told.withColumn("excused", F.coalesce("broken", "hidden"))


def _with_hidden(inventory: DataFrame, intake: Intake) -> DataFrame:
    files = intake.records.groupBy("source").agg(
        F.expr("any(damage IS NOT NULL) AS damaged"),
        F.expr("any(damage IS NOT NULL AND line IS NULL) AS cut_short"),
    )
    told = with_damage(inventory, intake, "damage_now").join(files, "source", "left")
    newly_damaged = "damaged IS NOT FALSE AND damage_now IS NOT NULL AND NOT damage_now <=> damage"
    return told.withColumn("hidden", F.expr(f"cut_short OR ({newly_damaged})"))


def _stem() -> Column:
    """A source's name, without its folders and suffixes."""
    return F.regexp_replace(F.substring_index("source", "/", -1), r"(\.[A-Za-z]\w*)+$", "")
