"""Links from acronyms to the long forms that the text defines them by."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from conceito.taxonomy.links import Link, links_of
from conceito.taxonomy.neighbours import cosines
from conceito.text.arrays import to_numpy
from conceito.text.vectors import Vectors

_CONFIDENCE = 0.98
# For the rarer long forms of an acronym that has several.
_RIVAL_CONFIDENCE = 0.6
_SAME_SUBJECT = 0.6


def acronym_links(terms: pa.Table, vectors: Vectors) -> list[Link]:
    found = to_numpy(pc.index_in(terms["acronym_id"], terms["term_id"].combine_chunks()).fill_null(-1))
    long_form = np.flatnonzero(found >= 0)
    acronym = found[long_form]
    # Case does not part entries, so the entry of FIM may be mostly the word *fim*.
    is_word = to_numpy(pc.utf8_is_lower(terms["label"]))[acronym]
    kept = ~is_word | (cosines(vectors.topical, acronym, long_form) >= _SAME_SUBJECT)
    acronym, long_form = acronym[kept], long_form[kept]

    frequency = to_numpy(terms["frequency"])[long_form]
    commonest = np.zeros(len(terms), int)
    np.maximum.at(commonest, acronym, frequency)
    confidence = np.where(frequency == commonest[acronym], _CONFIDENCE, _RIVAL_CONFIDENCE)
    return links_of(acronym, long_form, confidence, ["acronym defined in the text"] * len(acronym))
