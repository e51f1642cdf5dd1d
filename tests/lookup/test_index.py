import unicodedata

import pytest

from conceito.lookup.entries import Entry, Example, Expansion, Link, Scores
from conceito.lookup.index import Index
from tests.lookup.made_up import FIRST_ID, football, made_up

INDEX = Index(football().read)


@pytest.mark.parametrize(
    ("spelling", "term"),
    [
        ("confederação brasileiro de futebol", "confederação brasileiro de futebol"),
        ("Confederação Brasileira de Futebol", "confederação brasileiro de futebol"),
        ("  CARTÕES   AMARELOS ", "cartão amarelo"),
        ("cartão-amarelo", "cartão amarelo"),
        ("guarda‑redes", "guarda-redes"),
        ("guardaredes", "guarda-redes"),
        (unicodedata.normalize("NFD", "seleção"), "seleção"),
        ("selecao", "seleção"),
        ("cartoes amarelos", "cartão amarelo"),
        ("país", "país"),
        ("pais", "pai"),
        ("paises", "país"),
        ("avó", "avó"),
    ],
)
def test_any_spelling_finds_its_term(spelling, term):
    assert INDEX.find(spelling).term == term


@pytest.mark.parametrize("spelling", ["avo", "golêiro", "goleir", "", " - "])
def test_an_ambiguous_or_wrong_spelling_finds_nothing(spelling):
    assert INDEX.find(spelling) is None


def test_an_accent_is_never_dropped_to_find_a_term():
    assert Index(made_up(["pai|pai|pais"]).read).find("país") is None


def test_a_label_outranks_a_better_terms_form():
    index = Index(made_up(["santo|santo|santos|Santos", "santos|Santos", "meia|meia|meias", "meias"]).read)
    assert [index.find(spelling).term for spelling in ("Santos", "meias")] == ["santos", "meias"]


def test_an_entry_has_all_about_the_term():
    assert INDEX.find("goleiros") == Entry(
        term="goleiro",
        label="goleiro",
        forms=("goleiro", "Goleiro", "Goleiros"),
        scores=Scores(rank=2, score=5, frequency=50_000, document_frequency=2, tfidf=25_000, cvalue=1.5),
        concept="goleiro",
        concept_id=FIRST_ID,
        theme="jogo, campo",
        neighbours=("zagueiro", "guarda-redes", "jogador"),
        links=(
            Link("synonym", "guarda-redes", "guarda-redes", 0.9, "seen"),
            Link("broader", "jogador", "jogador", 0.9**3, "seen"),
            Link("narrower", "goleiro reserva", "goleiro reserva", 0.9**4, "seen"),
        ),
        examples=(Example("d1", "O goleiro passou para o zagueiro.", "goleiro"),),
    )


def test_a_term_may_have_no_concept():
    entry = INDEX.find("falta")
    assert (entry.concept, entry.concept_id, entry.theme, entry.neighbours) == (None, None, None, ())


@pytest.mark.parametrize(
    ("spelling", "first"),
    [
        ("avo", ["avô", "avó"]),
        ("zageiro", ["zagueiro"]),
        ("amarelo", ["cartão amarelo"]),
        ("goliero", ["goleiro"]),
    ],
)
def test_a_near_miss_has_suggestions(spelling, first):
    assert INDEX.suggest(spelling)[: len(first)] == first


def test_nothing_near_has_no_suggestions():
    assert INDEX.suggest("xyzzy") == INDEX.suggest(" ") == []


def test_expansion_takes_the_longest_term_and_keeps_the_querys_positions():
    query = "😀 Cartões amarelos, para o GOLEIRO?"
    yellow, keeper = INDEX.expand(query)
    assert yellow == Expansion("Cartões amarelos", 2, 18, ("cartão amarelo", "cartões amarelos"), (), ())
    assert query[keeper.start : keeper.end] == "GOLEIRO"
    assert keeper.alternatives == ("goleiro", "goleiros", "guarda-redes", "guarda redes", "goleiro reserva")


def test_expansion_descends_the_hierarchy_unless_told_not_to():
    assert INDEX.expand("jogadores")[0].narrower == ("goleiro", "goleiros", "goleiro reserva")
    assert INDEX.expand("guarda redes")[0].narrower == ("goleiro reserva",)
    assert INDEX.expand("jogadores", narrower=False)[0].narrower == ()


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("cartão, amarelo", ["cartão"]),
        ("selecao do Pará", ["selecao", "Pará"]),
        ("passe para goleiro", ["goleiro"]),
        ("gol eiro", []),
        (unicodedata.normalize("NFD", "a seleção"), [unicodedata.normalize("NFD", "seleção")]),
        ("", []),
    ],
)
def test_expansion_finds_only_what_the_query_says(query, found):
    assert [expansion.text for expansion in INDEX.expand(query)] == found


def test_expansion_ends_on_a_cycle():
    index = Index(made_up(["a", "b"], links=[("a", "broader", "b"), ("b", "broader", "a")]).read)
    assert index.expand("a")[0].narrower == ("b",)


def test_tables_are_read_only_when_needed():
    asked = []
    index = Index(lambda name: asked.append(name) or football().read(name))
    assert asked == []
    index.suggest("gol")
    assert asked == ["terms"]
