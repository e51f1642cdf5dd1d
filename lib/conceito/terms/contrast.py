"""How much commoner a term is in the corpus than in the general language."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from conceito.errors import UserError
from conceito.spark.frames import collect
from conceito.text.arrays import to_numpy

# Frequencies are on the Zipf scale: log10 of the occurrences in a billion words.
_RAREST = 2.25  # so that a misprint is no more special than a rare word
_PHRASE_RARITY = 0.7  # a phrase is rarer than its words
_REFERENCE_WORDS = 150_000


def contrast(labels: pa.Array, frequency: np.ndarray, tokens: int, general: pa.Table) -> np.ndarray:
    """ln(share of the corpus / share of the general language). `general` has `word` and `zipf`."""
    words = pc.split_pattern_regex(pc.utf8_lower(labels), "[ -]")
    known = general["zipf"].take(pc.index_in(words.values, general["word"].combine_chunks()))
    floor = max(_RAREST, pc.min(general["zipf"]).as_py())
    zipfs = np.maximum(to_numpy(known.fill_null(0)).astype(np.float64), floor)
    offsets = to_numpy(words.offsets)
    lengths = np.diff(offsets)
    zipf = np.add.reduceat(zipfs, offsets[:-1]) / lengths - _PHRASE_RARITY * (lengths > 1)
    return np.log(frequency / tokens) - (zipf - 9) * np.log(10)


def reference_frequencies(texts: DataFrame) -> pa.Table:
    """The commonest words of a user's own reference corpus, in the form of a pack's frequencies."""
    words = texts.select(F.explode(F.split(F.lower("text"), r"[^\p{L}\p{M}\p{N}]+")).alias("word"))
    counts = words.where("word != ''").groupBy("word").count()
    common = collect(counts.orderBy(F.desc("count"), "word").limit(_REFERENCE_WORDS))
    if not len(common):
        raise UserError("The corpus that terms.reference names has no words.")
    count = to_numpy(common["count"])
    # The empty word stands for those never seen, at half an occurrence.
    zipf = 9 + np.log10(np.append(count, 0.5) / count.sum())
    return pa.table({"word": [*pc.utf8_normalize(common["word"], "NFC").to_pylist(), ""], "zipf": zipf})
