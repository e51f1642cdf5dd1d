"""Finds where sentences start: after closing punctuation, and after lines that end by choice."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from conceito.annotation.strings import find
from conceito.annotation.tokeniser import LINE_BREAK, Split
from conceito.text.arrays import to_numpy
from conceito.text.tokens import Gap

_WIDEST_WRAP = 250  # characters; a longer line is a paragraph
_NARROWEST_WRAP = 30
_MOST_BREAKS_BEFORE_CAPITALS = 3  # wrapping seldom gives more without one before a small letter
_MOST_CLOSERS = 3  # quotes and brackets between a full stop and the next sentence


class _Spelling:
    """(forms,) masks of what each form says about a sentence's edge."""

    def __init__(self, forms: pa.Array, connectives: list[str]) -> None:
        first = pc.utf8_slice_codeunits(forms, 0, 1)
        lowered = pc.utf8_lower(forms)
        self.length = to_numpy(pc.utf8_length(forms))
        self.lower = to_numpy(pc.utf8_is_lower(first))
        self.capitalised = to_numpy(pc.utf8_is_title(forms)) & (self.length > 1)
        self.full_stop = to_numpy(pc.equal(forms, "."))
        self.stop = _among(first, list(".!?。"))
        self.closer = _among(forms, list("\"'»)]"))
        self.comma = _among(forms, list(",;"))
        self.abbreviation = to_numpy(pc.ends_with(forms, ".")) & ~self.stop
        connective = _among(lowered, connectives)
        self.opener = connective & ~self.lower & (self.capitalised | (self.length == 1))
        self.leads_on = self.comma | (connective & ~self.opener)  # but not *Série A*


def mark_sentences(split: Split, connectives: list[str]) -> np.ndarray:
    """(tokens,) the final Gap before each token."""
    spelling = _Spelling(split.forms, connectives)
    gap = split.gap.copy()
    gap[_wrapped_lines(split, spelling)] = Gap.SPACE
    for starts in (_after_stops(split, spelling), _after_abbreviations(split, spelling)):
        gap[starts] = np.maximum(gap[starts], Gap.SENTENCE)
    return gap


def _among(strings: pa.Array, choices: list[str]) -> np.ndarray:
    return find(strings, pa.array(choices, pa.string())) >= 0


def _after_stops(split: Split, spelling: _Spelling) -> np.ndarray:
    form, gap = split.form, split.gap
    stop = np.flatnonzero(spelling.stop[form[:-1]])
    after = stop + 1
    for _ in range(_MOST_CLOSERS):
        after += spelling.closer[form[after]] & (gap[after] == Gap.NONE) & (after < len(form) - 1)
    following = form[after]
    # Some corpora are all in lower case, so a bare full stop needs no capital after it.
    opens = ~spelling.lower[following] | (spelling.full_stop[form[stop]] & (after == stop + 1))
    opens &= ~(spelling.comma | spelling.stop)[following]
    return after[opens & ((gap[after] != Gap.NONE) | spelling.capitalised[following])]


def _after_abbreviations(split: Split, spelling: _Spelling) -> np.ndarray:
    """*... in the U.S. The next ...*: no name goes on with a capitalised connective."""
    after = np.flatnonzero(spelling.abbreviation[split.form[:-1]]) + 1
    return after[spelling.opener[split.form[after]] & (split.gap[after] != Gap.NONE)]


def _wrapped_lines(split: Split, spelling: _Spelling) -> np.ndarray:
    """The tokens that open a line only because the line before was full, unlike a headline or an item."""
    form, gap = split.form, split.gap
    first = np.flatnonzero(gap >= LINE_BREAK)  # (lines,) and so are all the arrays below
    if not len(first):
        return first
    length = np.add.reduceat(spelling.length[form] + (gap != Gap.NONE), first).astype(np.int64)
    document = np.cumsum(gap[first] == Gap.DOCUMENT) - 1

    def document_total(values: np.ndarray) -> np.ndarray:
        return np.bincount(document, values)[document]

    after_break = gap[first] == LINE_BREAK
    continues = after_break & (spelling.lower[form[first]] | spelling.leads_on[form[first - 1]])
    previous_length = np.roll(length, 1)
    reach = previous_length + _first_word_lengths(split, spelling, first)  # had the line not been broken
    usual_length = document_total(length**2) / document_total(length)

    # The lines that clearly go on show how far a line may reach before it is wrapped.
    shows_wrapping = document_total(continues) > 0
    document_starts = np.flatnonzero(gap[first] == Gap.DOCUMENT)
    least_reach = np.minimum.reduceat(np.where(continues, reach, np.inf), document_starts)[document]
    full_length = np.where(
        shows_wrapping,
        np.clip(0.95 * least_reach, 0.7 * usual_length, usual_length),
        np.maximum(0.9 * usual_length, _NARROWEST_WRAP),
    )
    may_wrap = shows_wrapping | (document_total(after_break) <= _MOST_BREAKS_BEFORE_CAPITALS)
    may_wrap &= after_break & (previous_length <= _WIDEST_WRAP)
    return first[continues | (may_wrap & (reach >= full_length))]


def _first_word_lengths(split: Split, spelling: _Spelling, first: np.ndarray) -> np.ndarray:
    """Characters from each of these tokens to the next space, as far as five tokens on."""
    following = np.minimum(first[:, None] + np.arange(1, 6), len(split.form) - 1)  # (lines, 5)
    attached = (split.gap[following] == Gap.NONE) & (np.diff(following, prepend=first[:, None]) > 0)
    attached = np.logical_and.accumulate(attached, axis=1)
    return spelling.length[split.form[first]] + (spelling.length[split.form[following]] * attached).sum(
        axis=1
    )
