"""Rewrites the words by which languages are told apart. From `scripts`: python -m training.common_words"""

from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import wordfreq

from conceito.annotation import language_id
from training.lexicon import zipf_frequencies

_WRITTEN_WITHOUT_SPACES = {"ja", "zh"}


def main() -> None:
    rows = [
        {"word": word, "zipf": zipf, "language": language}
        for language in sorted(wordfreq.available_languages().keys() - _WRITTEN_WITHOUT_SPACES)
        for word, zipf in zipf_frequencies(language).items()
        if zipf >= language_id.COMMON_ZIPF
    ]
    schema = pa.schema({"word": pa.string(), "zipf": pa.float32(), "language": pa.string()})
    path = Path(language_id.__file__).with_name("common_words.parquet")
    table = pa.Table.from_pylist(rows, schema)
    pq.write_table(table, path, compression="zstd", compression_level=19, use_dictionary=["language"])


if __name__ == "__main__":
    main()
