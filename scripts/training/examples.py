"""Turns treebanks into shuffled batches, with the variations that other kinds of text bring."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from conceito.annotation.strings import find
from conceito.text.arrays import offsets_of, owners, ranges, to_numpy
from conceito.text.tokens import Role, Tag
from training.treebanks import Sentence, Word

ROWS, STEPS = 16, 96  # of a batch; a row holds whole sentences, end to end
_ROLES = {"nsubj": Role.SUBJECT, "obj": Role.OBJECT, "iobj": Role.INDIRECT, "obl": Role.INDIRECT}
_CASINGS: dict[Callable[[str], str], float] = {
    str: 0.91,
    str.upper: 0.035,
    lambda form: form[0].upper() + form[1:] if len(form) > 3 else form: 0.025,
    str.lower: 0.01,
    lambda form: form[0].upper() + form[1:]: 0.02,  # only a headline's first word takes this one
}
_HEADLINE = len(_CASINGS) - 1
_NO_FINAL_STOP = 0.12
_FEATURE_DROPOUT = 0.12
_RARITY = 5  # a feature seen n times is also hidden with probability _RARITY / (_RARITY + n)


class Batch(NamedTuple):
    features: np.ndarray  # (STEPS, ROWS, features) rows of the embedding table
    labels: np.ndarray  # (STEPS, ROWS, tasks); -1 where there is nothing to learn
    treebank: np.ndarray  # (STEPS, ROWS)
    sentence: np.ndarray  # (STEPS, ROWS); -1 in the padding


def _role(word: Word) -> int:
    return _ROLES.get(word.relation.split(":")[0], Role.NONE) if word.tag in ("NOUN", "PROPN") else -1


def _feature(word: Word, *names: str) -> str:
    return "|".join(feature for feature in word.features.split("|") if feature.startswith(names))


# Learnt beside tags and roles and then thrown away: they teach the states some syntax.
_SIDE_TASKS: list[Callable[[Word], str]] = [
    lambda word: word.relation.split(":")[0],
    lambda word: f"{word.head_tag} {word.head_offset > 0}",
    lambda word: _feature(word, "VerbForm", "Number="),
]


class Examples:
    def __init__(
        self, treebanks: list[list[Sentence]], feature_keys: Callable[[pa.Array], np.ndarray]
    ) -> None:
        sentences = [sentence[:STEPS] for treebank in treebanks for sentence in treebank]
        words = [word for sentence in sentences for word in sentence]
        self.offsets = offsets_of(np.array([len(sentence) for sentence in sentences]))
        self.sentence = owners(self.offsets)
        self.treebank = owners(offsets_of(np.array([len(treebank) for treebank in treebanks])))[self.sentence]

        side = [
            pa.array([task(w) if w.tag else None for w in words]).dictionary_encode() for task in _SIDE_TASKS
        ]
        main = [[Tag.__members__.get(word.tag, -1) for word in words], [_role(word) for word in words]]
        self.labels = np.array(main + [to_numpy(task.indices.fill_null(-1)) for task in side], np.int32).T
        self.class_counts = (len(Tag), len(Role), *(len(task.dictionary) for task in side))

        distinct = pa.array([word.form for word in words]).dictionary_encode()
        self.form, forms = to_numpy(distinct.indices), distinct.dictionary.to_pylist()
        keys = np.stack([feature_keys(pa.array(map(casing, forms))).T for casing in _CASINGS])
        self.keys, counts = _common_keys(keys, np.bincount(self.form))
        self.rows = find(keys.ravel(), self.keys).reshape(keys.shape)  # (casings, forms, features)
        self.dropout = np.append(_FEATURE_DROPOUT + (1 - _FEATURE_DROPOUT) * _RARITY / (_RARITY + counts), 1)

    def epoch(self, random: np.random.Generator) -> Iterator[Batch]:
        casing = random.choice(len(_CASINGS), len(self.offsets) - 1, p=list(_CASINGS.values()))
        start, end, tag = self.offsets[:-1], self.offsets[1:], self.labels[:, 0]
        drops_stop = random.random(len(casing)) < np.where(casing > 0, 0.6, _NO_FINAL_STOP)
        end = end - (drops_stop & (tag[end - 1] == Tag.PUNCT) & (end - start > 1))
        start = start + ((casing > 0) & (tag[start] == Tag.DET) & (end - start > 1))
        token_casing = np.where(casing == _HEADLINE, 0, casing)[self.sentence]
        token_casing[start] = casing

        grid = _pack_rows(start, end - start, random)
        for first in range(0, len(grid) - ROWS + 1, ROWS):
            token = grid[first : first + ROWS].T
            rows = self.rows[token_casing[token], self.form[token]]
            hidden = random.random(rows.shape, np.float32) < self.dropout[rows]
            yield Batch(
                np.where(hidden, len(self.keys), rows),
                np.where(token[..., None] < 0, -1, self.labels[token]),
                self.treebank[token],
                np.where(token < 0, -1, self.sentence[token]),
            )


def _common_keys(keys: np.ndarray, form_counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The features worth a row of the embedding table, and how often each occurs in its likeliest casing."""
    distinct, index = np.unique(keys, return_inverse=True)
    weights = np.repeat(form_counts, keys.shape[-1])
    counts = np.max(
        [np.bincount(row, weights, len(distinct)) for row in index.reshape(len(keys), -1)], axis=0
    )
    return distinct[counts >= 3], counts[counts >= 3]


def _pack_rows(starts: np.ndarray, lengths: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """(rows, STEPS) tokens, or -1. Each sentence goes to the fullest row that has room for it."""
    rows_with_room: list[list[int]] = [[] for _ in range(STEPS + 1)]
    place, row_count = np.empty(len(starts), np.int64), 0
    for sentence in random.permutation(len(starts)).tolist():
        length = int(lengths[sentence])
        room = next((room for room in range(length, STEPS) if rows_with_room[room]), STEPS)
        row = rows_with_room[room].pop() if room < STEPS else row_count
        row_count += room == STEPS
        place[sentence] = row * STEPS + STEPS - room
        rows_with_room[room - length].append(row)
    grid = np.full(row_count * STEPS, -1)
    grid[ranges(place, lengths)] = ranges(starts, lengths)
    return random.permutation(grid.reshape(-1, STEPS))
