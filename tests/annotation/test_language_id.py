import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from conceito.annotation.language_id import identify

SENTENCES = {
    "pt": "O goleiro defendeu o pênalti no segundo tempo.",
    "en": "The striker scored twice in the second half of the game.",
    "es": "El gobierno anunció ayer nuevas medidas para reducir la inflación.",
    "fr": "Le gouvernement a annoncé de nouvelles mesures contre la hausse des prix.",
    "it": "Il governo ha annunciato nuove misure contro l'aumento dei prezzi.",
    "de": "Die Regierung hat gestern neue Maßnahmen gegen die Inflation angekündigt.",
    "ru": "Правительство объявило о новых мерах.",
    "zh": "政府昨天宣布了新的措施。" * 50,
    "ja": "政府は昨日新しい対策を発表した。",
}


def verdicts(texts):
    codes, sure = identify(pa.array(texts, pa.string()))
    return list(zip(codes.to_pylist(), sure.tolist(), strict=True))


def test_an_ordinary_sentence_is_enough():
    assert verdicts(list(SENTENCES.values())) == [(code, True) for code in SENTENCES]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("pt", "Real Madrid vence La Liga em Los Angeles"),
        ("pt", "The Last of Us: HBO confirma série"),
        ("pt", "This paper studies the effect of rain on crops. " + (SENTENCES["pt"] + " ") * 30),
        ("en", "Shr 12 cts vs 10 cts Net 1.2 mln vs 1.0 mln Revs 30 mln vs 28 mln"),
        ("en", "α β γ de novo in vitro et al"),
    ],
)
def test_names_jargon_and_abstracts_are_not_sure_signs_of_another_language(language, text):
    [(code, sure)] = verdicts([text])
    assert code == language or not sure


def test_no_words_are_no_evidence():
    assert verdicts(["", None, "12 34 ..."]) == [(None, False)] * 3


@settings(max_examples=30, deadline=None, derandomize=True)
@given(st.lists(st.text() | st.sampled_from(list(SENTENCES.values())), max_size=4))
def test_any_text_is_judged_on_its_own(texts):
    assert verdicts(texts) == [verdicts([text])[0] for text in texts]
