"""What the network knows of a form: its spelling, and what the pack's lexicon says of it."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from conceito.annotation.strings import bytes_of, endings, find, matching
from conceito.text.arrays import hash_strings, mix, to_numpy

_SUFFIX_BYTES = [1, 2, 3, 4, 5]
_BYTE_KINDS = [
    b"0123456789",
    b"ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    b"abcdefghijklmnopqrstuvwxyz",
    b"-",
    b".",
    b",",
    b"/:",
]
_BYTE_BITS = np.array(
    [sum(1 << bit for bit, kind in enumerate(_BYTE_KINDS) if byte in kind) for byte in range(256)], np.uint8
)


def host_words(forms: pa.Array, clitics: list[list[str]]) -> pa.StringArray:
    """Each form in lower case, without its clitics: *Fazê-lo* gives *fazer*."""
    words = pc.utf8_lower(forms)
    if not clitics:
        return words
    attached = matching(words, "|".join(pattern for pattern, _ in clitics))
    hosts = words.filter(attached)
    for pattern, replacement in clitics:
        hosts = pc.replace_substring_regex(hosts, pattern, replacement)
    return pc.replace_with_mask(words, attached, hosts)


def feature_keys(forms: pa.Array, hosts: pa.Array, lexicon: pa.Table) -> np.ndarray:
    """(features, forms) uint64 hashes: the word, its affixes, its shape, then the lexicon's columns."""
    guillemet = pc.is_in(forms, pa.array(["«", "»"]))  # read as any other quotation mark
    forms, hosts = (pc.if_else(guillemet, '"', strings) for strings in (forms, hosts))
    words = pc.utf8_lower(forms)
    entry = _lexicon_entries(hosts, lexicon["word"].chunk(0))
    facts = [np.where(entry < 0, -1, to_numpy(column)[entry]) for column in lexicon.columns[1:]]
    shape = _shapes(forms) * 2 + to_numpy(pc.not_equal(words, hosts))
    prefix = endings(pc.utf8_slice_codeunits(words, 0, 3))[-1]
    values = [hash_strings(hosts), *endings(words)[_SUFFIX_BYTES], prefix, shape, *facts]
    values.append(facts[0] * 4 + _letter_case(forms))  # a capital means less on a word that is common
    return np.stack(
        [mix(value.astype(np.uint64) * np.uint64(32) + np.uint64(n)) for n, value in enumerate(values)]
    )


def _lexicon_entries(words: pa.Array, known: pa.Array) -> np.ndarray:
    """Each word's row, or that of the last part of an unknown compound, or -1."""
    compound = to_numpy(pc.match_substring(words, "-"))
    last_parts = pc.replace_substring_regex(words.filter(compound), "(?s)^.*-", "")
    wanted = pa.concat_arrays([words, last_parts]).dictionary_encode()
    # The lexicon is the longer list, so it is the one to look up in the other. Its misses share a last slot.
    rows = np.full(len(wanted.dictionary) + 1, -1)
    rows[find(known, wanted.dictionary)] = np.arange(len(known))
    entry, part_entry = np.split(rows[to_numpy(wanted.indices)], [len(words)])
    entry[compound] = np.where(entry[compound] < 0, part_entry, entry[compound])
    return entry


def _letter_case(forms: pa.Array) -> np.ndarray:
    capital_first = to_numpy(pc.utf8_is_upper(pc.utf8_slice_codeunits(forms, 0, 1)))
    return capital_first + 2 * to_numpy(pc.utf8_is_upper(forms))


def _shapes(forms: pa.Array) -> np.ndarray:
    """A number for each mix of letter case, kinds of character and rough length."""
    octets, offsets = bytes_of(forms)
    # An empty form reads the next one's first byte, and is then blanked.
    kinds = np.bitwise_or.reduceat(np.append(_BYTE_BITS[octets], 0), offsets[:-1]) * (np.diff(offsets) > 0)
    length = np.digitize(to_numpy(pc.utf8_length(forms)), [2, 3, 4, 5, 7])
    return (kinds.astype(np.int64) * 8 + length) * 4 + _letter_case(forms)
