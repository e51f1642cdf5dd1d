"""The default ranking: a weighted sum of the logarithms of the measures."""

from pyspark.sql import Column
from pyspark.sql import functions as F

_USUAL_REPEATS, _USUAL_SHARE = 5, 0.02


def burst(frequency: Column, document_frequency: Column, document_tokens: float) -> Column:
    """The log of how far a term outruns prose in its documents, as the cells of a table or encoded data do."""
    usual = max(_USUAL_REPEATS, _USUAL_SHARE * document_tokens)
    return F.log(F.greatest(frequency / (document_frequency * usual), F.lit(1)))


def score(document_tokens: float) -> Column:
    """From the columns of a weighed candidate, and the mean length of a document."""
    frequency, kind = F.col("frequency"), F.col("kind")
    usage = (
        # Adding the frequency keeps a term that is in every document of a small corpus.
        0.2 * F.log(frequency + F.col("tfidf"))
        + 0.15 * F.log("document_frequency")
        + 0.3 * F.col("contrast")
        + 0.7 * F.col("whole") / frequency
        - burst(frequency, F.col("document_frequency"), document_tokens)
    )
    phrase = 0.4 * F.log1p(F.greatest("cvalue", F.lit(0))) - 0.6 * (F.col("words") - 1)
    # Every name is a fixed phrase and rare elsewhere, which would put names first. They go mid-list.
    by_kind = F.when(kind == "name", 1.25 + 0.5 * usage).when(kind == "adjective", usage - 0.5)
    return by_kind.otherwise(usage + phrase)
