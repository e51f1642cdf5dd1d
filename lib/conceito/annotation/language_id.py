"""Tells a text's language from a sample of its words, by naive Bayes over each language's common words."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from scipy.sparse import csr_array

from conceito.annotation.cleaning import normalise
from conceito.annotation.strings import bytes_of, cut, find, matching
from conceito.text import packs
from conceito.text.arrays import owners, to_numpy

COMMON_ZIPF = 4.2  # rarer words are left out of the model
_UNLISTED_ZIPF = 3.5  # assumed of a word that a language's list lacks
_WINDOWS, _WINDOW_BYTES = 4, 100  # spread out, so that no abstract or quotation speaks for a whole text
_LONGEST_WORD_BYTES = 20
_PUNCTUATION = ".,;:!?¿¡()[]\"'«»*_"
# Evidence is in tenths of a power of ten, and for a lower-case word counts this many times that of a name.
_LOWER_CASE_WEIGHT = 4
_SURE_LEAD = 55 * _LOWER_CASE_WEIGHT
_SURE_LEAD_SHARE = 0.22
_SURE_KNOWN_SHARE = 0.4
# An unlisted word in one of these scripts speaks for the script's commonest language.
_SCRIPTS = {
    "am": r"\p{Ethiopic}",
    "ar": r"\p{Arabic}",
    "bn": r"\p{Bengali}",
    "el": r"\p{Greek}",
    "he": r"\p{Hebrew}",
    "hi": r"\p{Devanagari}",
    "hy": r"\p{Armenian}",
    "ja": r"\p{Hiragana}\p{Katakana}",
    "ka": r"\p{Georgian}",
    "ko": r"\p{Hangul}",
    "ru": r"\p{Cyrillic}",
    "ta": r"\p{Tamil}",
    "te": r"\p{Telugu}",
    "th": r"\p{Thai}",
    "zh": r"\p{Han}",
}
_LETTER_EVIDENCE = {"ja": 30, "zh": 10, "ko": 10}  # Japanese uses Chinese characters too
_ALPHABET_LETTER_EVIDENCE = 3


class _Model(NamedTuple):
    codes: list[str]
    word: pa.Array  # (entries,)
    language: np.ndarray  # (entries,) position in codes
    evidence: np.ndarray  # (entries,)


def identify(texts: pa.Array) -> tuple[pa.StringArray, np.ndarray]:
    """Each text's likeliest language code, null with no evidence; and whether that is sure.

    Sure means well ahead of every other language that has a pack. Close relatives with no pack, such as
    Spanish and Catalan, may still be taken for each other.
    """
    model = _model()
    words, counts = _sampled_words(texts)
    evidence = _word_evidence(words, model)
    scores = counts @ evidence  # (texts, languages)
    best, best_score = scores.argmax(axis=1), scores.max(axis=1)

    is_rival = np.isin(model.codes, packs.available()) & (np.arange(len(model.codes)) != best[:, None])
    lead = best_score - (scores * is_rival).max(axis=1)
    known = (counts @ (evidence > 0).astype(np.int32))[np.arange(len(best)), best]
    has_letters = matching(words, r"\pL").astype(np.int32)
    sure = (lead >= _SURE_LEAD) & (lead >= _SURE_LEAD_SHARE * best_score)
    sure &= known >= _SURE_KNOWN_SHARE * (counts @ has_letters)
    return pa.array(model.codes).take(pa.array(best, mask=best_score == 0)), sure


@cache
def _model() -> _Model:
    shipped = (files("conceito.annotation") / "common_words.parquet").read_bytes()
    others = pq.ParquetFile(pa.BufferReader(shipped)).read(use_threads=False)
    tables = [others.filter(pc.invert(pc.is_in(others["language"], pa.array(packs.available()))))]
    for code in packs.available():
        table = packs.read_table(code, "frequencies.parquet")
        table = table.filter(pc.greater_equal(table["zipf"], COMMON_ZIPF))
        tables.append(table.append_column("language", pa.repeat(code, len(table))))
    entries = pa.concat_tables(tables)
    codes = sorted({*entries["language"].unique().to_pylist(), *_SCRIPTS})
    # Initials, units and numbers are the same in every language.
    entries = entries.filter(matching(entries["word"], r"^(\pL[\pL\pM']+|[aeiouyàé])$"))
    evidence = np.rint(10 * (to_numpy(entries["zipf"]) - _UNLISTED_ZIPF)).astype(np.int32)
    return _Model(
        codes, entries["word"].combine_chunks(), find(entries["language"], pa.array(codes)), evidence
    )


def _sampled_words(texts: pa.Array) -> tuple[pa.Array, csr_array]:
    """Distinct lower-case words, and (texts, words) how much each counts. A repeat adds nothing."""
    pieces = pc.ascii_split_whitespace(_windows(texts))
    written = pieces.values.dictionary_encode()
    trimmed = pc.utf8_trim(normalise(written.dictionary), _PUNCTUATION)
    words = pc.utf8_lower(trimmed).dictionary_encode()
    text = owners(to_numpy(pieces.offsets)[::_WINDOWS]).astype(np.int64)
    columns = to_numpy(words.indices) * 2 + ~to_numpy(pc.equal(trimmed, pc.utf8_lower(trimmed)))
    width = 2 * len(words.dictionary)
    keys = np.sort(text * width + columns[to_numpy(written.indices)])
    keys = keys[np.diff(keys >> 1, prepend=-1) > 0]
    weights = np.where(keys & 1, 1, _LOWER_CASE_WEIGHT).astype(np.int32)
    row_offsets = np.searchsorted(keys, np.arange(len(texts) + 1) * width)
    shape = len(texts), len(words.dictionary)
    return words.dictionary, csr_array((weights, keys % max(width, 1) >> 1, row_offsets), shape)


def _windows(texts: pa.Array) -> pa.Array:
    """(texts * _WINDOWS) stretches, one from the middle of each part of a text. A short text is all there."""
    octets, offsets = bytes_of(texts.cast(pa.large_string()).fill_null("") if texts.null_count else texts)
    if not len(octets):
        return pa.repeat("", len(texts) * _WINDOWS)
    first, length = offsets[:-1, None], np.diff(offsets)[:, None]
    parts = first + length * np.arange(_WINDOWS + 1) // _WINDOWS
    margin = np.maximum(np.diff(parts) - _WINDOW_BYTES, 0) // 2
    edges = np.stack([parts[:, :-1] + margin, parts[:, 1:] - margin], axis=2).reshape(
        len(texts), 2 * _WINDOWS
    )
    moved = _next_break(octets, edges, first + length)
    edges = np.maximum.accumulate(np.where(edges == first, first, moved).ravel())
    return cut(octets, edges).take(np.arange(0, len(edges), 2))


def _next_break(octets: np.ndarray, positions: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """The next space or the text's end, or failing a near one the start of the next character."""
    ahead = octets.take(positions[..., None] + np.arange(_LONGEST_WORD_BYTES), mode="clip")
    ahead[np.arange(_LONGEST_WORD_BYTES) >= (ends - positions)[..., None]] = ord(" ")
    suitability = (ahead <= ord(" ")).view(np.uint8) + (ahead >> 6 != 0b10)
    return positions + suitability.argmax(axis=-1)


def _word_evidence(words: pa.Array, model: _Model) -> np.ndarray:
    """(words, languages) how much likelier each word is in a language than an unlisted word."""
    evidence = np.zeros((len(words), len(model.codes)), np.int32)
    row = find(model.word, words)
    evidence[row[row >= 0], model.language[row >= 0]] = model.evidence[row >= 0]
    foreign = np.flatnonzero(matching(words, r"[^\x00-\x{36f}]"))
    foreign = foreign[~evidence[foreign].any(axis=1)]
    for code, script in _SCRIPTS.items():
        letters = to_numpy(pc.count_substring_regex(words.take(foreign), f"[{script}]"))
        evidence[foreign, model.codes.index(code)] = letters * _LETTER_EVIDENCE.get(
            code, _ALPHABET_LETTER_EVIDENCE
        )
    return evidence
