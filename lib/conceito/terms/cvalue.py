"""C-Value (Frantzi and Ananiadou, 1999), which is equation 1 of Moraes and Strube de Lima."""

from pyspark.sql import Column
from pyspark.sql import functions as F


def cvalue(
    words: Column, frequency: Column, nested_in: Column, nesting_frequency: Column, printed: bool
) -> Column:
    """`nested_in` is |S(t)|, and `nesting_frequency` the sum of f(s) over it.

    The paper prints no bracket round the difference; `printed` follows it.
    """
    discount = nesting_frequency / F.greatest(nested_in, F.lit(1))
    if printed:
        return F.log2(words) * frequency - discount
    return F.log2(words) * (frequency - discount)
