import re

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from conceito.annotation.given import annotate_parsed
from conceito.tables.corpus import PARSED_TOKEN
from conceito.text.tokens import Gap, Role, Tag


def placed(text, *tokens):
    """`parsed` from strings of form, lemma, tag and relation. A leading | opens a sentence."""
    parsed, end = [], 0
    for token in tokens:
        form, lemma, tag, relation = [*token.removeprefix("|").split(), None, None, None][:4]
        start = text.index(form, end)
        end = start + len(form)
        parsed.append((start, end, lemma, tag, relation, token.startswith("|")))
    return text, parsed


def annotate(*documents, language="en"):
    """The first, unused document makes the arrays slices, as Arrow batches may be."""
    texts, parsed = zip(placed("é x", "é", "x"), *documents, strict=True)
    return annotate_parsed(
        pa.array(texts, pa.string())[1:], pa.array(parsed, pa.list_(PARSED_TOKEN))[1:], language
    )


def words(tokens):
    return [
        (tokens.forms[w].as_py(), tokens.lemmas[w].as_py(), Tag(tokens.tags[w]).name) for w in tokens.word
    ]


def test_tokens_tags_and_lemmas_are_used_as_given():
    text = "😀 Cafe\u0301s do Rio d’Ouro"
    result = annotate(placed(text, "|Cafe\u0301s Café VERB", "do de ADP+DET", "Rio _ NNP", "d’Ouro"))
    assert words(result.tokens) == [
        ("Cafés", "café", "VERB"),
        ("do", "de", "ADP"),
        ("Rio", "rio", "PROPN"),
        ("d'Ouro", "d'ouro", "X"),
    ]
    assert (result.start.tolist(), result.end.tolist()) == ([2, 9, 12, 16], [8, 11, 15, 22])


@pytest.mark.parametrize("form", ["https://a.org/b", "www.a.org", "ana@a.org", "“", "x" * 200])
def test_what_is_not_a_word_is_not_a_noun(form):
    assert annotate(placed(form, f"{form} _ NOUN obj")).tokens.tag[0] in (Tag.SYM, Tag.X)


def test_gaps_come_from_the_text_and_the_sentences():
    tokens = annotate(placed("a b.\nc\r\n\r\nd\ne", "|a", "b", ".", "|c", "d", "e"), placed(" f", "f")).tokens
    expected = ["DOCUMENT", "SPACE", "NONE", "SENTENCE", "PARAGRAPH", "SPACE", "DOCUMENT"]
    assert [Gap(gap).name for gap in tokens.gap] == expected


def test_roles_come_from_relations_where_a_document_has_them():
    text = "The company bought a factory."
    parser = placed(
        text, "|The _ PRON nsubj", "company _ NOUN obl:agent", "bought _ VERB root", "factory _ NOUN nmod"
    )
    tagger = placed(text, "|The _ DT", "company _ NN", "bought buy VBD", "a _ DT", "factory _ NN", ". _ .")
    roles = [Role(role).name for role in annotate(parser, tagger).tokens.role]
    assert roles[:4] == ["NONE", "INDIRECT", "NONE", "NONE"]
    assert roles[4:] == ["NONE", "SUBJECT", "NONE", "NONE", "OBJECT", "NONE"]


def test_tokens_outside_the_text_or_out_of_order_are_left_out():
    spans = [(-1, 1), (0, 2), (0, 2), (1, 2), (3, 99), (None, None), (3, 3), (3, 5)]
    result = annotate(("ab cd", [(*span, None, "NOUN", "obj", None) for span in spans]), placed("ef", "ef"))
    assert [form for form, _, _ in words(result.tokens)] == ["ab", "cd", "ef"]
    assert result.tokens.offsets.tolist() == [0, 2, 3]


@pytest.mark.parametrize("documents", [[], [("", [])], [(None, None), ("text", None)]])
def test_documents_may_have_no_tokens(documents):
    assert annotate(*documents).tokens.offsets.tolist() == [0] * (len(documents) + 1)


@given(st.lists(st.text("abç語𝒳 \n", max_size=20), max_size=4))
def test_forms_are_python_slices(texts):
    forms = [re.findall(r"\S+", text) for text in texts]
    tokens = annotate(
        *(placed(t, *(f"{f} _ NOUN obj" for f in fs)) for t, fs in zip(texts, forms, strict=True))
    ).tokens
    assert [form for form, _, _ in words(tokens)] == [form for own in forms for form in own]
    assert np.diff(tokens.offsets).tolist() == list(map(len, forms))
    assert len(tokens.forms) == len({form for own in forms for form in own})
