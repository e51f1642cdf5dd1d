import pytest

from tests.taxonomy.linked import pairs, relations_of

SUCH_AS = "{left} como {right}"
APPOSED = "{left} {right}"
FRUITS = ["fruta", "maçã", "pera", "uva", "figo"]


def test_a_phrase_goes_under_the_nearest_term_with_its_head():
    labels = ["cartão", "cartão de crédito", "cartão de crédito virtual", "crédito"]
    assert pairs(relations_of(labels, labels), "broader") == {
        ("cartão de crédito", "cartão"),
        ("cartão de crédito virtual", "cartão de crédito"),
    }


def test_a_name_goes_under_its_head_only_if_it_is_used_like_it():
    labels = ["castelo", "Castelo Branco", "estádio", "Estádio Nacional", "Pedro", "Pedro Sousa"]
    relations = relations_of(labels, labels[2:4], labels[4:])
    assert pairs(relations, "broader") == {("estádio nacional", "estádio")}


@pytest.mark.parametrize(("frequency", "idiom"), [(100, True), (3, False)])
def test_an_idiom_is_left_out_when_there_is_enough_text_to_tell(frequency, idiom):
    literal = [f"mão {kind}" for kind in "abcdefghi"]
    relations = relations_of(["mão", "mão de obra", *literal], ["mão", *literal], frequency=frequency)
    assert {child for child, _ in pairs(relations, "broader")} == {*literal, *["mão de obra"] * (not idiom)}


def test_a_pattern_gives_a_link_with_its_evidence():
    relations = relations_of(FRUITS[:2], FRUITS[:2], seen=[(SUCH_AS, "fruta", "maçã", 6)])
    assert relations.to_pylist() == [
        {
            "source": "maçã",
            "target": "fruta",
            "kind": "broader",
            "confidence": 0.76,  # 0.95 * 6 / (6 + 1.5)
            "evidence": "pattern “fruta como maçã” in 6 documents",
        }
    ]


@pytest.mark.parametrize(
    ("seen", "cosine"),
    [
        ([(SUCH_AS, "fruta", "maçã", 1)], 0.9),
        ([(SUCH_AS, "fruta", "maçã", 6)], 0.1),
        ([(SUCH_AS, "fruta", "maçã", 6), (SUCH_AS, "maçã", "fruta", 5)], 0.9),
        ([(SUCH_AS, "fruta", "maçã", 3), (None, "maçã", "fruta", 8)], 0.9),
        ([(SUCH_AS, "coisa", "maçã", 6)], 0.9),
    ],
    ids=["once", "unlike", "both ways", "listed together", "vague"],
)
def test_a_pattern_without_backing_gives_none(seen, cosine):
    labels = [*FRUITS, "coisa"]
    assert not pairs(relations_of(labels, labels, seen=seen, cosine=cosine), "broader")


def test_single_matches_of_like_terms_back_each_other():
    seen = [(SUCH_AS, "fruta", fruit, 1) for fruit in FRUITS[1:]]
    assert pairs(relations_of(FRUITS, FRUITS, seen=seen), "broader") == {
        (fruit, "fruta") for fruit in FRUITS[1:]
    }


def test_a_parent_seen_far_less_than_another_is_dropped():
    labels = ["goleiro", "zagueiro", "Fábio"]
    seen = [(APPOSED, "goleiro", "Fábio", 20), (APPOSED, "zagueiro", "Fábio", 3)]
    assert pairs(relations_of(labels, labels, seen=seen, cosine=0.3), "broader") == {("fábio", "goleiro")}
