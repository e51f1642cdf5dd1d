from translate.storage.tbx import tbxfile

from conceito.exports.formats import export
from conceito.lookup.spelling import printable
from tests.lookup.made_up import FIRST_ID, HOSTILE, football, hostile


def units(run):
    """The entries by preferred term, as the Translate Toolkit reads them."""
    return {unit.source: unit for unit in tbxfile.parsestring(export("tbx", *run)).units}


def test_an_entry_is_a_term_with_its_synonyms():
    entries = units(football())
    keeper = entries["goleiro"]
    assert len(entries) == 14
    assert keeper.getid() == f"term-{FIRST_ID + 1}"
    assert keeper.xmlelement.xpath("langSet[@xml:lang='pt']/tig/term/text()") == ["goleiro", "guarda-redes"]
    assert keeper.xmlelement.xpath(".//descrip[@type='context']/text()") == [
        "O goleiro passou para o zagueiro."
    ]
    assert keeper.xmlelement.xpath("descrip[@type='superordinateConceptGeneric']/@target") == [
        entries["jogador"].getid()
    ]


def test_hostile_text_comes_back_as_text():
    assert list(units(hostile())) == list(map(printable, HOSTILE))
