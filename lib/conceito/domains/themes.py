"""Domains for a corpus without labels. A sample of its text is labelled by the themes whose terms it uses."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from conceito.domains.reading import Reading, TokenReading, term_keys
from conceito.domains.samples import PIECES, pack
from conceito.domains.source import Source
from conceito.domains.tfc import affinities, as_weights, term_counts, unit_rows
from conceito.domains.weights import Weights
from conceito.spark.frames import collect
from conceito.text.arrays import offsets_of, owners, ranges, to_numpy
from conceito.text.blocks import Block
from conceito.text.mentions import Mentions

_PIECES, _PIECE_WORDS = 2000, 100
_NEAR_BEST = 0.9  # a piece belongs to each theme that scores this share of its best
_NAMED = PIECES.append(pa.field("terms", pa.list_(pa.string())))


def theme_vectors(
    terms: pa.Table, theme_of_term: np.ndarray, themes: int, documents: int
) -> sparse.csr_array:
    """(themes, terms) the idf of each theme's terms, over the deviation of the theme's score by chance.

    Without that divisor, a theme of everyday words would win most texts.
    """
    term = np.flatnonzero(theme_of_term >= 0)
    theme, frequencies = theme_of_term[term], np.maximum(to_numpy(terms["document_frequency"])[term], 1)
    idf = np.log1p(documents / frequencies)
    deviations = np.sqrt(np.bincount(theme, frequencies * idf**2))
    return sparse.csr_array((idf / deviations[theme], (theme, term)), (themes, len(terms)))


def sample_pieces(source: Source, themes: sparse.csr_array) -> pa.Table:
    """About _PIECES pieces, with their nearest `themes` as their domains, and the `terms` that they hold."""
    pieces_each = source.pieces_each(_PIECES)

    def sample_block(block: Block, mentions: Mentions, reading: TokenReading) -> pa.Table:
        starts, lengths = reading.first_pieces(_PIECE_WORDS, pieces_each)
        piece_of = np.full(len(block.tokens), len(starts))  # the other tokens go to a row that is dropped
        piece_of[reading.token[ranges(starts, lengths)]] = owners(offsets_of(lengths))
        cells = (piece_of[mentions.head], mentions.term)
        counts = sparse.csr_array((np.ones(len(mentions)), cells), (len(starts) + 1, themes.shape[1]))[:-1]
        pieces = pack(block.tokens, reading, starts, lengths, nearest_themes(counts, themes))
        held = term_counts(reading.stretches(starts, lengths))
        return pieces.append_column(
            "terms", pa.LargeListArray.from_arrays(held.indptr, reading.names.take(held.indices))
        )

    return collect(source.map(sample_block, _NAMED, about=_PIECES))


def nearest_themes(counts: sparse.csr_array, themes: sparse.csr_array) -> sparse.csr_array:
    """(pieces, themes) 1 for the themes whose vectors are nearest to a piece's counts of terms."""
    scores = (counts.sqrt() @ themes.T).toarray()
    best = scores.max(axis=1, keepdims=True, initial=0)
    return sparse.csr_array((scores > 0) & (scores >= _NEAR_BEST * best))


@dataclass(frozen=True)
class ThemeTrainer:
    """tfc·nfx, with each theme's own terms added at equal weight, so that a small theme is not lost."""

    keys: np.ndarray  # (terms,) those of the sample and of the themes
    names: pa.StringArray
    own: sparse.csr_array  # (themes, terms)

    @staticmethod
    def of(pieces: pa.Table, themes: sparse.csr_array, phrases: pa.StringArray) -> "ThemeTrainer":
        names = pc.unique(pa.chunked_array([*pc.list_flatten(pieces["terms"]).chunks, phrases])).sort()
        column = to_numpy(pc.index_in(phrases, names))
        own = sparse.csr_array(
            (themes.data, column[themes.indices], themes.indptr), (themes.shape[0], len(names))
        )
        return ThemeTrainer(term_keys(names), names, unit_rows(own))

    def affinities(self, reading: Reading, members: sparse.csr_array) -> sparse.csr_array:
        """(themes, terms)"""
        learnt = affinities(reading, members).tocoo()
        column = to_numpy(pc.index_in(reading.keys[learnt.col], pa.array(self.keys)))
        return unit_rows(sparse.csr_array((learnt.data, (learnt.row, column)), self.own.shape) + self.own)

    def __call__(self, reading: Reading, members: sparse.csr_array) -> Weights:
        return as_weights(self.affinities(reading, members), self.keys)
