import pytest

from conceito.taxonomy.contrasts import Contrasts
from conceito.taxonomy.grammar import grammar_of
from tests.taxonomy.linked import pairs, relations_of

OTHERS = ["bola", "rede", "trave"]


def synonyms(one, other, *more, seen=(), **columns):
    """Of two terms that are alike, and each in some lists."""
    listed = [(None, term, "bola", 10) for term in (one, other)]
    labels = [one, other, *OTHERS, *more]
    return pairs(relations_of(labels, [one, other], more, seen=[*listed, *seen], **columns), "synonym")


def test_a_defined_acronym_is_a_synonym_whatever_its_contexts():
    labels = ["Produto Interno Bruto", "PIB"]
    relations = relations_of(labels, acronyms={labels[0]: "PIB"}, seen=[(None, *labels, 9)])
    assert pairs(relations, "synonym") == {("pib", "produto interno bruto")}


def test_a_common_word_is_not_the_acronym_that_it_spells():
    labels = ["Federação Internacional de Motociclismo", "fim"]
    assert not pairs(relations_of(labels, acronyms={labels[0]: "fim"}), "synonym")
    assert pairs(relations_of(labels, labels, acronyms={labels[0]: "fim"}), "synonym")


def test_an_ambiguous_acronym_is_surest_of_its_commonest_long_form():
    labels = ["Partido Liberal", "projeto de lei", "PL"]
    relations = relations_of(labels, acronyms=dict.fromkeys(labels[:2], "PL"), frequency=[90, 10, 50])
    assert relations["confidence"].to_pylist() == [0.98, 0.6]


def test_twins_and_the_phrases_that_differ_by_them():
    assert synonyms("jogo", "duelo", "jogo de ida", "duelo de ida") == {
        ("duelo", "jogo"),
        ("duelo de ida", "jogo de ida"),
    }


def test_terms_that_are_listed_together_are_not_synonyms():
    assert not synonyms("joelho", "tornozelo", seen=[(None, "joelho", "tornozelo", 1)])


def test_opposites_are_not_synonyms_even_if_never_listed_together():
    assert not synonyms("vitória", "derrota")


def test_rare_terms_are_not_twins():
    assert not synonyms("jogo", "duelo", frequency=20)


def test_members_of_a_series_are_not_twins():
    series = ["trigo", "milho", "soja", "arroz", "aveia", "cevada", "centeio"]
    seen = [(None, grain, "bola", 10) for grain in series]
    assert not pairs(relations_of([*series, "bola"], series, seen=seen), "synonym")


def test_nouns_that_describe_the_same_names():
    names = ["Tite", "Cuca", "Abel", "Telê", "Zagallo"]
    titles = ["técnico", "treinador"]
    seen = [("{left} {right}", title, name, 1) for title in titles for name in names]
    assert pairs(relations_of([*titles, *names], titles, seen=seen), "synonym") == {("treinador", "técnico")}


def test_a_term_that_is_also_called_another():
    seen = [("{left}, também chamado {right}", "mandioca", "aipim", 2)]
    assert synonyms("mandioca", "aipim", seen=seen, frequency=5) == {("aipim", "mandioca")}


def test_a_short_name_must_have_one_full_name():
    labels = ["Diniz", "Fernando Diniz", "Silva", "Ana Silva", "Rui Silva"]
    assert pairs(relations_of(labels, labels[:2], labels[2:]), "synonym") == {("diniz", "fernando diniz")}


def test_initials_need_the_same_contexts():
    labels = ["UBI", "Universidade da Beira Interior", "CM", "Câmara Municipal"]
    assert pairs(relations_of(labels, labels[:2]), "synonym") == {("ubi", "universidade da beira interior")}


@pytest.mark.parametrize(
    ("language", "one", "other", "opposed"),
    [
        ("pt", "queda", "aumento", True),
        ("pt", "queda", "descida", False),
        ("pt", "lado esquerda", "lado direita", True),
        ("pt", "campeã", "campeão", True),
        ("pt", "presidente", "vice-presidente", True),
        ("pt", "exportação", "importação", True),
        ("pt", "sub-17", "sub-20", True),
        ("pt", "treino", "treinamento", False),
        ("en", "input", "output", True),
        ("en", "employee", "employer", True),
        ("en", "shareholder", "stockholder", False),
    ],
)
def test_contrasts(language, one, other, opposed):
    assert Contrasts(grammar_of(language)).oppose(one, other) == opposed
