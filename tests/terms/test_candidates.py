from collections import Counter

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from conceito.annotation.builtin import annotate
from conceito.config.terms import TermSettings
from conceito.terms.candidates import Locator, find_candidates
from conceito.terms.counting import COUNTS, count_block
from conceito.terms.variants import term_ids
from conceito.text.tokens import Tag
from tests.samples import tagged

DEFAULT, PAPER = TermSettings(), TermSettings(candidates="arguments")


def spellings(tokens, language):
    mentions = find_candidates(tokens, language, DEFAULT).mentions
    return set(tokens.spell(mentions.start, mentions.end).to_pylist())


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("pt", "cartões/NOUN/cartão amarelos/ADJ/amarelo", {"cartões", "amarelos", "cartões amarelos"}),
        ("pt", "ataque/NOUN pela/ADP/por direita/NOUN", {"ataque", "direita", "ataque pela direita"}),
        ("pt", "Rio/PROPN de/ADP Janeiro/PROPN", {"Rio de Janeiro"}),
        ("pt", "técnico/NOUN do/ADP/de Santos/PROPN", {"técnico", "Santos"}),
        ("pt", "jogo/NOUN de/ADP domingo/NOUN", {"jogo"}),
        ("pt", "outro/ADJ gol/NOUN | bonito/ADJ", {"gol", "bonito"}),
        ("en", "failure/NOUN of/ADP the/DET heart/NOUN", {"failure", "heart", "failure of the heart"}),
        ("en", "the/DET induced/VERB/induce flow/NOUN", {"induced", "flow", "induced flow"}),
        (
            "en",
            "COVID/PROPN ~-/PUNCT ~19/NUM vaccines/NOUN/vaccine",
            {"COVID-19", "vaccines", "COVID-19 vaccines"},
        ),
        ("en", "3/NUM ~-/PUNCT ~year/NOUN plan/NOUN", {"plan"}),
    ],
)
def test_phrases(language, text, expected):
    assert spellings(tagged(text).tokens, language) == expected


@pytest.mark.parametrize(
    ("language", "text", "present"),
    [
        ("pt", "O vice-presidente marcou a entrevista coletiva.", {"vice-presidente", "entrevista coletiva"}),
        ("pt", "O árbitro mostrou os cartões amarelos.", {"cartões amarelos"}),
        ("en", "They measured B-type natriuretic peptide in patients.", {"B-type natriuretic peptide"}),
        ("en", "The COVID-19 vaccines arrived.", {"COVID-19 vaccines"}),
    ],
)
def test_phrases_from_raw_text(language, text, present):
    assert present <= spellings(annotate(pa.array([text]), language).tokens, language)


def test_numbers_addresses_and_markup_are_never_terms():
    text = '<p class="nota">O Dr. Silva pagou R$ 1.500,00 às 14h30.</p>'
    text += "&nbsp;Veja https://exemplo.br/jogo ou ana@exemplo.br"
    assert spellings(annotate(pa.array([text]), "pt").tokens, "pt") == {"Silva"}


@pytest.mark.parametrize(
    ("language", "one", "other", "same"),
    [
        ("pt", "ação", "acção", True),
        ("pt", "diretor esportivo", "director esportivo", True),
        ("pt", "tênis", "ténis", True),
        ("pt", "vice-presidente", "vice presidente", True),
        ("pt", "país", "pais", False),
        ("pt", "avô", "avó", False),
        ("pt", "pacto", "pato", False),
        ("pt", "facto", "fato", True),
        ("en", "tumour", "tumor", True),
        ("en", "heart-centre", "heart center", True),
        ("en", "hospitalisation", "hospitalization", True),
        ("en", "four", "for", False),
    ],
)
def test_variants(language, one, other, same):
    first, second = term_ids(pa.array([one, other]), language)
    assert (first == second) == same


def test_the_papers_example_nests_with_gaps():
    block = tagged("campeão/NOUN//s do/ADP/de torneio/NOUN de/ADP tênis/NOUN venceu/VERB em/ADP casa/NOUN")
    found = Counter(find_candidates(block.tokens, "pt", PAPER).mentions.term.tolist())
    nested = ["campeão de torneio", "campeão de tênis", "torneio de tênis", "campeão", "torneio", "tênis"]
    counts = [
        found[each] for each in term_ids(pa.array([*nested, "campeão de torneio de tênis", "casa"]), "pt")
    ]
    assert counts == [1, 1, 1, 1, 1, 1, 1, 0]


def test_the_paper_reads_a_hyphen_as_a_space():
    block = tagged("vice-presidente/NOUN//s saiu/VERB")
    counted = count_block(block, "pt", PAPER)
    assert counted.drop_null().select(["term", "form"]).to_pylist() == [
        {"term": "vice presidente", "form": "vice-presidente"}
    ]
    assert term_ids(pa.array(["vice"]), "pt")[0] in counted["term_id"].to_pylist()


@pytest.mark.parametrize(
    ("text", "long_form"),
    [
        ("Produto/PROPN Interno/PROPN Bruto/PROPN (/PUNCT ~PIB/PROPN ~)/PUNCT", "Produto Interno Bruto"),
        (
            "UTI/PROPN (/PUNCT ~unidade/NOUN de/ADP terapia/NOUN intensiva/ADJ ~)/PUNCT",
            "unidade de terapia intensiva",
        ),
        ("Ciência/PROPN e/CCONJ Tecnologia/PROPN (/PUNCT ~CT/PROPN ~)/PUNCT", "Ciência e Tecnologia"),
        ("Paulo/PROPN Teixeira/PROPN (/PUNCT ~MDB/PROPN ~)/PUNCT", None),
    ],
)
def test_acronyms(text, long_form):
    counted = count_block(tagged(text), "pt", DEFAULT).to_pylist()
    assert [row["form"] for row in counted if row["acronym_id"]] == [long_form] * bool(long_form)


def test_a_run_of_nouns_has_a_bounded_number_of_phrases():
    counted = count_block(tagged("wind/NOUN " * 5000), "en", DEFAULT)
    assert sorted(counted["frequency"].to_pylist()) == [4996, 4997, 4998, 4999, 5000]


_WORDS = [
    "gol/NOUN",
    "Gols/NOUN/gol",
    "de/ADP",
    "falta/NOUN",
    "bonito/ADJ",
    "viu/VERB",
    "~-/PUNCT",
    "~Rio/PROPN",
    "|",
]
_DOCUMENTS = st.lists(
    st.lists(st.sampled_from(_WORDS), max_size=12).map(lambda w: " ".join(["e/CCONJ", *w])),
    min_size=1,
    max_size=4,
)


@given(_DOCUMENTS)
def test_counts_match_a_loop_over_the_mentions(documents):
    block = tagged(*documents)
    mentions = find_candidates(block.tokens, "pt", DEFAULT).mentions
    forms = block.tokens.spell(mentions.start, mentions.end).to_pylist()
    in_documents = set(
        zip(mentions.term.tolist(), block.tokens.document[mentions.start].tolist(), strict=True)
    )

    frequency, document_frequency = Counter(), Counter()
    for row in count_block(block, "pt", DEFAULT).to_pylist():
        frequency[row["term_id"], row["form"]] += row["frequency"]
        document_frequency[row["term_id"]] += row["document_frequency"]
        assert term_ids(pa.array([row["term"]]), "pt")[0] == row["term_id"]
    assert frequency == Counter(zip(mentions.term.tolist(), forms, strict=True))
    assert document_frequency == Counter(term for term, _ in in_documents)


_ACROSS_A_CUT = [
    ("pt", "o/DET PIB/PROPN (/PUNCT ~Produto/PROPN Interno/PROPN Bruto/PROPN ~)/PUNCT caiu/VERB"),
    ("pt", "Produto/PROPN Interno/PROPN Bruto/PROPN (/PUNCT ~PIB/PROPN ~)/PUNCT"),
    ("pt", "Rio/PROPN de/ADP Janeiro/PROPN Norte/PROPN vice/NOUN//s ~-/PUNCT ~líder/NOUN de/ADP fato/NOUN"),
    ("en", "the/DET induced/VERB velocity/NOUN//o of/ADP the/DET March/PROPN Hare/PROPN"),
]


@pytest.mark.parametrize("settings", [DEFAULT, PAPER])
@pytest.mark.parametrize(("language", "text"), _ACROSS_A_CUT)
def test_a_document_counts_the_same_beside_any_other(language, text, settings):
    """The ledger relies on it: a refresh takes a document off in other company than it was added in."""

    def counts(*blocks):
        found = Counter()
        for row in (row for block in blocks for row in count_block(block, language, settings).to_pylist()):
            found.update({(row["spelling_id"], row["form"], name): row[name] for name in COUNTS})
        return +found

    words = text.split()
    for cut in range(1, len(words)):
        halves = " ".join(words[:cut]), " ".join(words[cut:]).removeprefix("~")
        assert counts(tagged(*halves)) == counts(*map(tagged, halves)), halves


@given(st.lists(st.text(max_size=60), max_size=3), st.sampled_from([DEFAULT, PAPER]))
def test_any_text_can_be_searched(texts, settings):
    tokens = annotate(pa.array([*texts, "O goleiro saiu."]), "pt").tokens
    mentions = Locator(term_ids(pa.array(["goleiro"]), "pt"), "pt", settings).in_tokens(tokens)
    assert np.array_equal(tokens.tag[mentions.head], [Tag.NOUN])
