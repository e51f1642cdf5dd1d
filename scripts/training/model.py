"""The network of conceito.annotation.network in JAX: how it learns, and how it is rounded for shipping."""

import logging
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax

from conceito.annotation.network import CEILING, ONE, WEIGHT_STEPS, Network
from conceito.text.tokens import Role, Tag
from training.examples import ROWS, STEPS, Batch, Examples

EMBEDDING, STATE, HIDDEN = 64, 48, 64
_LEARNING_RATE = 0.01
_EMBEDDING_RATE = 0.03
_WEIGHT_DECAY = 0.05
_FORM_DROPOUT, _STATE_DROPOUT = 0.2, 0.1
_LABEL_SMOOTHING = 0.03
_TASK_WEIGHTS = (1.0, 1.5, 0.4, 0.3, 0.2)  # tags, roles, then the side tasks
_MAIN_SCORES = len(Tag) + len(Role)

Weights = dict[str, Any]


def train(examples: Examples, shares: list[float], epochs: int, seed: int) -> Network:
    """`shares` says how much each treebank's conventions count in the shipped network."""
    random = np.random.default_rng(seed)
    weights = _initial_weights(examples.class_counts, len(shares), random)
    table = (
        jnp.asarray(random.normal(0, 0.03, (len(examples.keys) + 1, EMBEDDING)), jnp.float32).at[-1].set(0)
    )
    steps = epochs * len(examples.form) // (ROWS * STEPS)
    schedule = optax.join_schedules(
        [optax.linear_schedule(0, 1, 100), optax.linear_schedule(1, 0.01, max(steps - 100, 1))], [100]
    )
    optimiser = optax.chain(
        optax.clip_by_global_norm(1.0),
        optax.adamw(lambda step: _LEARNING_RATE * schedule(step), b2=0.98, weight_decay=_WEIGHT_DECAY),
    )

    @partial(jax.jit, donate_argnums=0)
    def learn(state: tuple[Any, ...], vectors: Any, batch: Batch, noise: Any) -> tuple[tuple[Any, ...], Any]:
        weights, moments, table, squares, step = state
        loss, (slopes, vector_slopes) = jax.value_and_grad(_loss, (0, 1))(
            weights, vectors, batch, noise, examples.class_counts
        )
        updates, moments = optimiser.update(slopes, moments, weights)
        table, squares = _adagrad(
            table, squares, batch.features, vector_slopes, _EMBEDDING_RATE * schedule(step)
        )
        return (optax.apply_updates(weights, updates), moments, table, squares, step + 1), loss

    embed = jax.jit(lambda table, features: sum(table[features[..., n]] for n in range(features.shape[-1])))
    state = (weights, optimiser.init(weights), table, jnp.full(len(table), 1e-10), jnp.zeros((), jnp.int32))
    for epoch in range(epochs):
        losses = []
        for batch in examples.epoch(random):
            noise = np.frombuffer(random.bytes(STEPS * ROWS * (EMBEDDING + 2 * STATE)), np.uint8)
            state, loss = learn(state, embed(state[2], batch.features), batch, noise.reshape(STEPS, ROWS, -1))
            losses.append(float(loss))
        logging.info("epoch %d of %d: loss %.3f", epoch + 1, epochs, np.mean(losses))
    return _rounded(
        jax.device_get(state[0]), np.asarray(state[2]), examples.keys, np.array(shares) / sum(shares)
    )


def _initial_weights(class_counts: tuple[int, ...], treebanks: int, random: np.random.Generator) -> Weights:
    def matrix(*shape: int, gain: float = 1.0) -> np.ndarray:
        return random.normal(0, gain / np.sqrt(shape[-2]), shape)

    weights = {
        "form_to_gates": matrix(2, 2, EMBEDDING, STATE),
        "gate_bias": np.zeros((2, 2, 1, STATE)),
        "state_to_gates": matrix(2, 2, STATE, STATE, gain=0.5),
        "form_to_hidden": matrix(EMBEDDING, HIDDEN),
        "state_to_hidden": matrix(2, STATE, HIDDEN),
        "hidden_bias": np.zeros(HIDDEN),
        "hidden_to_scores": matrix(HIDDEN, _MAIN_SCORES),
        "score_bias": np.zeros(_MAIN_SCORES),
        "conventions": np.zeros((treebanks, HIDDEN, _MAIN_SCORES)),
        "side_hidden": matrix(2 * STATE, HIDDEN),
        "side_treebank": np.zeros((treebanks, HIDDEN)),
        "side_scores": matrix(HIDDEN, sum(class_counts) - _MAIN_SCORES),
    }
    return {name: jnp.asarray(values, jnp.float32) for name, values in weights.items()}


def _read(weights: Weights, direction: int, vectors: Any, sentence: Any) -> Any:
    """(STEPS, ROWS, STATE) in one direction, starting afresh at each sentence."""
    from_form, from_state, bias = (
        jnp.concatenate(list(weights[name][direction]), axis=-1)
        for name in ("form_to_gates", "state_to_gates", "gate_bias")
    )
    carries_on = sentence == jnp.roll(sentence, -1 if direction else 1, axis=0)

    def step(state: Any, inputs: tuple[Any, Any]) -> tuple[Any, Any]:
        state = state * inputs[1][:, None]
        update, candidate = jnp.split(inputs[0] + state @ from_state, 2, axis=-1)
        state += jnp.clip(update / 4 + 0.5, 0, 1) * (jnp.clip(candidate, -1, 1) - state)
        return state, state

    inputs = (vectors @ from_form + bias, carries_on)
    return jax.lax.scan(step, jnp.zeros((ROWS, STATE)), inputs, reverse=bool(direction))[1]


def _loss(weights: Weights, vectors: Any, batch: Batch, noise: Any, class_counts: tuple[int, ...]) -> Any:
    vectors = _dropout(jnp.clip(vectors, -CEILING, CEILING), noise[..., :EMBEDDING], _FORM_DROPOUT)
    states = jnp.concatenate([_read(weights, direction, vectors, batch.sentence) for direction in (0, 1)], -1)
    states = _dropout(states, noise[..., EMBEDDING:], _STATE_DROPOUT).reshape(STEPS * ROWS, -1)
    treebank = jax.nn.one_hot(batch.treebank.ravel(), len(weights["conventions"]))

    hidden = vectors.reshape(STEPS * ROWS, -1) @ weights["form_to_hidden"] + weights["hidden_bias"]
    hidden = jnp.clip(hidden + states @ weights["state_to_hidden"].reshape(-1, HIDDEN), 0, CEILING)
    by_treebank = weights["hidden_to_scores"] + weights["conventions"]
    main = (
        sum(treebank[:, [n]] * (hidden @ matrix) for n, matrix in enumerate(by_treebank))
        + weights["score_bias"]
    )
    side_hidden = jax.nn.relu(states @ weights["side_hidden"] + treebank @ weights["side_treebank"])
    bounds = np.cumsum(class_counts)
    scores = jnp.split(main, bounds[:1], -1)
    scores += jnp.split(side_hidden @ weights["side_scores"], bounds[2:-1] - _MAIN_SCORES, -1)

    labels = batch.labels.reshape(STEPS * ROWS, -1).T
    losses = (
        -weight * jnp.sum(_targets(label, score.shape[-1]) * jax.nn.log_softmax(score))
        for weight, score, label in zip(_TASK_WEIGHTS, scores, labels, strict=True)
    )
    return sum(losses) / (STEPS * ROWS)


def _targets(labels: Any, classes: int) -> Any:
    """Zero where there is no label."""
    return optax.smooth_labels(jax.nn.one_hot(labels, classes), _LABEL_SMOOTHING) * (labels >= 0)[:, None]


def _dropout(values: Any, noise: Any, rate: float) -> Any:
    return values * (noise >= round(256 * rate)) / (1 - rate)


def _adagrad(table: Any, squares: Any, features: Any, slopes: Any, rate: Any) -> tuple[Any, Any]:
    """Updates only the rows that the batch used, each at a rate of its own."""
    slopes, rows = slopes.reshape(-1, EMBEDDING), features.reshape(STEPS * ROWS, -1).T
    squares = squares.at[rows].add(jnp.mean(slopes**2, axis=-1)[None])
    rates = (rate / jnp.sqrt(squares)).at[-1].set(0)
    for row in rows:
        table = table.at[row].add(-rates[row][:, None] * slopes)
    return table, squares


def _rounded(weights: Weights, table: np.ndarray, keys: np.ndarray, shares: np.ndarray) -> Network:
    """Moves to the scale where activations are whole numbers, and to a grid on which sums are exact."""

    def on_grid(values: np.ndarray) -> np.ndarray:
        return (np.rint(values * WEIGHT_STEPS) / WEIGHT_STEPS).astype(np.float32)

    gate_scale = np.array([1 / (4 * ONE), 1], np.float32)[:, None, None]
    gate_shift = np.array([0.5, 0], np.float32)[:, None, None]
    return Network(
        keys=keys,
        embeddings=np.rint(table * ONE).astype(np.int16),
        form_to_gates=on_grid(weights["form_to_gates"]) * gate_scale,
        gate_bias=weights["gate_bias"] * ONE * gate_scale + gate_shift,
        state_to_gates=on_grid(weights["state_to_gates"]) * gate_scale,
        form_to_hidden=on_grid(weights["form_to_hidden"]),
        state_to_hidden=on_grid(weights["state_to_hidden"]),
        hidden_bias=weights["hidden_bias"] * ONE,
        hidden_to_scores=on_grid(
            weights["hidden_to_scores"] + np.tensordot(shares, weights["conventions"], 1)
        ),
        score_bias=weights["score_bias"] * ONE,
    )
