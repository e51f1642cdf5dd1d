import html
import textwrap
import time
import unicodedata

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from conceito.annotation import builtin
from conceito.annotation.builtin import annotate, fingerprint, predict_roles
from conceito.text import packs
from conceito.text.tokens import Gap, Role, Tag

ARTICLE = (
    'O vice-presidente da Confederação Brasileira de Futebol disse que a informação "não é oficial". '
    "O técnico do São Paulo criticou a arbitragem e pediu a revisão dos cartões amarelos.\n\n"
    "A seleção enfrenta a Argentina na quarta-feira, no Estádio Nacional de Brasília."
)


def rows(texts, language="pt"):
    """For each text, its tokens' form, lemma, tag, role and gap."""
    tokens = annotate(pa.array(texts, pa.string()), language).tokens
    columns = (
        tokens.forms.take(tokens.word).to_pylist(),
        tokens.lemmas.take(tokens.word).to_pylist(),
        map(Tag, tokens.tag),
        map(Role, tokens.role),
        map(Gap, tokens.gap),
    )
    flat = list(zip(*columns, strict=True))
    return [flat[start:end] for start, end in zip(tokens.offsets, tokens.offsets[1:], strict=False)]


def lemmas(text, language="pt"):
    content = (Tag.NOUN, Tag.VERB, Tag.ADJ, Tag.PROPN)
    return " ".join(lemma for _, lemma, tag, _, _ in rows([text], language)[0] if tag in content)


def tag_of(word, text, language="pt"):
    return next(tag for form, _, tag, _, _ in rows([text], language)[0] if form == word)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Reserve hotéis baratos.", "reservar hotel barato"),
        ("Vendem-se casas; ele quis fazê-lo; dir-lhe-ei tudo", "vender casa querer fazer dizer"),
        ("Ele fá-lo bem, e nós comprá-los-emos.", "fazer comprar"),
        ("os biofertilizantes, as startups", "biofertilizante startup"),
        ("as nanoencapsulações dos bioinsumos", "nanoencapsulação bioinsumo"),
        ("GOLEIRO DEFENDE PÊNALTI", "goleiro defender pênalti"),
        ("GOVERNO ANUNCIA NOVAS MEDIDAS CONTRA INCÊNDIOS", "governo anunciar novo medida incêndio"),
        ("os vice-presidentes e os cartões amarelos", "vice-presidente cartão amarelo"),
        ("as segundas-feiras, os super-heróis e os metais-traço", "segunda-feira super-herói metal-traço"),
        ("As mães criticam as políticas das montadoras.", "mãe criticar política montadora"),
        ("os países, os ônibus, os lápis e as ondas maiores", "país ônibus lápis onda maior"),
        ("Os bolsões d'água fecharam a rua.", "bolsão d'água fechar rua"),
        ("As equipas registaram as acções dos directores.", "equipa registar acção director"),
    ],
)
def test_portuguese_lemmas(text, expected):
    assert lemmas(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The mice fled from the wind turbines.", "mouse flee wind turbine"),
        ("These analyses use two criteria.", "analysis use criterion"),
        ("The nanoemulsions contain biosurfactants.", "nanoemulsion contain biosurfactant"),
        ("THE COMPANIES ARE SELLING TANKERS", "company sell tanker"),
        ("Modern Wind Turbines", "modern wind turbine"),
        ("The species has a virus.", "species have virus"),
    ],
)
def test_english_lemmas(text, expected):
    assert lemmas(text, "en") == expected


def test_context_decides_the_tag():
    assert tag_of("segundo", "Ele recebeu o segundo cartão.") in (Tag.ADJ, Tag.NUM)
    assert tag_of("segundo", "O time jogou bem, segundo o técnico.") == Tag.ADP
    assert tag_of("book", "They book a room.", "en") == Tag.VERB
    assert tag_of("book", "They read a book.", "en") == Tag.NOUN


def test_a_contraction_is_one_token_with_its_first_words_tag_and_lemma():
    assert rows(["a bola do jogo"])[0][2][:3] == ("do", "de", Tag.ADP)


@pytest.mark.parametrize(
    ("language", "text", "nouns"),
    [
        ("pt", "O técnico da seleção entregou a taça ao capitão.", ["técnico", "taça", "capitão"]),
        ("en", "The coach of the team gave the cup to the captain.", ["coach", "cup", "captain"]),
    ],
)
def test_roles_mark_head_nouns(language, text, nouns):
    found = [(form, role) for form, _, _, role, _ in rows([text], language)[0] if role]
    assert found == list(zip(nouns, [Role.SUBJECT, Role.OBJECT, Role.INDIRECT], strict=True))


def test_roles_for_given_tokens_are_those_of_the_same_network():
    tokens = annotate(pa.array([ARTICLE, "", "O goleiro defendeu o pênalti."]), "pt").tokens
    assert tokens.role.any()
    np.testing.assert_array_equal(predict_roles(tokens, "pt"), tokens.role)


@pytest.mark.parametrize("language", ["pt", "en"])
@pytest.mark.parametrize(
    "token",
    ["https://exemplo.com/a?b=1", "www.exemplo.pt", "ana.lima@exemplo.br", "exemplo.com.br", "😀", "a" * 81],
)
def test_what_is_no_word_is_never_a_content_word(language, token):
    assert tag_of(token, f"O {token} caiu.", language) in (Tag.SYM, Tag.X, Tag.PUNCT)


@pytest.mark.parametrize(
    "dirty",
    [
        unicodedata.normalize("NFD", ARTICLE),
        ARTICLE.replace(' "', " “").replace('"', "”"),
        ARTICLE.replace(" ", "\xa0"),
        ARTICLE.replace("ra", "ra\xad").replace("ão", "\u200bão"),
        "\ufeff" + ARTICLE.replace("\n", "\r\n"),
        ARTICLE.replace("ç", "&ccedil;")
        .replace("ã", "&#227;")
        .replace('"', "&quot;")
        .replace(" a ", "&nbsp;a "),
        '<p class="a b">'
        + ARTICLE.replace("\n\n", "</p><p>").replace("técnico", '<a href="x y">técnico</a>'),
        html.escape("<p>" + ARTICLE.replace("\n\n", "</p><p>")),
        "<style>p { color: red }</style><!-- um aviso -->" + ARTICLE,
        ARTICLE.replace("cartões amarelos", "**cartões amarelos**").replace(
            "seleção", "[_seleção_](a/b.html)"
        ),
        *(
            "\n\n".join(textwrap.fill(part, width) for part in ARTICLE.split("\n\n"))
            for width in (20, 40, 57, 72)
        ),
        ARTICLE.replace("vice-", "vice-\n"),
    ],
)
def test_ordinary_dirt_changes_no_token(dirty):
    assert rows([dirty]) == rows([ARTICLE])


@settings(max_examples=12, deadline=None, derandomize=True)
@given(
    st.lists(
        st.lists(st.sampled_from([*ARTICLE.split(" "), "\n", ".", '"', "Dr."])).map(" ".join), max_size=5
    )
)
def test_neighbours_in_a_batch_change_nothing(texts):
    assert rows(texts) == [rows([text])[0] for text in texts]


@pytest.mark.parametrize("language", ["pt", "en"])
@settings(max_examples=30, deadline=None, derandomize=True)
@given(st.lists(st.none() | st.text(), max_size=4))
def test_any_text_gets_valid_tokens(language, texts):
    annotated = rows(texts, language)
    assert len(annotated) == len(texts)
    for tokens in filter(None, annotated):
        assert all(form and lemma for form, lemma, *_ in tokens)
        assert [gap == Gap.DOCUMENT for *_, gap in tokens] == [True] + [False] * (len(tokens) - 1)


def test_a_line_without_punctuation_is_one_sentence_of_any_length():
    tokens = annotate(pa.array(["bola " * 5000]), "pt").tokens
    assert tokens.sentence_offsets.tolist() == [0, 5000]
    assert (tokens.tag == Tag.NOUN).mean() > 0.95


@pytest.mark.parametrize(
    "unit", ["a", "a ", "a.", "a-", "a@", "<a ", "<!--", "<script>", "[", "](", "&lt;p a=", "\u0301"]
)
def test_long_runs_take_no_more_than_linear_time(unit):
    annotate(pa.array(["a"]), "pt")
    started = time.process_time()
    annotate(pa.array([unit * (100_000 // len(unit))]), "pt")
    assert time.process_time() - started < 3  # linear takes a tenth of this, and quadratic minutes


def test_the_fingerprint_follows_the_packs_files(monkeypatch):
    before = fingerprint("pt")
    assert before != fingerprint("en")
    read = packs.read_bytes
    monkeypatch.setattr(
        packs, "read_bytes", lambda code, name: read(code, name) + b"#" * ("spelling" in name)
    )
    assert builtin.fingerprint.__wrapped__("pt") != before
