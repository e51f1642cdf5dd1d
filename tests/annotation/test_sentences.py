import pyarrow as pa
import pytest

from conceito.annotation.builtin import annotate
from conceito.text.tokens import Gap

PARAGRAPH = (
    "A equipa venceu o jogo de ontem com dois golos marcados na segunda parte, e subiu ao primeiro lugar."
)


def sentences(text, language="pt"):
    tokens = annotate(pa.array([text]), language).tokens
    return tokens.spell(tokens.sentence_offsets[:-1], tokens.sentence_offsets[1:]).to_pylist()


@pytest.mark.parametrize(
    "expected",
    [
        ["O Dr. Silva pagou R$ 1.500,00 às 14h30."],
        ["Choveu.", "Quem viu?", "Ninguém!"],
        ['Ele disse: "Acabou."', "Todos saíram."],
        ['"Acabou?" perguntou J. R. Silva... sem resposta.'],
        ["tudo em minúsculas.", "mesmo assim."],
        ["Comprou pão, leite etc.", "O resto ficou."],
    ],
)
def test_punctuation_ends_sentences(expected):
    assert sentences(" ".join(expected)) == expected


@pytest.mark.parametrize(
    "lines",
    [
        ["Benfica vence clássico", PARAGRAPH, "Próximo jogo", PARAGRAPH],
        ["Arroz", "Feijão", "Milho"],
        [f"Manchete número {n} sobre a vitória do clube no campeonato nacional" for n in range(5)],
    ],
)
def test_headlines_and_items_end_with_their_lines(lines):
    assert sentences("\n".join(lines)) == lines


def test_a_full_line_goes_on_even_before_a_capital():
    lines = [
        "Rates rise",
        "The decision was announced by the Federal",
        "Reserve after a long meeting of its board",
        "on Monday.",
    ]
    assert sentences("\n".join(lines), "en") == [lines[0], " ".join(lines[1:])]


def test_gaps():
    gap = annotate(pa.array(["Sim, foi. Não\n \nfoi<br>ele"]), "pt").tokens.gap
    assert [Gap(each).name for each in gap] == [
        *("DOCUMENT", "NONE", "SPACE", "NONE"),
        *("SENTENCE", "PARAGRAPH", "PARAGRAPH"),
    ]
