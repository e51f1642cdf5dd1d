"""Trains on the executors: one model for each shard of the labelled text, averaged on the driver."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from conceito.config.domains import DomainSettings
from conceito.domains.discriminative import train_discriminative
from conceito.domains.examples import choose_examples
from conceito.domains.fitting import accuracy, calibrate, hold_out, open_choices, starting_window
from conceito.domains.labels import Labels
from conceito.domains.model import USUAL_WINDOW, Rule, rule_from_json, rule_to_json
from conceito.domains.reading import TokenReading
from conceito.domains.samples import PIECES, Sample, pack
from conceito.domains.source import Source
from conceito.domains.tfc import train_tfc
from conceito.domains.weights import Weights, best_positions, most_clues
from conceito.spark.frames import collect, map_partitions
from conceito.text.arrays import to_numpy
from conceito.text.blocks import Block
from conceito.text.mentions import Mentions

SHARD_WORDS = 5_000_000
PIECE_WORDS = 1000  # a longer document is learnt from in pieces
_MOST_SHARDS = 8  # beyond this much text, the larger domains are sampled

_SHARDED = PIECES.append(pa.field("shard", pa.int32()))
_RESULTS = pa.schema({"shard": pa.int32(), "part": pa.string(), "data": pa.binary()})


@dataclass(frozen=True)
class Trained:
    weights: Weights | None  # None where the affinities are the weights
    rule: Rule
    accuracy: float
    shards: int
    examples: pa.Table  # PIECES


def train(source: Source, labels: Labels, settings: DomainSettings) -> Trained:
    """Every shard trains the classifier, if that is the method. The first also fits on held-out text."""
    domains = len(labels.names)
    slices = count_slices(labels.words)
    shards = min(int(slices.max()), _MOST_SHARDS) if settings.method == "discriminative" else 1

    def deal_block(block: Block, _: Mentions, reading: TokenReading) -> pa.Table:
        starts, lengths = reading.pieces(PIECE_WORDS)
        members = labels.members(block.labels)[reading.text[starts]]
        labelled = np.flatnonzero(np.diff(members.indptr))
        pieces = pack(block.tokens, reading, starts[labelled], lengths[labelled], members[labelled])
        return deal(pieces, slices, shards)

    def train_partition(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.Table]:
        for shard, pieces in _each_shard(batches):
            for part, data in _train_shard(pieces, shard == 0, domains, settings):
                yield pa.table({"shard": [shard], "part": [part], "data": [data]})

    dealt = source.map(deal_block, _SHARDED).repartition(shards, "shard").sortWithinPartitions("shard")
    results = collect(map_partitions(dealt, train_partition, _RESULTS)).sort_by("shard")
    parts: dict[str, list[bytes]] = {"weights": [], "fit": [], "examples": []}
    for row in results.to_pylist():
        parts[row["part"]].append(row["data"])
    models = [Weights.from_table(_from_bytes(data), domains) for data in parts["weights"]]
    fit = json.loads(parts["fit"][0])
    examples = _from_bytes(parts["examples"][0])
    return Trained(
        average(models) if models else None, rule_from_json(fit["rule"]), fit["accuracy"], shards, examples
    )


def count_slices(words: np.ndarray) -> np.ndarray:
    """(domains,) the parts that each domain's text is dealt into. A small one goes whole to every shard."""
    needed = np.ceil(np.minimum(words.sum(), words * len(words)) / SHARD_WORDS)
    return np.maximum(needed, 1).astype(np.int64)


def deal(pieces: pa.Table, slices: np.ndarray, shards: int) -> pa.Table:
    """Each piece, once for each shard that it goes to. One with several labels follows the smallest."""
    lists = pieces["domains"].combine_chunks()
    own = np.full(len(pieces), slices.max())
    np.minimum.at(own, to_numpy(pc.list_parent_indices(lists)), slices[to_numpy(lists.flatten())])
    piece, shard = np.nonzero(np.arange(shards) % own[:, None] == (to_numpy(pieces["digest"]) % own)[:, None])
    return pieces.take(piece).append_column("shard", pa.array(shard))


def average(models: list[Weights]) -> Weights:
    """The mean of the models, in which a clue that one lacks weighs 0 there."""
    keys, row = np.unique(np.concatenate([model.keys for model in models]), return_inverse=True)
    values = np.zeros((len(keys), models[0].values.shape[1]), np.float32)
    np.add.at(values, row, np.vstack([model.values[:-1] for model in models]) / len(models))
    kept = best_positions(np.abs(values).max(axis=1), keys, most_clues(values.shape[1]))
    return Weights.of(keys[kept], values[kept])


def _train_shard(
    pieces: pa.Table, fits: bool, domains: int, settings: DomainSettings
) -> Iterator[tuple[str, bytes]]:
    sample = Sample.unpack(pieces, domains)
    trainer = train_tfc if settings.method == "tfc" else train_discriminative
    if trainer is train_discriminative:
        yield "weights", _to_bytes(trainer(sample.reading, sample.members).to_table())
    if fits:
        folds = hold_out(sample, trainer)
        rule = calibrate(folds, starting_window(settings, USUAL_WINDOW), open_choices(settings))
        yield "fit", json.dumps({"rule": rule_to_json(rule), "accuracy": accuracy(folds)}).encode()
        yield "examples", _to_bytes(choose_examples(sample))


def _each_shard(batches: Iterator[pa.RecordBatch]) -> Iterator[tuple[int, pa.Table]]:
    """One shard at a time, from batches that are sorted by shard."""
    runs = (
        (int(shard), batch.filter(pc.equal(batch["shard"], shard)))
        for batch in batches
        for shard in np.unique(batch["shard"])
    )
    for shard, own in groupby(runs, key=itemgetter(0)):
        yield shard, pa.Table.from_batches(batch for _, batch in own).select(PIECES.names)


def _to_bytes(table: pa.Table) -> bytes:
    sink = pa.BufferOutputStream()
    with pa.ipc.new_stream(sink, table.schema) as stream:
        stream.write_table(table)
    return sink.getvalue().to_pybytes()


def _from_bytes(data: bytes) -> pa.Table:
    return pa.ipc.open_stream(data).read_all()
