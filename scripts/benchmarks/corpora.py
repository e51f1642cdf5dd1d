"""Corpora made from a real one: a night's edits, and a much larger one."""

from pathlib import Path
from string import ascii_lowercase

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.dataset as ds
import pyarrow.parquet as pq
from pyarrow.json import read_json

_ROW_GROUP = 2000


def edited(corpus: Path, target: Path, share: float = 0.01, to_append: bool = False) -> Path:
    """The same corpus, with a random share of its documents cut to their first half; or another share, alone."""
    target.mkdir(parents=True)
    chance = np.random.default_rng(int(to_append))
    for number, file in enumerate([corpus] if corpus.is_file() else sorted(corpus.iterdir())):
        table = pq.read_table(file, columns=["id", "text"]) if file.suffix == ".parquet" else read_json(file)
        texts = table["text"].to_pylist()
        cut = chance.choice(len(texts), max(1, round(share * len(texts))), replace=False)
        for row in cut:
            texts[row] = texts[row][: len(texts[row]) // 2]
        table = pa.table({"id": table["id"], "text": texts})
        pq.write_table(table.take(cut) if to_append else table, target / f"{number}.parquet", _ROW_GROUP)
    return target


def multiplied(corpus: Path, target: Path, copies: int) -> Path:
    """Copies that differ, so that the vocabulary grows and no sentence is a repeat.

    Each copy ends every sentence with its own number. Each but the first also respells the long words
    that start with three letters of its own, which makes new terms of them and of their phrases.
    """
    target.mkdir(parents=True)
    table = ds.dataset(corpus).to_table(["id", "text"])
    for copy in range(copies):
        text = pc.replace_substring_regex(table["text"], r"([^\s.!?])([.!?]+(?:\s|$)|\n|$)", rf"\1 {copy}\2")
        if copy:
            initials, syllable = (2 * ascii_lowercase)[3 * copy % 26 :][:3], "bdfgklmnpr"[copy % 10] + "u"
            text = pc.replace_substring_regex(
                text, rf"(?i)( [{initials}]\pL\pL)(\pL{{5}})", rf"\1{syllable}\2"
            )
        ids = pc.binary_join_element_wise(str(copy), table["id"].cast(pa.string()), "/")
        pq.write_table(pa.table({"id": ids, "text": text}), target / f"{copy}.parquet", _ROW_GROUP)
    return target


def sample(documents: int, share: float) -> np.ndarray:
    return np.flatnonzero(np.random.default_rng(0).random(documents) < share)
