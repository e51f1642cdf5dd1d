import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from conceito.annotation.cleaning import clean, normalise, plain_punctuation
from conceito.annotation.tokeniser import token_pattern, tokenise
from conceito.text import packs

PATTERNS = {code: token_pattern(packs.read_toml(code, "spelling.toml")) for code in ("pt", "en")}
MARKUP = ["<p>", "</b>", "&amp;", "&ccedil;", "&nbsp;", "&hellip;", "**", "_", "[", "](a)", "-\n", "\n> "]
ODD = ["\u0301", "\xad", "\u200b", "\xa0", "\ufb01", "…", "😀", "\r\n", "\0", " ", "e", "Dr.", "n't"]
ANY_TEXT = st.lists(st.sampled_from(MARKUP + ODD) | st.text(max_size=3)).map("".join)


def forms_and_slices(text, language="pt"):
    split = tokenise(pa.array([text]), PATTERNS[language])
    slices = [text[start:end] for start, end in zip(split.start, split.end, strict=True)]
    return split.forms.take(split.form).to_pylist(), slices


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("pt", "O Dr. Silva pagou R$ 1.500,00 às 14h30.", "O Dr. Silva pagou R$ 1.500,00 às 14h30 ."),
        ("pt", "(vice-presidente), d'água e/ou 5%...", "( vice-presidente ) , d'água e/ou 5 % ..."),
        ("pt", "Veja www.a.pt/b, ou a@b.pt.", "Veja www.a.pt/b , ou a@b.pt ."),
        ("pt", "«Sim» — o n.º 1", "« Sim » — o n.º 1"),
        ("en", "B-type peptide, COVID-19 vaccines", "B - type peptide , COVID - 19 vaccines"),
        ("en", "AT&T’s e-mail doesn't reach the U.S.", "AT&T 's e-mail does n't reach the U.S."),
        ("en", "if a <b and c> d, <Acme Ltd> wins", "if a < b and c > d , < Acme Ltd > wins"),
        ("en", "use `max_size` and 2*3", "use max_size and 2 * 3"),
    ],
)
def test_tokens(language, text, expected):
    assert forms_and_slices(text, language)[0] == expected.split()


def test_offsets_slice_the_text_as_it_was_given():
    text = " 😀 cafe\u0301 <b>informa&ccedil;&atilde;o</b>, \ufeffbo\xadla\u200b &quot;\ufb01m"
    forms, slices = forms_and_slices(text)
    assert forms == ["😀", "café", "informação", ",", "bola", '"', "fim"]
    assert slices == ["😀", "cafe\u0301", "informa&ccedil;&atilde;o", ",", "bo\xadla", "&quot;", "\ufb01m"]


@pytest.mark.parametrize("language", PATTERNS)
@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.lists(ANY_TEXT, max_size=3))
def test_tokens_are_those_of_the_pattern_on_each_whole_text(language, texts):
    array = pa.array(texts, pa.string())
    split = tokenise(array, PATTERNS[language])
    forms = split.forms.take(split.form).to_pylist()
    for n, cleaned in enumerate(clean(array).texts.to_pylist()):
        tokens = slice(split.offsets[n], split.offsets[n + 1])
        pieces = (
            piece.strip() for piece in PATTERNS[language].findall(plain_punctuation(cleaned) + "\0")[:-1]
        )
        assert forms[tokens] == list(filter(None, pieces))
        assert all(
            0 <= start < end <= len(texts[n])
            for start, end in zip(split.start[tokens], split.end[tokens], strict=True)
        )
        assert (split.end[tokens][:-1] <= split.start[tokens][1:]).all()


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.text(st.characters(exclude_categories=["Cs"], exclude_characters="<&]")))
def test_each_slice_of_any_unicode_normalises_to_its_form(text):
    forms, slices = forms_and_slices(text)
    assert normalise(pa.array(slices, pa.string())).to_pylist() == forms


def test_normalise():
    forms = pa.array(["cafe\u0301", "“", "d’água", "bo\xadla", "a\xa0b", "<b>"])
    assert normalise(forms).to_pylist() == ["café", '"', "d'água", "bola", "a b", "<b>"]
