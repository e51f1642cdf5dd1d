from math import hypot, log

import numpy as np
import pytest

from conceito.domains import shards
from conceito.domains.learning import concept_domains
from conceito.errors import UserError


def test_affinities_follow_equation_3(learn_from, label):
    documents = [
        ("1", "O gol e o gol e a bola.", ["Esporte"]),
        ("2", "A bola e o banco.", ["ESPORTE", "economia", " Esporte "]),
        ("3", "O banco.", ["economia"]),
        ("4", "A chuva.", []),
    ]
    learnt = learn_from(documents, method="tfc")
    rows = learnt.tables["domain_terms"].to_pylist()
    # Text 1 is (gol 2·log 4, bola log 2), text 2 is (bola log 2, banco log 2), and text 3 is (banco 1).
    first, half = hypot(2 * log(4), log(2)), 0.5**0.5
    sport = {"gol": 2 * log(4) / first, "bola": log(2) / first + half, "banco": half}
    economy = {"bola": half, "banco": half + 1}
    expected = {
        (domain, term): weight / hypot(*sums.values())
        for domain, sums in (("Esporte", sport), ("economia", economy))
        for term, weight in sums.items()
    }
    assert {(row["domain"], row["term"]): row["affinity"] for row in rows} == pytest.approx(expected)
    assert "'economia' (2), 'Esporte' (2)" in learnt.warnings[0]
    assert label(learnt, ["O gol.", "A chuva."])["documents"]["domain"].to_pylist() == ["Esporte", "unknown"]


def test_order_and_blocks_change_nothing(learn_from, articles, learnt):
    assert learn_from(articles[::-1], blocks=3) == learnt


def test_known_phrases_are_terms(learnt):
    rows = [row for row in learnt.tables["domain_terms"].to_pylist() if row["term"] == "taxa de juro"]
    assert max(rows, key=lambda row: row["affinity"])["domain"] == "economia"


def test_concepts_get_their_members_domains(learnt, terms):
    assert concept_domains(learnt, terms, np.array([1, 0, 0, 1, -1])) == [["futebol"], ["economia"]]


def test_the_report_gets_example_curves(learnt):
    curves = learnt.tables["domain_curves"]
    assert set(curves["example"].to_pylist()) == {0, 1, 2}
    assert max(curves["probability"].to_pylist()) > 0.9


def test_averaged_shards_still_label_well(learn_from, articles, label, monkeypatch):
    monkeypatch.setattr(shards, "SHARD_WORDS", 7000)
    learnt = learn_from([article for number, article in enumerate(articles) if number % 5])
    _, texts, labels = zip(*articles[::5], strict=True)
    found = label(learnt, texts)["documents"]["domain"].to_pylist()
    assert learnt.summary["shards"] > 1
    assert np.mean([[domain] == own for domain, own in zip(found, labels, strict=True)]) >= 0.85


def test_one_label_is_refused(learn_from):
    with pytest.raises(UserError, match="only one label, 'Esporte'"):
        learn_from([("1", "O gol.", ["Esporte"]), ("2", "A bola.", ["esporte "])])


def test_two_documents_are_enough(learn_from, label):
    learnt = learn_from([("1", "O gol.", ["esporte"]), ("2", "O banco.", ["economia"])])
    assert label(learnt, ["O banco.", "O gol."])["passages"]["domain"].to_pylist() == ["economia", "esporte"]


def test_themes_serve_as_domains(learn_from, articles, label):
    unlabelled = [(name, text, []) for name, text, _ in articles]
    themes = {"themes": [0, 1, 1, 0, 0], "theme_labels": ["juro, inflação", "gol, goleiro"]}
    learnt = learn_from(unlabelled, **themes)
    found = label(learnt, ["O zagueiro cabeceou.", "Os preços e o crédito."])["documents"]
    assert found["domain"].to_pylist() == ["gol, goleiro", "juro, inflação"]
    assert learn_from(unlabelled[::-1], blocks=2, **themes) == learnt


@pytest.mark.parametrize(
    ("text", "themes", "names", "expected"),
    [
        ("O gol.", [0, 0, 0, -1, -1], ["gol"], "gol"),
        ("O gol.", [-1] * 5, [], "unknown"),
        ("", [0] * 5, ["gol"], "gol"),
    ],
)
def test_one_theme_or_none(learn_from, label, terms, text, themes, names, expected):
    learnt = learn_from([("1", text, [])], themes=themes, theme_labels=names)
    assert label(learnt, ["O gol."], curves=True)["documents"]["domain"].to_pylist() == [expected]
    assert concept_domains(learnt, terms, np.zeros(5, int)) == [names]
