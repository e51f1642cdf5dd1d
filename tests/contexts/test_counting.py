from collections import Counter

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from conceito.config.concepts import ConceptSettings
from conceito.contexts.close import windows
from conceito.contexts.counting import _CLOSE_MENTIONS, context_tally, sampling_rates
from conceito.contexts.slots import Slot, pack, slot_of, word_of
from conceito.errors import UserError
from conceito.spark.parcels import unwrap
from conceito.text.arrays import hash_strings, mix
from conceito.text.mentions import Mentions
from tests.contexts.tagged import block_of, mentions_of, terms_of

CLOSE, SENTENCE = ConceptSettings(), ConceptSettings(contexts="sentence")
KEYS = ["bola", "gol"]
VOCABULARY = ["bola/NOUN", "gol/NOUN", "o/DET", "de/ADP", "e/CCONJ", "chutar/VERB", "belo/ADJ", "./PUNCT"]
corpora = st.lists(st.lists(st.sampled_from(VOCABULARY), max_size=25).map(" ".join), min_size=1, max_size=5)


def counted(documents, settings=CLOSE, repeats=(), frequency=10, order=slice(None)):
    block = block_of(documents, repeats)
    parcels = context_tally(terms_of(KEYS, frequency), settings).count(block, mentions_of(block, KEYS)[order])
    rows = unwrap(parcels["parcel"]).to_pylist() if len(parcels) else []
    return Counter((KEYS[row["term"]], row["context"]) for row in rows)


def context(slot, lemma, preposition=None):
    word = hash_strings(pa.array([lemma]))
    if preposition:
        word += mix(hash_strings(pa.array([preposition])))
    return pack(word, slot).item()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("o/DET bola/NOUN", (Slot.BEFORE, "o")),
        ("bola/NOUN belo/ADJ", (Slot.AFTER, "belo")),
        ("chutar/VERB o/DET belo/ADJ bola/NOUN", (Slot.VERB_BEFORE, "chutar")),
        ("posse/NOUN de/ADP o/DET bola/NOUN", (Slot.GOVERNOR, "posse", "de")),
        ("bola/NOUN belo/ADJ de/ADP couro/NOUN", (Slot.COMPLEMENT, "couro", "de")),
        ("bola/NOUN e/CCONJ o/DET rede/NOUN", (Slot.LISTED_WITH, "rede")),
        ("rede/NOUN ,/PUNCT bola/NOUN", (Slot.LISTED_WITH, "bola")),
    ],
)
def test_close_contexts(text, expected):
    assert counted({"a": text})["bola", context(*expected)] == 1


def test_a_modifier_sees_only_the_term_it_is_in():
    block = block_of({"a": "perder/VERB posse/NOUN de/ADP bola/NOUN cedo/ADV"})
    term, start, end, head = np.array([[0, 1], [3, 1], [4, 4], [3, 1]])
    first, stop = windows(block.tokens, Mentions(term, start, end, head, term == 1), np.arange(2))
    assert (first.tolist(), stop.tolist()) == ([1, 0], [4, 5])


def test_contexts_stop_at_the_sentence():
    found = counted({"a": "chutar/VERB ./PUNCT bola/NOUN", "b": "belo/ADJ"})
    assert not {("bola", context(Slot.VERB_BEFORE, "chutar")), ("bola", context(Slot.AFTER, "belo"))} & set(
        found
    )


def test_nearby_terms_stop_at_the_document():
    def nearby(documents):
        found = counted(documents)
        return {(term, KEYS[word_of(key)]) for term, key in found if slot_of(key) == Slot.NEARBY_TERM}

    assert nearby({"a": "bola/NOUN ./PUNCT gol/NOUN"}) == {("bola", "gol"), ("gol", "bola")}
    assert nearby({"a": "bola/NOUN", "b": "gol/NOUN"}) == set()


@given(corpora)
def test_sentence_contexts_are_the_other_content_words(texts):
    expected = Counter()
    for sentence in (sentence.split() for text in texts for sentence in text.split("./PUNCT")):
        content = [token.split("/")[0] for token in sentence if token.endswith(("NOUN", "VERB", "ADJ"))]
        for at, term in enumerate(content):
            others = content[:at] + content[at + 1 :] if term in KEYS else []
            expected.update((term, context(Slot.SENTENCE, word)) for word in others)
    assert counted({str(number): text for number, text in enumerate(texts)}, SENTENCE) == expected


@pytest.mark.parametrize("settings", [CLOSE, SENTENCE])
def test_a_repeated_sentence_is_not_counted(settings):
    first = "chutar/VERB bola/NOUN ./PUNCT"
    assert counted({"a": f"{first} belo/ADJ gol/NOUN"}, settings, repeats=[1]) == counted(
        {"a": first}, settings
    )


@given(corpora, st.sampled_from([10, 400_000]))
def test_counts_depend_neither_on_blocks_nor_on_the_order_of_mentions(texts, frequency):
    documents = {str(number): text for number, text in enumerate(texts)}
    one_by_one = sum(
        (counted({id_: text}, frequency=frequency) for id_, text in documents.items()), Counter()
    )
    assert counted(documents, frequency=frequency, order=slice(None, None, -1)) == one_by_one


def test_a_frequent_term_is_sampled():
    documents = {str(number): "o/DET bola/NOUN" for number in range(1000)}
    rate = sampling_rates(np.array([10**6, 10**6]), _CLOSE_MENTIONS)[0]
    seen = counted(documents, frequency=10**6)["bola", context(Slot.BEFORE, "o")]
    assert seen == pytest.approx(1000 * rate, rel=0.25)


def test_rare_terms_leave_their_quota_to_the_frequent():
    assert sampling_rates(np.array([1000, 100, 4000]), 900) == pytest.approx([0.4, 1, 0.1])
    assert sampling_rates(np.array([1000, 100, 4000]), 10_000) == pytest.approx([1, 1, 1])


def test_too_many_terms_name_the_setting_to_lower():
    with pytest.raises(UserError, match=r"terms\.top"):
        context_tally(terms_of(KEYS), ConceptSettings(max_terms=1))
