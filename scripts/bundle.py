"""Builds what spark-submit must ship.

conceito.zip is for --py-files: the package with its models, and the small pure-Python libraries that
executors import. With --environment, environment.tar.gz is for --archives: every other library, for nodes
that have only Python. It fits nodes with this machine's system and Python version.
"""

import argparse
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from importlib.metadata import requires
from importlib.util import find_spec
from pathlib import Path

_SHIPPED = ("conceito", "bs4", "soupsieve", "typing_extensions")
_LOCK = Path(__file__).parent.parent / "requirements.lock"


def write_zip(target: Path) -> None:
    with zipfile.ZipFile(target, "w") as archive:
        for name in _SHIPPED:
            spec = find_spec(name)
            assert spec and spec.origin, f"{name} is not installed"
            top = Path(spec.origin).parent if spec.submodule_search_locations else Path(spec.origin)
            for path in [top, *sorted(top.rglob("*"))]:
                if "__pycache__" not in path.parts:
                    archive.write(path, path.relative_to(top.parent))


def write_environment(target: Path) -> None:
    # The cluster brings its own Spark.
    needed = [
        each
        for each in requires("conceito") or ()
        if "extra ==" not in each and not each.startswith("pyspark")
    ]
    with tempfile.TemporaryDirectory() as folder:
        install = [sys.executable, "-m", "pip", "install", "--quiet", "--constraint", str(_LOCK)]
        subprocess.run([*install, "--target", folder, *needed], check=True)
        shutil.rmtree(Path(folder, "bin"), ignore_errors=True)
        with tarfile.open(target, "w:gz", compresslevel=1) as archive:
            archive.add(folder, ".")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-o", "--output", type=Path, default=Path("dist"))
    parser.add_argument("--environment", action="store_true")
    arguments = parser.parse_args()
    arguments.output.mkdir(parents=True, exist_ok=True)
    write_zip(arguments.output / "conceito.zip")
    if arguments.environment:
        write_environment(arguments.output / "environment.tar.gz")
    print(f"Wrote {arguments.output}")


if __name__ == "__main__":
    main()
