import io

from openpyxl import load_workbook

from conceito.exports.formats import export
from conceito.lookup.spelling import printable
from tests.lookup.made_up import FIRST_ID, HOSTILE, football, hostile


def workbook(run):
    return load_workbook(io.BytesIO(export("xlsx", *run)))


def rows(sheet):
    header, *lines = sheet.values
    return [dict(zip(header, line, strict=True)) for line in lines]


def test_the_sheets_hold_terms_concepts_and_links():
    terms, concepts, links = map(rows, workbook(football()))
    keeper = {
        "Rank": 2,
        "Term": "goleiro",
        "Variants": "goleiros",
        "Synonyms": "guarda-redes",
        "Broader": "jogador",
    }
    assert keeper.items() <= terms[1].items()
    assert (terms[1]["Frequency"], terms[1]["Term id"]) == (50_000, str(FIRST_ID + 1))
    assert concepts[0]["Core members"] == "goleiro; zagueiro; guarda-redes"
    assert list(links[2].values())[:3] == ["goleiro", "is a kind of", "jogador"]


def test_hostile_text_is_never_a_formula():
    book = workbook(hostile())
    assert [row["Term"] for row in rows(book["Terms"])] == list(map(printable, HOSTILE))
    assert {cell.data_type for sheet in book for line in sheet for cell in line} == {"s", "n"}
