"""Kills a refresh at moments spread over its length, and checks that nothing is ever lost.

After each kill the store must open and be whole. Then a build with no manual step must give the same
tables as a refresh that was left alone.
"""

import argparse
import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
from benchmarks import corpora
from benchmarks.timing import BIN, ENVIRONMENT, conceito

from conceito.tables import catalogue


def tables(store: Path) -> list[list[str]]:
    compared = [table.name for table in catalogue.RUN if table.name != "inventory"]
    return [sorted(map(repr, pq.read_table(store / "latest" / name).to_pylist())) for name in compared]


def kill_after(seconds: float, corpus: Path, store: Path) -> bool:
    """False if the build had finished by then."""
    command = [str(part) for part in (BIN / "conceito", "build", corpus, "-o", store)]
    quiet = subprocess.DEVNULL
    build = subprocess.Popen(command, env=ENVIRONMENT, stdout=quiet, stderr=quiet, start_new_session=True)
    with suppress(subprocess.TimeoutExpired):
        build.wait(seconds)
        return False
    os.killpg(build.pid, signal.SIGKILL)
    build.wait()
    return True


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "corpus", type=Path, help="a Parquet file, or a folder of Parquet or JSON Lines files"
    )
    parser.add_argument("--kills", type=int, default=20)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        base, calm, store = (Path(folder, name) for name in ("base", "calm", "store"))
        edited = corpora.edited(options.corpus, Path(folder, "edited"), share=0.05)
        conceito("build", options.corpus, "-o", base)
        for copy in (calm, store):
            shutil.copytree(base, copy, symlinks=True)
        seconds = conceito("build", edited, "-o", calm).seconds
        old, new = tables(base), tables(calm)

        # The kills fall on one store, so each build also meets what the earlier ones left.
        for moment in np.linspace(0.2 * seconds, 0.99 * seconds, options.kills):
            killed = kill_after(moment, edited, store)
            found = tables(store)
            assert found in (old, new), f"the store is not whole after a kill at {moment:.1f} s"
            print(
                f"{moment:.1f} s:",
                "killed," if killed else "finished,",
                "old" if found == old else "new",
                "run whole",
            )
            if found == new:
                shutil.rmtree(store)
                shutil.copytree(base, store, symlinks=True)
        conceito("build", edited, "-o", store)
        assert tables(store) == new, "the build after the kills gave other tables"
        print("The next build gave the same tables as an undisturbed refresh.")


if __name__ == "__main__":
    main()
