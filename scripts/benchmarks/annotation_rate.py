"""The built-in annotator's tokens per CPU second, from raw text, in one process."""

import sys
import time

import pyarrow as pa
import pyarrow.dataset as ds
from threadpoolctl import threadpool_limits

from conceito.annotation.builtin import annotate
from conceito.annotation.records import annotate_records

if __name__ == "__main__":
    corpus, language = sys.argv[1:]
    texts = ds.dataset(corpus).to_table(["text"])
    records = pa.table(
        {"text": texts["text"], "parsed": pa.nulls(len(texts)), "reason": pa.nulls(len(texts))}
    )
    with threadpool_limits(1):
        annotate(pa.array(["Load the model."]), language)
        started = time.process_time()
        tokens = sum(
            len(annotation.tokens) for _, annotation in annotate_records(records.to_batches(), language)
        )
    print(round(tokens / (time.process_time() - started)))
