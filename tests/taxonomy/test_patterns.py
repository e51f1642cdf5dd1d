from collections import Counter

import numpy as np
import pyarrow as pa
import pytest

from conceito.spark.frames import distribute
from conceito.taxonomy import patterns
from conceito.taxonomy.evidence import COORDINATION, EVIDENCE
from conceito.taxonomy.grammar import grammar_of
from conceito.taxonomy.patterns import collect_evidence, pattern_tally
from conceito.text.arrays import offsets_of
from conceito.text.blocks import Block
from conceito.text.mentions import Mentions
from conceito.text.tokens import Gap, Role, Tag, Tokens
from tests.taxonomy.linked import terms_of

LABELS = [
    *(
        "fruta",
        "maçã",
        "pera",
        "uva",
        "uva passa",
        "goleiro",
        "clube",
        "cidade",
        "jogo",
        "falta",
        "tangerina",
    ),
    *(
        "Fábio",
        "Porto",
        "Benfica",
        "Europa",
        "animal",
        "dog",
        "cat",
        "farm animal",
        "Wayne Rooney",
        "striker",
    ),
]
CLOSED = {
    Tag.PUNCT: ", . - (",
    Tag.DET: "o a as um uma outras the",
    Tag.ADP: "como de do da as such",
    Tag.CCONJ: "e ou and",
    Tag.AUX: "é is",
    Tag.ADV: "também",
    Tag.VERB: "chamada caiu come",
    Tag.NUM: "duas três",
    Tag.ADJ: "tropicais other",
}
TAGS = {word: tag for tag, words in CLOSED.items() for word in words.split()}


def read(texts, repeats=()):
    """A block and its mentions. Open-class words are nouns, and a final s is a plural."""
    documents = [text.split() for text in texts]
    forms = [form for document in documents for form in document]
    tags = [TAGS.get(form, Tag.NOUN if form.islower() else Tag.PROPN) for form in forms]
    lemmas = [
        form.removesuffix("s") if tag == Tag.NOUN else form.lower()
        for form, tag in zip(forms, tags, strict=True)
    ]
    offsets = offsets_of(np.array([len(document) for document in documents]))
    gap = np.array(
        [Gap.SENTENCE if forms[at - 1] == "." else Gap.SPACE for at in range(len(forms))], np.uint8
    )
    gap[offsets[:-1]] = Gap.DOCUMENT
    role = np.array([Role.SUBJECT * (after in ("é", "is")) for after in [*forms[1:], ""]], np.uint8)
    word = np.arange(len(forms), dtype=np.int32)
    tokens = Tokens(pa.array(forms), pa.array(lemmas), np.array(tags, np.uint8), word, role, gap, offsets)
    found = [
        (row, at, at + len(key), at)
        for row, key in enumerate(label.lower().split() for label in LABELS)
        for at in range(len(forms))
        if lemmas[at : at + len(key)] == key
    ]
    ids, labels = pa.array(map(str, range(len(texts)))), pa.array([[]] * len(texts), pa.list_(pa.string()))
    mentions = Mentions(*np.array(found, np.int32).reshape(-1, 4).T, np.ones(len(found), bool))
    return Block(tokens, ids, labels, np.array(repeats, np.int32)), mentions


def counted(texts, language="pt", repeats=()):
    """Each match as it reads, with its documents. Terms in a list read as `a + b`."""
    reads = dict(enumerate(pattern.reads for pattern in grammar_of(language).patterns))
    reads[COORDINATION] = "{left} + {right}"
    rows = pattern_tally(terms_of(LABELS), language).count(*read(texts, repeats))
    assert rows.schema == EVIDENCE
    return Counter(
        {
            reads[row["pattern"]].format(left=LABELS[row["left"]], right=LABELS[row["right"]]): row[
                "documents"
            ]
            for row in rows.to_pylist()
        }
    )


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("pt", "frutas tropicais , como a maçã e a pera", {"fruta como maçã", "fruta como pera"}),
        (
            "pt",
            "frutas como maçã , pera ou uva passa",
            {"fruta como maçã", "fruta como pera", "fruta como uva passa"},
        ),
        ("pt", "frutas como a maçã , o goleiro come", {"fruta como maçã"}),
        ("pt", "fruta como maçã", set()),
        ("pt", "frutas como falta de maçã", set()),
        ("pt", "frutas . como maçã", set()),
        ("pt", "clubes da Europa como o Porto", {"clube como Porto"}),
        ("pt", "maçã , pera e outras frutas", {"maçã e outros fruta", "pera e outros fruta"}),
        ("pt", "a maçã é uma fruta", {"maçã é um fruta"}),
        ("pt", "o goleiro Fábio caiu", {"goleiro Fábio"}),
        ("pt", "o goleiro Fábio Costa caiu", set()),
        ("pt", "o jogo Benfica - Porto", set()),
        ("pt", "Fábio , goleiro do Porto", {"Fábio, goleiro"}),
        ("pt", "o clube do Porto , goleiro", set()),
        ("pt", "a cidade de Porto", {"cidade de Porto"}),
        ("pt", "uma cidade de Europa", set()),
        ("pt", "o goleiro de Porto", set()),
        ("pt", "a tangerina , também chamada de uva", {"tangerina, também chamado uva"}),
        ("en", "farm animals such as dogs and cats", {"farm animal such as dog", "farm animal such as cat"}),
        ("en", "dogs and other animals", {"dog and other animal"}),
        ("en", "the dog is a farm animal", {"dog is a farm animal"}),
        ("en", "striker Wayne Rooney", {"striker Wayne Rooney"}),
    ],
)
def test_patterns(language, text, expected):
    assert {match for match in counted([text], language) if "+" not in match} == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("duas maçãs e três peras", {"maçã + pera"}),
        ("maçã , pera e uva", {"maçã + pera", "pera + uva", "maçã + uva"}),
        ("maçã , pera caiu", set()),
        ("maçã e maçã", set()),
    ],
)
def test_lists(text, expected):
    assert set(counted([text])) == expected


def test_a_document_counts_once_and_a_repeated_sentence_not_at_all():
    sentence = "o goleiro Fábio caiu ."
    assert counted([f"{sentence} {sentence}", sentence, sentence], repeats=[3]) == {"goleiro Fábio": 2}


def test_counts_do_not_depend_on_which_documents_share_a_block():
    texts = [
        "frutas como",
        "maçã e pera",
        "o",
        "goleiro Fábio",
        "o goleiro Fábio",
        "- uva e",
        "outras frutas",
    ]
    apart = sum((counted([text]) for text in texts), Counter())
    assert counted(texts) == counted(texts[::-1]) == apart == {"maçã + pera": 1, "goleiro Fábio": 1}


def test_spark_adds_the_rows_up_and_keeps_the_best_attested(spark, monkeypatch):
    monkeypatch.setattr(patterns, "_MOST_ROWS", 2)
    rows = pa.table([[0, 0, -1, 3], [1, 1, 2, 2], [2, 2, 3, 1], [2, 3, 1, 1]], schema=EVIDENCE)
    collected = collect_evidence(distribute(spark, rows))
    assert collected.equals(pa.table([[0, -1], [1, 2], [2, 3], [5, 1]], schema=EVIDENCE))
