import pyarrow as pa
import pytest

from conceito import UserError
from conceito.terms.curation import Decision, match, parse
from conceito.terms.variants import term_ids


def test_entries_as_people_type_them():
    text = '# notes\r\n\r\nAccept : Cartão  Amarelo\r\nmerge técnico, treinador # why\r\nrename: gol -> "Gols, os #1"'
    assert parse(text, "f") == [
        Decision(3, "accept", ("cartão amarelo",)),
        Decision(4, "merge", ("técnico", "treinador")),
        Decision(5, "rename", ("gol",), "Gols, os #1"),
    ]


@pytest.mark.parametrize("line", ["acept: gol", "merge: gol", "parent: gol", "reject:", "gol"])
def test_a_wrong_entry_is_refused_with_its_line(line):
    with pytest.raises(UserError, match="Line 2 of f is not a curation entry"):
        parse(f"accept: bola\n{line}", "f")


def test_any_spelling_matches():
    (own,) = term_ids(pa.array(["ação"]), "pt").tolist()
    near = pa.table({"term_id": [own], "forms": [["Ações"]], "frequency": [3]})
    assert match(["acção", "ações", "acções", "acao"], near, "pt") == {
        "acção": own,
        "ações": own,
        "acções": own,
    }
