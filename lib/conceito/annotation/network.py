"""The tagger: a gated recurrence reads each sentence both ways, and one layer names tags and roles.

Whatever depends on a form alone is computed once per form. Every matrix product multiplies whole
numbers by multiples of 1 / WEIGHT_STEPS, and its sums fit float32 exactly. So results are the same
to the last bit in any batch, whatever order the BLAS library adds in.
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from conceito.annotation.strings import find
from conceito.text.arrays import offsets_of, ranges
from conceito.text.tokens import Role, Tag

ONE = 128  # activations are whole numbers, on a scale where this stands for 1
CEILING = 4  # of the rectified layers
WEIGHT_STEPS = 256
LONGEST_READING = 128  # tokens; a longer sentence is read in parts
_SENTENCES_AT_ONCE = 512  # enough to hide NumPy's cost per call, few enough to stay in the cache
_FORMS_AT_ONCE = 2048


@dataclass(frozen=True)
class Network:
    """Weights in float32. Gates come in the order direction, then update gate and candidate state."""

    keys: np.ndarray  # (known features,) uint64
    embeddings: np.ndarray  # (known features + 1, embedding) int16; the last row, for the unknown, is zero
    form_to_gates: np.ndarray  # (2, 2, embedding, state)
    gate_bias: np.ndarray  # (2, 2, 1, state)
    state_to_gates: np.ndarray  # (2, 2, state, state)
    form_to_hidden: np.ndarray  # (embedding, hidden)
    state_to_hidden: np.ndarray  # (2, state, hidden)
    hidden_bias: np.ndarray  # (hidden,)
    hidden_to_scores: np.ndarray  # (hidden, tags + roles)
    score_bias: np.ndarray  # (tags + roles,)

    def predict(
        self, features: np.ndarray, form: np.ndarray, sentence_offsets: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Each token's Tag, and the Role that it has if it is a noun. `features` is (features, forms)."""
        gate_inputs, hidden_inputs = self._form_inputs(features)
        tags, roles = np.empty((2, len(form)), np.uint8)
        starts, lengths = _readings(sentence_offsets)
        for first in range(0, len(starts), _SENTENCES_AT_ONCE):
            batch = slice(first, first + _SENTENCES_AT_ONCE)
            token, steps = _by_time_step(starts[batch], lengths[batch])
            forms = form[token]
            hidden = hidden_inputs.take(forms, axis=0)
            for direction, ordered_steps in enumerate([steps, steps[::-1]]):
                states = self._read(direction, gate_inputs[direction], forms, ordered_steps)
                hidden += states @ self.state_to_hidden[direction]
            scores = self.hidden_to_scores.T @ _rectify(hidden).T  # (tags + roles, tokens)
            scores += self.score_bias[:, None]
            tags[token], roles[token] = _best_row(scores[: len(Tag)]), _best_row(scores[-len(Role) :])
        return tags, roles

    def _form_inputs(self, features: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """What each form adds to the gates, (2, 2, forms, state), and to the hidden layer."""
        rows = find(features.ravel(), self.keys).reshape(features.shape)
        vectors = np.empty((len(rows.T), self.embeddings.shape[1]), np.float32)
        for first in range(0, len(vectors), _FORMS_AT_ONCE):
            batch = slice(first, first + _FORMS_AT_ONCE)
            summed = self.embeddings.take(rows[:, batch], axis=0).sum(axis=0, dtype=np.int16)
            vectors[batch] = summed.clip(-CEILING * ONE, CEILING * ONE)
        gate_inputs, hidden_inputs = vectors @ self.form_to_gates, vectors @ self.form_to_hidden
        gate_inputs += self.gate_bias
        hidden_inputs += self.hidden_bias
        return gate_inputs, hidden_inputs

    def _read(
        self, direction: int, gate_inputs: np.ndarray, forms: np.ndarray, steps: list[slice]
    ) -> np.ndarray:
        """(tokens, state) after each token: state += update * (candidate - state)."""
        weights = self.state_to_gates[direction]
        states = np.empty((len(forms), weights.shape[-1]), np.float32)
        previous = np.zeros((_SENTENCES_AT_ONCE, weights.shape[-1]), np.float32)
        for step in steps:
            state = previous[: step.stop - step.start]
            gates = state @ weights
            gates += gate_inputs.take(forms[step], axis=1)
            update, change = gates
            update.clip(0, 1, out=update)
            change.clip(-ONE, ONE, out=change)
            change -= state
            change *= update
            state += np.rint(change, out=change)
            states[step] = state
        return states


def _rectify(values: np.ndarray) -> np.ndarray:
    return np.rint(values.clip(0, CEILING * ONE, out=values), out=values)


def _best_row(scores: np.ndarray) -> np.ndarray:
    """Each column's argmax, which NumPy's own is slow to find among so few."""
    return ((scores == scores.max(axis=0)) * np.arange(len(scores), dtype=np.uint8)[:, None]).max(axis=0)


def _readings(sentence_offsets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The start and length of each stretch that is read as one, longest first."""
    parts = -(-np.diff(sentence_offsets) // LONGEST_READING)
    starts = np.repeat(sentence_offsets[:-1], parts) + LONGEST_READING * ranges(np.zeros_like(parts), parts)
    lengths = np.diff(starts, append=sentence_offsets[-1])
    order = np.argsort(-lengths, kind="stable")
    return starts[order], lengths[order]


def _by_time_step(starts: np.ndarray, lengths: np.ndarray) -> tuple[np.ndarray, list[slice]]:
    """The sentences' first tokens, then their second ones and so on; and the slice that each step fills."""
    position = np.arange(lengths[0])[:, None]
    present = position < lengths  # (steps, sentences)
    bounds = offsets_of(present.sum(axis=1)).tolist()
    return (starts + position)[present], [slice(start, end) for start, end in pairwise(bounds)]
