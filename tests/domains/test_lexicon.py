import numpy as np
import pytest

from conceito.config.domains import DomainSettings
from conceito.domains.learning import read_senses
from conceito.domains.lexicon import lexicon_domains, read_lexicon, word_relevance, word_vectors
from conceito.errors import UserError

LEXICON = """lemma\tpos\tsense\tdomains\ttag_count
Bolsa\tn\tmercado\teconomia\t5
bolsa\tn\tauxílio\tciência economia\t1
bolsa\tNOUN\tsaco\tfactotum
bolsa\tv\tverbo\tfactotum
ação\t\ttítulo\tEconomia
banco\tn\tinstituição\teconomia
pesquisador\tn\tcientista\tciência
doutorado\tn\tcurso\tciência
laboratório\tn\tsala\tciência
"""
TEXTS = [
    "A bolsa despenca e as ações dos bancos fecham em queda.",
    "A bolsa despenca e os pesquisadores do doutorado deixam o laboratório.",
]


@pytest.fixture
def write(tmp_path):
    def run(text):
        (tmp_path / "senses.tsv").write_text(text, encoding="utf-8")
        return str(tmp_path / "senses.tsv")

    return run


def test_a_words_domains_by_hand(write):
    senses = read_lexicon(write(LEXICON))
    domains = lexicon_domains(senses)
    assert domains == ["ciência", "economia"]
    # The four senses of "bolsa" are used 6, 2, 1 and 1 times, after smoothing.
    for method, expected in ((word_vectors, [2 / 10, 8 / 10]), (word_relevance, [0.5 / 4, 1.5 / 4])):
        matrix, lemmas = method(senses, domains)
        assert matrix.toarray()[:, lemmas.to_pylist().index("bolsa")] == pytest.approx(np.array(expected))


@pytest.mark.parametrize("method", ["vector", "mixture", "tfc"])
def test_any_methods_curve_picks_the_sense(write, learn_from, articles, label, method):
    lexicon = write(LEXICON.replace("ciência economia", "ciência").replace("\t5", "\t2"))
    tables = label(learn_from(articles, method=method, lexicon=lexicon), TEXTS)
    assert tables["documents"]["domain"].to_pylist() == ["economia", "ciência"]
    found = tables["senses"].select(["start", "end", "sense"]).to_pydict()
    assert found == {"start": [2, 2], "end": [7, 7], "sense": ["mercado", "auxílio"]}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "needs a header"),
        ("word\tmeaning\nbolsa\tsaco\n", "lemma, sense, domains"),
        (LEXICON.replace("\t5", "\tmany"), "tag_count 'many'"),
        (LEXICON.replace("NOUN", "subst"), "pos 'subst'"),
        (LEXICON + "solta\tn\n", "'solta' lacks"),
    ],
)
def test_mistakes_are_named(write, text, message):
    with pytest.raises(UserError, match=message):
        read_lexicon(write(text))


def test_the_earlier_methods_need_a_lexicon():
    with pytest.raises(UserError, match=r"Set domains\.lexicon"):
        read_senses(DomainSettings(method="mixture"))
