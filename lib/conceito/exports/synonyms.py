"""Solr's synonyms format, which Elasticsearch and OpenSearch read too. A line lists equivalent spellings."""

import re
from typing import Any

from conceito.exports.meanings import find_meanings, spellings
from conceito.lookup.vocabulary import Vocabulary

# Commas part spellings, "=>" parts a rule's sides, and "#" opens a comment.
_SPECIAL = re.compile(r"[\\,=#]")


def synonyms(vocabulary: Vocabulary, manifest: dict[str, Any]) -> bytes:
    meanings = find_meanings(vocabulary)
    groups = [meaning.terms for meaning in dict.fromkeys(meanings.values())]
    # Lucene does not chain lines, so an acronym can be on two without making its long forms synonyms.
    pairs = ([row["source"], row["target"]] for row in vocabulary.relations if row["kind"] == "synonym")
    groups += [sorted(pair) for pair in pairs if meanings[pair[0]] is not meanings[pair[1]]]
    lines = dict.fromkeys(_line(each) for terms in groups if len(each := _searchable(vocabulary, terms)) > 1)
    title = f"# Synonyms and variants from conceito {manifest['version']}, run {manifest['run']}"
    return "".join(f"{line}\n" for line in (title, *lines)).encode()


def _searchable(vocabulary: Vocabulary, terms: list[str]) -> list[str]:
    """Lucene refuses a whole file if its analyser finds no word in one spelling."""
    return [spelling for spelling in spellings(vocabulary, terms) if any(map(str.isalnum, spelling))]


def _line(equivalents: list[str]) -> str:
    return ", ".join(_SPECIAL.sub(r"\\\g<0>", spelling) for spelling in equivalents)
