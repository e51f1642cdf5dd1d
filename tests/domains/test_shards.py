import numpy as np
import pyarrow as pa

from conceito.domains.shards import SHARD_WORDS, average, count_slices, deal
from conceito.domains.weights import Weights


def test_a_small_domain_goes_whole_to_every_shard():
    slices = count_slices(np.array([2.5 * SHARD_WORDS, 1000]))
    dealt = deal(pa.table({"digest": [3, 4, 5, 6], "domains": [[0], [0], [0], [0, 1]]}), slices, 3)
    assert slices.tolist() == [3, 1]
    assert dealt.select(["digest", "shard"]).to_pydict() == {
        "digest": [3, 4, 5, 6, 6, 6],
        "shard": [0, 1, 2, 0, 1, 2],
    }


def test_a_missing_clue_weighs_nothing_in_the_mean():
    mean = average(
        [Weights.of(np.array([1, 3]), np.array([[2], [4]])), Weights.of(np.array([3]), np.array([[2]]))]
    )
    assert mean.to_table().to_pydict() == {"key": [1, 3], "weights": [[1], [3]]}
