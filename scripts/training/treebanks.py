"""Reads CoNLL-U, and lays its labels on the tokens that our own tokeniser makes of the same text."""

import gzip
import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from conceito.annotation.tokeniser import tokenise


class Word(NamedTuple):
    """A token. Its labels are empty where the treebank splits the text in another way."""

    form: str
    lemma: str = ""
    tag: str = ""
    features: str = ""
    relation: str = ""
    head_offset: int = 0  # in the treebank's words
    head_tag: str = ""


Sentence = list[Word]
Span = tuple[int, int]


def read_treebank(path: Path, token_pattern: re.Pattern[str]) -> list[Sentence]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
        texts, labels = zip(*map(_read_sentence, file.read().strip().split("\n\n")), strict=True)
    split = tokenise(pa.array(texts), token_pattern)
    forms = split.forms.take(split.form).to_pylist()
    spans = list(zip(split.start.tolist(), split.end.tolist(), strict=True))
    return [
        [gold.get(spans[token], Word(""))._replace(form=forms[token]) for token in range(start, end)]
        for gold, (start, end) in zip(labels, pairwise(split.offsets), strict=True)
        if end > start
    ]


def _read_sentence(block: str) -> tuple[str, dict[Span, Word]]:
    """The text, and the word at each span. A contraction has its first word's labels."""
    text, words = "", {}
    for form, parts, spaced in _surface_tokens(block):
        start = len(text)
        words[start, start + len(form)] = parts[0]
        if "".join(part.form for part in parts) == form:  # the tokeniser may split it too: do + n't
            for part in parts:
                words[start, start + len(part.form)] = part
                start += len(part.form)
        text += form + " " * spaced
    return text, words


def _surface_tokens(block: str) -> Iterator[tuple[str, list[Word], bool]]:
    """Each written token, the words in it, and whether a space follows."""
    rows = [line.split("\t") for line in block.splitlines() if not line.startswith("#")]
    tags = {row[0]: row[3] for row in rows}
    words = {
        int(row[0]): Word(
            row[1], row[2], row[3], row[5], row[7], int(row[6]) - int(row[0]), tags.get(row[6], "ROOT")
        )
        for row in rows
        if row[0].isdigit()
    }
    done = 0
    for row in rows:
        first, _, last = row[0].partition("-")
        if first.isdigit() and int(first) > done:
            done = int(last or first)
            yield row[1], [words[n] for n in range(int(first), done + 1)], "SpaceAfter=No" not in row[9]
