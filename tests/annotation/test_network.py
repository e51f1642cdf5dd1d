import numpy as np
import pyarrow as pa
import pytest

from conceito.annotation import builtin
from conceito.annotation.features import feature_keys
from conceito.annotation.network import CEILING, LONGEST_READING, ONE, WEIGHT_STEPS
from conceito.text import packs
from conceito.text.arrays import offsets_of
from conceito.text.tokens import Tag

FORMS = pa.array(["o", "a", "de", "casa", "jogo", "venceu", "que", "como", ",", ".", "Brasil", "xyzzy", "12"])


def predict_slowly(network, features):
    """One sentence, one token at a time. `features` is (tokens, features)."""
    row = {key: n for n, key in enumerate(network.keys.tolist())}
    summed = np.array(
        [sum(network.embeddings[row.get(key, -1)] for key in keys) for keys in features.tolist()]
    )
    vectors = summed.clip(-CEILING * ONE, CEILING * ONE).astype(np.float32)
    hidden = vectors @ network.form_to_hidden + network.hidden_bias
    for direction, order in enumerate([range(len(vectors)), reversed(range(len(vectors)))]):
        state = np.zeros(network.state_to_gates.shape[-1], np.float32)
        for token in order:
            inputs = vectors[token] @ network.form_to_gates[direction] + network.gate_bias[direction, :, 0]
            update, candidate = inputs + state @ network.state_to_gates[direction]
            state = state + np.rint(update.clip(0, 1) * (candidate.clip(-ONE, ONE) - state))
            hidden[token] += state @ network.state_to_hidden[direction]
    scores = np.rint(hidden.clip(0, CEILING * ONE)) @ network.hidden_to_scores + network.score_bias
    return scores[:, : len(Tag)].argmax(axis=1), scores[:, len(Tag) :].argmax(axis=1)


def test_batches_give_what_one_token_at_a_time_gives():
    pack, random = builtin._pack("pt"), np.random.default_rng(0)
    features = feature_keys(FORMS, FORMS, pack.lexicon)
    offsets = offsets_of(np.array([1, 7, LONGEST_READING, 7, 30, 2]))
    form = random.integers(len(FORMS), size=offsets[-1])
    expected = [predict_slowly(pack.network, features.T[part]) for part in np.split(form, offsets[1:-1])]
    np.testing.assert_array_equal(pack.network.predict(features, form, offsets), np.hstack(expected))


@pytest.mark.parametrize("language", packs.available())
def test_every_sum_of_products_is_exact_in_float32(language):
    network = builtin._pack(language).network
    update_scale = np.array([4 * ONE, 1])[:, None, None]
    for weights, largest_input in [
        (network.form_to_gates * update_scale, CEILING * ONE),
        (network.state_to_gates * update_scale, ONE),
        (network.form_to_hidden, CEILING * ONE),
        (network.state_to_hidden, ONE),
        (network.hidden_to_scores, CEILING * ONE),
    ]:
        steps = weights * WEIGHT_STEPS
        assert (steps == np.rint(steps)).all()
        assert np.abs(steps).sum(axis=-2).max() * largest_input < 2**24
