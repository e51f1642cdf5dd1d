"""The user's sense lexicon: a TSV file with a row for each sense of a word."""

import re
import unicodedata

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from conceito.domains.labels import MOST_DOMAINS, commonest_spellings, fold
from conceito.domains.samples import membership
from conceito.domains.tfc import scale_columns
from conceito.errors import UserError
from conceito.tables.domains import DOMAIN_SENSES
from conceito.text.arrays import offsets_of, to_numpy
from conceito.text.delimited import read_rows
from conceito.text.tokens import Tag

_REQUIRED = ("lemma", "sense", "domains")
_NAME = re.compile(r"[^\s,;|]+")
_GENERAL = "factotum"  # WordNet Domains' name for no domain
_TAGS = {"": None, "N": "NOUN", "V": "VERB", "A": "ADJ", "S": "ADJ", "R": "ADV"} | {
    t.name: t.name for t in Tag
}


def read_lexicon(path: str) -> pa.Table:
    """DOMAIN_SENSES, sorted by lemma, with each lemma's senses in the file's order."""
    header, *rows = read_rows(path, "sense lexicon") or [[]]
    header = [name.lower() for name in header]
    if not rows or not set(_REQUIRED) <= set(header):
        raise UserError(
            f"The sense lexicon {path} needs a header with the columns {', '.join(_REQUIRED)} "
            "(pos and tag_count are optional), and a row for each sense."
        )
    senses = [_read_sense(dict(zip(header, row, strict=False)), path) for row in rows]
    return DOMAIN_SENSES.of_rows(senses).sort_by("lemma")


def lexicon_domains(senses: pa.Table) -> list[str]:
    counts = pc.value_counts(pc.list_flatten(senses["domains"])).to_pylist()
    names = list(commonest_spellings((row["values"], row["counts"]) for row in counts).values())
    if not 2 <= len(names) <= MOST_DOMAINS:
        raise UserError(
            f"The sense lexicon has {len(names):,} domains. Give it from 2 to {MOST_DOMAINS:,} in `domains`."
        )
    return names


def sense_domains(senses: pa.Table, domains: list[str]) -> sparse.csr_array:
    """(senses, domains) 1 where a sense has a domain. Those that are not among `domains` are left out."""
    number = {_spaced(fold(name)): position for position, name in enumerate(domains)}
    lists = senses["domains"].combine_chunks()
    spellings = lists.flatten().dictionary_encode()
    column = np.array(
        [number.get(fold(name), len(domains)) for name in spellings.dictionary.to_pylist()], int
    )
    numbered = pa.LargeListArray.from_arrays(
        offsets_of(to_numpy(lists.value_lengths())), column[to_numpy(spellings.indices)]
    )
    return membership(numbered, len(domains) + 1)[:, :-1]


def usage(senses: pa.Table) -> np.ndarray:
    """(senses,) how often each is used, smoothed so that none is ruled out."""
    return to_numpy(senses["tag_count"]) + 1


def word_vectors(senses: pa.Table, domains: list[str]) -> tuple[sparse.csr_array, pa.StringArray]:
    """The vector method's (domains, lemmas) lengths: 1 for each sense's domains, times its share of use."""
    return _mean_over_senses(senses, sense_domains(senses, domains), usage(senses))


def word_relevance(senses: pa.Table, domains: list[str]) -> tuple[sparse.csr_array, pa.StringArray]:
    """Equation 2, (domains, lemmas): the mean over a word's senses, each split evenly among its domains."""
    members = sense_domains(senses, domains)
    shares = scale_columns(members.T.tocsr(), 1 / np.maximum(members.sum(axis=1), 1)).T
    return _mean_over_senses(senses, shares, np.ones(len(senses)))


def _mean_over_senses(
    senses: pa.Table, values: sparse.csr_array, weights: np.ndarray
) -> tuple[sparse.csr_array, pa.StringArray]:
    lemmas = senses["lemma"].combine_chunks().dictionary_encode()
    lemma = to_numpy(lemmas.indices)
    shares = sparse.csr_array((weights / np.bincount(lemma, weights)[lemma], (np.arange(len(lemma)), lemma)))
    return (values.T @ shares).tocsr(), lemmas.dictionary


def _read_sense(cells: dict[str, str], path: str) -> dict[str, object]:
    lemma, pos, count = cells.get("lemma", ""), cells.get("pos", ""), cells.get("tag_count") or "0"
    where = f"In the sense lexicon {path}, the row for '{lemma}'"
    if not lemma or not cells.get("sense"):
        raise UserError(f"{where} lacks its lemma or its sense. Fill it in.")
    if pos.upper() not in _TAGS:
        raise UserError(f"{where} has the pos '{pos}'. Use n, v, a, r or a Universal Dependencies tag.")
    if not count.isdecimal():
        raise UserError(f"{where} has the tag_count '{count}'. Use a whole number, or leave it empty.")
    return {
        "lemma": _spaced(unicodedata.normalize("NFC", lemma.lower())),
        "upos": _TAGS[pos.upper()],
        "sense": cells["sense"],
        "domains": [
            _spaced(name) for name in _NAME.findall(cells.get("domains", "")) if fold(name) != _GENERAL
        ],
        "tag_count": float(count),
    }


def _spaced(name: str) -> str:
    return name.replace("_", " ")
