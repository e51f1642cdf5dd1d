import numpy as np

from conceito.domains.reading import LEMMA, PAIR, PHRASE, spans
from conceito.text.tokens import Gap


def test_punctuation_is_left_out_and_its_gaps_are_kept(read_texts):
    reading = read_texts("Gol!\n\n“Bola, gol.” Fim.", "...", "Sim")
    assert reading.offsets.tolist() == [0, 4, 4, 5]
    assert reading.gap.tolist() == [Gap.DOCUMENT, Gap.PARAGRAPH, Gap.SPACE, Gap.SENTENCE, Gap.DOCUMENT]
    assert not reading.clues[:, PAIR].any()


def test_terms_are_content_lemmas_and_phrases(read_texts):
    reading = read_texts("As taxas de juros subiram.")
    clues = reading.clues[:, [LEMMA, PHRASE]].ravel()
    assert reading.names.take(clues[reading.is_term[clues]]).to_pylist() == [
        "taxa",
        "taxa de juro",
        "juro",
        "subir",
    ]


def test_text_without_punctuation_is_cut_evenly(read_texts):
    assert read_texts("gol " * 130).sentence_offsets.tolist() == [0, 43, 86, 130]


def test_pieces_end_with_a_sentence(read_texts):
    starts, lengths = read_texts("O gol saiu. O time venceu. A torcida cantou.", "Fim.").pieces(4)
    assert (starts.tolist(), lengths.tolist()) == ([0, 6, 9], [6, 3, 1])


def test_spans_cover_whole_runs():
    offsets = np.array([0, 2, 3, 9, 10])
    assert [offsets[span].tolist() for span in spans(offsets, 4)] == [[0, 2, 3, 9], [9, 10]]
