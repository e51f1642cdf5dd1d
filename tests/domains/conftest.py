"""Small corpora, learnt from on real Spark and labelled as the command does."""

import json
from pathlib import Path

import numpy as np
import pyarrow as pa
import pytest

from conceito.annotation.builtin import annotate
from conceito.config.domains import DomainSettings
from conceito.domains.labelling import Labeller
from conceito.domains.learning import learn
from conceito.domains.reading import read
from conceito.text.blocks import NO_REPEATS, Block
from conceito.text.mentions import Mentions

TERMS = pa.table(
    {"term": ["taxa de juro", "goleiro", "gol", "juro", "inflação"], "document_frequency": [9, 9, 9, 9, 9]}
)


def _locator():
    phrases = [term.split() for term in TERMS["term"].to_pylist()]

    def locate(tokens):
        lemmas = tokens.lemmas.take(tokens.word).to_pylist()
        found = [
            (row, at, at + len(words), at)
            for at in range(len(lemmas))
            for row, words in enumerate(phrases)
            if lemmas[at : at + len(words)] == words
        ]
        return Mentions(*np.array(found, np.int64).reshape(-1, 4).T, np.ones(len(found), bool))

    return locate


@pytest.fixture(scope="session")
def terms():
    return TERMS


@pytest.fixture(scope="session")
def articles():
    """(id, text, labels) of the model-written Portuguese examples."""
    files = sorted((Path(__file__).parents[2] / "examples/noticias").glob("*.jsonl"))
    rows = [json.loads(line) for file in files for line in file.read_text(encoding="utf-8").splitlines()]
    return [(row["id"], row["text"], [row["section"]]) for row in rows]


@pytest.fixture(scope="session")
def learn_from(spark):
    def run(documents, blocks=1, themes=None, theme_labels=(), **settings):
        rows, locate = [], _locator()
        for part in range(blocks):
            ids, texts, labels = zip(*documents[part::blocks], strict=True)
            tokens = annotate(pa.array(texts), "pt").tokens
            block = Block(tokens, pa.array(ids), pa.array(labels, pa.list_(pa.string())), NO_REPEATS)
            rows.append((block.to_bytes(), None))
        frame = spark.createDataFrame(rows, "data binary, repeats array<int>")
        themes = None if themes is None else np.array(themes)
        chosen = DomainSettings(**settings)
        return learn(
            frame, lambda block: locate(block.tokens), TERMS, chosen, themes, theme_labels, len(documents)
        )

    return run


@pytest.fixture(scope="session")
def learnt(learn_from, articles):
    return learn_from(articles)


@pytest.fixture(scope="session")
def label():
    def run(learnt, texts, curves=False, **settings):
        summary = json.loads(json.dumps(learnt.summary, allow_nan=False))
        labeller = Labeller.load(learnt.tables.__getitem__, summary, DomainSettings(**settings))
        annotation = annotate(pa.array(texts, pa.string()), "pt")
        ids = pa.array(map(str, range(len(texts))), pa.string())
        return labeller.label(ids, annotation, _locator()(annotation.tokens), curves)

    return run


@pytest.fixture(scope="session")
def read_texts():
    def run(*texts):
        tokens = annotate(pa.array(texts, pa.string()), "pt").tokens
        return read(tokens, _locator()(tokens), TERMS["term"].combine_chunks())

    return run
