"""A candidate's entry: its key, label, spellings and kind, chosen from the spellings that were counted."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from conceito.text.arrays import offsets_of, to_numpy


def choose_spellings(counted: pa.RecordBatch) -> dict[str, pa.Array | np.ndarray]:
    """Columns for each row of `counted`, none of which depends on the order of its `spellings`."""
    lists = counted["spellings"]
    spellings = pa.Table.from_struct_array(lists.flatten()).append_column(
        "row", pc.list_parent_indices(lists)
    )
    merges = [
        ("frequency", "sum"),
        ("base", "sum"),
        ("term", "min"),
        ("head_id", "min"),
        ("acronym_id", "max"),
    ]
    forms = (
        spellings.group_by(["row", "form"], use_threads=False)
        .aggregate(merges)
        # Between equally common spellings, descending order puts lower case first.
        .sort_by([("row", "ascending"), ("frequency_sum", "descending"), ("form", "descending")])
        .combine_chunks()
    )
    row = to_numpy(forms["row"])
    offsets = offsets_of(np.bincount(row))
    inflected = 2 * to_numpy(forms["base_sum"]) < to_numpy(forms["frequency_sum"])
    label = forms.take(np.lexsort((inflected, row))[offsets[:-1]])

    names, adjectives, frequency = (to_numpy(counted[c]) for c in ("names", "adjectives", "frequency"))
    acronym = np.maximum.reduceat(to_numpy(forms["acronym_id_max"]), offsets[:-1])
    return {
        "term": label["term_min"].chunk(0),
        "label": label["form"].chunk(0),
        "forms": pa.ListArray.from_arrays(offsets.astype(np.int32), forms["form"].chunk(0)),
        "kind": pa.array(["noun", "name", "adjective"]).take(
            np.argmax([frequency - names - adjectives, names, adjectives], axis=0)
        ),
        "head_id": label["head_id_min"].chunk(0),
        "acronym_id": pa.array(acronym, mask=acronym == 0),
    }
