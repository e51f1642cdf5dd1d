"""The parent of Spark's Python workers in local mode. What it imports, they inherit instead of importing."""

import gc
import sys
from importlib import import_module

_PRELOADED = ("pyspark.worker", "pandas", "pyarrow.acero", "pyarrow.parquet", "conceito.pipeline.build")

if __name__ == "__main__":
    # Spark puts zipped copies of itself first. They have no bytecode, and each task would list them again.
    sys.path[:] = [entry for entry in sys.path if not entry.endswith((".jar", "pyspark.zip", "-src.zip"))]
    sys.path_importer_cache.clear()
    for module in _PRELOADED:
        import_module(module)
    gc.freeze()
    import_module("pyspark.daemon").manager()
