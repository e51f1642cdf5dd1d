import pytest

from conceito.lookup.spelling import only_lacks_accents, printable, variants


@pytest.mark.parametrize(
    ("label", "forms", "expected"),
    [
        ("gol", ["gol", "Gol", "GOL", "gols", "Gols"], ["gols"]),
        ("gol", ["Gols", "gol"], ["gols"]),
        ("ONG", ["ONG", "ONGs", "Ongs"], ["ONGs"]),
        ("vice-campeão", ["vice campeão", "vice-campeão"], ["vice campeão"]),
    ],
)
def test_variants_differ_by_more_than_capitals(label, forms, expected):
    assert variants(label, forms) == expected


@pytest.mark.parametrize(
    ("typed", "spelling", "expected"),
    [
        ("selecao", "seleção", True),
        ("selecão", "seleção", True),
        ("país", "pais", False),
        ("avô", "avó", False),
    ],
)
def test_accents_may_be_left_out_but_not_changed(typed, spelling, expected):
    assert only_lacks_accents(typed, spelling) is expected


def test_printable_text_keeps_its_letters_and_loses_its_controls():
    assert printable("\x1b[1mação\r\n😀\x00\u202e<b>\x9b") == "[1mação 😀 <b>"
