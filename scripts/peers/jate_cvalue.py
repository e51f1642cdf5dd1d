"""JATE 3 with its defaults: spaCy's small English model, its phrase patterns and C-Value, in one process."""

from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import harness
import jate
import spacy


def main() -> None:
    options = harness.arguments(__doc__).parse_args()
    texts = harness.read_texts(options.corpus, options.sample)
    # JATE does not say how many tokens it read. Counting them first keeps that work out of its rate.
    tokens = sum(map(len, spacy.blank("en").tokenizer.pipe(texts)))
    # Given strings, JATE first tries them as file names, and fails on a long one.
    with TemporaryDirectory() as folder:
        for number, text in enumerate(texts):
            Path(folder, f"{number}.txt").write_text(text, encoding="utf-8")
        ready = harness.clocks()
        terms = jate.extract_corpus(folder, algorithm="cvalue")
    harness.report("jate", len(texts), tokens, ready, (term.string for term in islice(terms, harness.TOP)))


if __name__ == "__main__":
    main()
