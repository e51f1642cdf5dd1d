"""The main peer: spaCy's small tagger and lemmatiser, a phrase pattern, and C-Value in dictionaries."""

import os

# One thread in each process: more only fight over the cores. This must come before NumPy is loaded.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")

import heapq
import math
import multiprocessing
import re
from collections import Counter
from collections.abc import Iterator

import harness
import spacy
from spacy.tokens import Doc

Phrase = tuple[str, ...]

PROCESSES = 2
DOCUMENTS_PER_TASK = 100
BATCH = 16
LONGEST = 5
LETTERS = {spacy.symbols.ADJ: "A", spacy.symbols.NOUN: "N", spacy.symbols.PROPN: "N"}
PATTERN = re.compile("[AN]*N")

nlp = spacy.load("en_core_web_sm", exclude=["parser", "senter", "ner"])


def phrases(document: Doc) -> Iterator[Phrase]:
    """The lemmas of each longest run of adjectives and nouns that ends in a noun."""
    tags, lemmas = document.to_array(["POS", "LEMMA"]).T.tolist()
    for match in PATTERN.finditer("".join([LETTERS.get(tag, "-") for tag in tags])):
        yield tuple(
            nlp.vocab.strings[lemma].lower() for lemma in lemmas[match.start() : match.end()][-LONGEST:]
        )


def count(texts: list[str]) -> tuple[int, Counter[Phrase]]:
    """Workers send back counts, which costs far less than the documents that `n_process` would send."""
    tokens, found = 0, Counter[Phrase]()
    for document in nlp.pipe(texts, batch_size=BATCH):
        tokens += len(document)
        found.update(phrases(document))
    return tokens, found


def c_values(whole: Counter[Phrase]) -> dict[Phrase, float]:
    """Frantzi's C-Value, with log2(length + 1) so that single words are ranked too."""
    frequency, holders = whole.copy(), Counter[Phrase]()
    for phrase, times in whole.items():
        spans = {phrase[i:j] for i in range(len(phrase)) for j in range(i + 1, len(phrase) + 1)}
        for part in spans - {phrase}:
            if part in whole:
                frequency[part] += times
                holders[part] += 1
    return {
        phrase: math.log2(len(phrase) + 1) * (total - (total - whole[phrase]) / max(holders[phrase], 1))
        for phrase, total in frequency.items()
    }


def main() -> None:
    parser = harness.arguments(__doc__)
    parser.add_argument("--annotate-only", action="store_true", help="only tag and lemmatise, in one process")
    options = parser.parse_args()
    texts = harness.read_texts(options.corpus, options.sample)
    nlp.max_length = max(map(len, texts))
    ready = harness.clocks()
    if options.annotate_only:
        harness.report("spacy-annotate", len(texts), sum(map(len, nlp.pipe(texts, batch_size=BATCH))), ready)
        return
    tokens, whole = 0, Counter[Phrase]()
    tasks = [texts[at : at + DOCUMENTS_PER_TASK] for at in range(0, len(texts), DOCUMENTS_PER_TASK)]
    with multiprocessing.get_context("fork").Pool(PROCESSES) as pool:
        for size, found in pool.imap(count, tasks):
            tokens += size
            whole.update(found)
    scores = c_values(whole)
    best = heapq.nlargest(harness.TOP, scores, key=scores.__getitem__)
    harness.report("spacy-cvalue", len(texts), tokens, ready, map(" ".join, best))


if __name__ == "__main__":
    main()
