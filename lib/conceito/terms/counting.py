"""Frequencies and document frequencies: counted in each block, then summed by Spark."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyspark.sql import DataFrame, Window
from pyspark.sql import functions as F

from conceito.config.terms import TermSettings
from conceito.spark.frames import map_partitions
from conceito.spark.tallies import read_blocks, summed
from conceito.terms.candidates import Candidates, find_candidates
from conceito.terms.units import ADJECTIVE, PROPER
from conceito.terms.variants import Letters
from conceito.text.arrays import hash_strings, mix, to_numpy
from conceito.text.blocks import Block
from conceito.text.tokens import Gap, Tokens

_SPELLING = ("term_id", "term", "form", "head_id", "acronym_id")
_COUNTS = ("frequency", "document_frequency", "whole", "base", "names", "adjectives")

# One row per spelling of a term. A term's documents are counted on just one of its rows.
SPELLINGS = pa.schema(
    [(name, pa.string() if name in ("term", "form") else pa.int64()) for name in (*_SPELLING, *_COUNTS)]
)


def count_candidates(
    blocks: DataFrame, language: str, settings: TermSettings, tokens: int, partitions: int
) -> DataFrame:
    """One row per candidate that is frequent enough, with its counts and a list of its `spellings`."""
    spellings = map_partitions(
        blocks.select("data", "repeats"),
        lambda batches: summed((count_block(b, language, settings) for b in read_blocks(batches)), _SPELLING),
        SPELLINGS,
    )
    # Most candidates are rare. A window drops them far more cheaply than collecting their spellings would.
    term = Window.partitionBy("term_id")
    min_frequency = settings.min_frequency or default_min_frequency(tokens)
    frequent = (
        spellings.repartition(partitions, "term_id")
        .select("*", (F.sum("frequency").over(term) >= min_frequency).alias("frequent"))
        .where("frequent OR acronym_id != 0")
    )
    totals = frequent.groupBy("term_id").agg(
        *(F.sum(count).alias(count) for count in _COUNTS if count != "base"),
        F.expr(
            "collect_list(struct(term, form, head_id, acronym_id, frequency, base))"
            " FILTER (WHERE form IS NOT NULL) AS spellings"
        ),
    )
    return totals.where(f"document_frequency >= {settings.min_documents} AND size(spellings) > 0")


def default_min_frequency(tokens: int) -> int:
    """A small corpus needs its rare terms; in a large one they are mostly accidents, and very many."""
    return max(1, round((tokens / 200_000) ** (1 / 3)))


def count_block(block: Block, language: str, settings: TermSettings) -> pa.Table:
    tokens = block.tokens
    found = find_candidates(tokens, language, settings)
    counted = np.flatnonzero(block.counted[found.mentions.start])
    mentions = found.mentions[counted]
    spelling, one = _groups(_spelling_hashes(found, tokens)[counted])
    term, one_of_term = _groups(mentions.term)

    def count(mask: np.ndarray) -> np.ndarray:
        return np.bincount(spelling[mask], minlength=len(one))

    pairs = np.sort(term.astype(np.int64) << 32 | tokens.document[mentions.start])
    documents = np.zeros(len(one), np.int64)
    documents[spelling[one_of_term]] = np.bincount(pairs[np.diff(pairs, prepend=-1) != 0] >> 32)

    uninflected = to_numpy(pc.equal(pc.utf8_lower(tokens.forms), tokens.lemmas))[tokens.word[mentions.head]]
    head_kind, shown = found.head_kind[counted], counted[one]
    start, end, spelt = mentions.start[one], mentions.end[one], found.spelt[shown]
    keys = found.keyed.spell(start, end)
    if settings.candidates == "arguments":
        keys = pc.replace_substring(keys, "-", " ")
    columns = {
        "term_id": mentions.term[one],
        "term": pc.if_else(spelt, keys, None),
        "form": pc.if_else(spelt, tokens.spell(start, end), None),
        "head_id": found.head_id[shown] * spelt,
        "acronym_id": found.acronym_id[shown],
        "frequency": np.bincount(spelling),
        "document_frequency": documents,
        "whole": count(mentions.whole),
        "base": count(uninflected),
        "names": count(head_kind == PROPER),
        "adjectives": count(head_kind == ADJECTIVE),
    }
    return pa.table(columns).cast(SPELLINGS)


def _spelling_hashes(found: Candidates, tokens: Tokens) -> np.ndarray:
    """(mentions,) equal only where all the columns in `_SPELLING` would be."""
    written = (hash_strings(tokens.forms) + mix(hash_strings(tokens.lemmas)))[tokens.word]
    # The gap before a mention is not part of it, so each token carries the gap after it, and the last is left out.
    spaced = np.append(tokens.gap[1:] != Gap.NONE, False)[: len(tokens)]
    start, end = found.mentions.start, found.mentions.end
    text = written[end - 1].view(np.int64)
    longer = np.flatnonzero(end - start > 1)
    text[longer] += Letters(written + spaced, written | np.uint64(1)).joined(start[longer], end[longer] - 1)
    return found.mentions.term + found.spelt * mix(text + 3 * found.head_id + found.acronym_id).view(np.int64)


def _groups(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each value's group of equals, and the position of one member of each group."""
    encoded = pa.array(values).dictionary_encode()
    group = to_numpy(encoded.indices)
    member = np.empty(len(encoded.dictionary), np.int64)
    member[group] = np.arange(len(group))
    return group, member
