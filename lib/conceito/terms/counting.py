"""Frequencies and document frequencies of the spellings in one block."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from conceito.config.terms import TermSettings
from conceito.terms.candidates import Candidates, find_candidates
from conceito.terms.units import ADJECTIVE, PROPER
from conceito.terms.variants import Letters
from conceito.text.arrays import hash_strings, mix, owners, run_offsets, to_numpy
from conceito.text.blocks import Block
from conceito.text.tokens import Gap, Tokens

_SPELLING = ("term_id", "spelling_id", "term", "form", "head_id", "acronym_id")
COUNTS = ("frequency", "document_frequency", "whole", "base", "names", "adjectives")

# One row per spelling of a term. A document is counted for just one of the spellings that it uses.
SPELLINGS = pa.schema(
    [(name, pa.string() if name in ("term", "form") else pa.int64()) for name in (*_SPELLING, *COUNTS)]
)


def count_block(block: Block, language: str, settings: TermSettings) -> pa.Table:
    tokens = block.tokens
    found = find_candidates(tokens, language, settings)
    counted = np.flatnonzero(block.counted[found.mentions.start])
    mentions, ids = found.mentions[counted], _spelling_ids(found, tokens)[counted]
    spelling, one = _number_spellings(mentions.term, ids)

    def count(mask: np.ndarray) -> np.ndarray:
        return np.bincount(spelling[mask], minlength=len(one))

    uninflected = to_numpy(pc.equal(pc.utf8_lower(tokens.forms), tokens.lemmas))[tokens.word[mentions.head]]
    head_kind, shown = found.units.kind[found.head_unit[counted]], counted[one]
    start, end, spelt = mentions.start[one], mentions.end[one], found.spelt[shown]
    keys = found.units.keyed.spell(start, end)
    if settings.candidates == "arguments":
        keys = pc.replace_substring(keys, "-", " ")
    columns = {
        "term_id": mentions.term[one],
        "spelling_id": ids[one],
        "term": pc.if_else(spelt, keys, None),
        "form": pc.if_else(spelt, tokens.spell(start, end), None),
        "head_id": found.head_id[shown] * spelt,
        "acronym_id": found.acronym_id[shown],
        "frequency": np.bincount(spelling),
        "document_frequency": _count_documents(tokens.document[mentions.start], spelling, mentions.term[one]),
        "whole": count(mentions.whole),
        "base": count(uninflected),
        "names": count(head_kind == PROPER),
        "adjectives": count(head_kind == ADJECTIVE),
    }
    return pa.table(columns).cast(SPELLINGS)


def _spelling_ids(found: Candidates, tokens: Tokens) -> np.ndarray:
    """(mentions,) hashes that are equal only where all the columns in `_SPELLING` would be."""
    keyed = found.units.keyed
    written = hash_strings(tokens.forms)[tokens.word] + mix(hash_strings(keyed.forms))[keyed.word]
    # The gap before a mention is not part of it, so each token carries the gap after it, and the last is left out.
    spaced = np.append(tokens.gap[1:] != Gap.NONE, False)[: len(tokens)]
    start, end = found.mentions.start, found.mentions.end
    text = written[end - 1].view(np.int64)
    longer = np.flatnonzero(end - start > 1)
    text[longer] += Letters(written + spaced, written | np.uint64(1)).joined(start[longer], end[longer] - 1)
    return found.mentions.term + found.spelt * mix(text + 3 * found.head_id + found.acronym_id).view(np.int64)


def _number_spellings(term: np.ndarray, ids: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each mention's spelling, and one mention of each spelling. They are numbered by term, then by id."""
    encoded = pa.array(ids).dictionary_encode()
    group = to_numpy(encoded.indices)
    one = np.empty(len(encoded.dictionary), np.int64)
    one[group] = np.arange(len(group))
    order = np.lexsort((ids[one], term[one]))
    number = np.empty(len(order), np.int32)
    number[order] = np.arange(len(order))
    return number[group], one[order]


def _count_documents(document: np.ndarray, spelling: np.ndarray, term: np.ndarray) -> np.ndarray:
    """(spellings,) a document counts for the first spelling that it has of each term, whatever block it is in."""
    pairs = np.sort(document.astype(np.int64) << 32 | spelling)
    spelling = pairs & (2**32 - 1)
    first = run_offsets(pairs - spelling + owners(run_offsets(term))[spelling])[:-1]
    return np.bincount(spelling[first], minlength=len(term))
