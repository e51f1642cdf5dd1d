"""Sets our clustering beside CLUTO's `rbr`: python scripts/benchmark_clustering.py DATA/cluto

The folder holds matrices (NAME.npz) and `reference.tsv`, with the I2 and the time of CLUTO and of
scikit-learn on each. CLUTO's time on this machine is estimated from scikit-learn's, by the table's ratio.
"""

import argparse
import csv
from pathlib import Path
from time import process_time

import numpy as np
from scipy import sparse
from sklearn.cluster import BisectingKMeans

from conceito.concepts.clustering import cluster
from conceito.concepts.criterion import comparable, i2

TIMED_MATRIX = "tt_battig"


def compare(folder: Path, reference: dict[str, str], seed: int) -> tuple[float, float | None]:
    """Our I2 over CLUTO's mean, and on the timed matrix our CPU time over CLUTO's."""
    matrix = sparse.csr_array(sparse.load_npz(folder / f"{reference['matrix']}.npz"))
    k = int(reference["k"])
    started = process_time()
    rows = comparable(matrix, "correlation" if reference["similarity"] == "corr" else "cosine")
    group = cluster(rows, k, seed=seed)
    seconds = process_time() - started
    quality = i2(rows, group) / float(reference["cluto_i2_mean"])
    if reference["matrix"] != TIMED_MATRIX:
        return quality, None
    started = process_time()
    BisectingKMeans(k, n_init=10, random_state=seed).fit(rows)
    cluto_seconds = (
        (process_time() - started) * float(reference["cluto_seconds"]) / float(reference["sklearn_seconds"])
    )
    return quality, seconds / cluto_seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    with (arguments.folder / "reference.tsv").open() as file:
        references = list(csv.DictReader(file, delimiter="\t"))
    qualities = []
    for reference in references:
        quality, time = compare(arguments.folder, reference, arguments.seed)
        qualities.append(quality)
        timing = "" if time is None else f"  time {time:.2f} of CLUTO's"
        print("{matrix:10} {similarity:5} k={k:3}".format_map(reference), f"I2 {quality:.2%}{timing}")
    print(f"I2 over CLUTO's mean: lowest {min(qualities):.2%}, average {np.mean(qualities):.2%}")


if __name__ == "__main__":
    main()
