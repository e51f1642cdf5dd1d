"""A candidate's entry: its key, label, spellings and kind, chosen from the spellings that were counted."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from conceito.text.arrays import hash_strings, offsets_of, to_numpy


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
    names, adjectives, frequency = (to_numpy(counted[c]) for c in ("names", "adjectives", "frequency"))
    capitalised = _only_capitalised(forms["form"].chunk(0), row) & (2 * names < frequency)[row]
    label = forms.take(np.lexsort((capitalised, inflected, row))[offsets[:-1]])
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


def _only_capitalised(forms: pa.Array, row: np.ndarray) -> np.ndarray:
    """Spellings that are another of the same term's with a capital first, as at the start of a sentence."""
    lowered = pc.utf8_lower(forms)
    capitalised = np.flatnonzero(to_numpy(pc.equal(forms, pc.utf8_capitalize(forms))))
    keys = hash_strings(forms) + row.astype(np.uint64)
    found = np.zeros(len(forms), bool)
    found[capitalised] = np.isin(
        hash_strings(lowered.take(capitalised)) + row[capitalised].astype(np.uint64), keys
    )
    return found
