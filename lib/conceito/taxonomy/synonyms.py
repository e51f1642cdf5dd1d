"""Terms that can replace each other in a search."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from conceito.taxonomy.links import Link, links_of
from conceito.text.arrays import to_numpy

_ACRONYM_CONFIDENCE = 0.98


def acronym_links(terms: pa.Table) -> list[Link]:
    """From each acronym to the long forms that the text defines it by."""
    acronym = to_numpy(pc.index_in(terms["acronym_id"], terms["term_id"].combine_chunks()).fill_null(-1))
    long_form = np.flatnonzero(acronym >= 0)
    confidence = np.full(len(long_form), _ACRONYM_CONFIDENCE)
    return links_of(
        acronym[long_form], long_form, confidence, ["acronym defined in the text"] * len(long_form)
    )
