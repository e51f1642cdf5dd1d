#!/usr/bin/env python3
"""Trains a Spark NLP pipeline on a Universal Dependencies treebank, with no download but the JAR.

    scripts/train_spark_nlp.py TREEBANK.conllu.gz -o DIR

Then build with `--annotator spark-nlp --set spark_nlp.pipeline=DIR`.
"""

import argparse
import gzip
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from pyspark.ml import PipelineModel
from pyspark.sql import SparkSession

from conceito.annotation.spark_nlp import session_settings
from conceito.config.spark_nlp import SparkNlpSettings
from conceito.corpus.formats import conllu
from conceito.errors import UserError
from conceito.spark.hadoop import usual_files
from conceito.spark.session import session

# Spark NLP's training files set a word apart from its tag or lemma by a mark, and words by spaces.
MARK = "¦"
SEPARATORS = re.compile(rf"[\s{MARK}]")


class Word(NamedTuple):
    form: str
    lemma: str | None
    tag: str


def read_sentences(treebank: Path) -> list[list[Word]]:
    """Each sentence's words as a tokeniser finds them: a contraction is one, with its first word's tag."""
    sentences: list[list[Word]] = []
    with (gzip.open if treebank.suffix == ".gz" else open)(treebank, "rt", encoding="utf-8") as file:
        for record in conllu.documents(file, longest=sys.maxsize):
            if record.text is None or record.parsed is None:
                raise UserError(f"{treebank}, line {record.line}: {record.reason}.")
            for start, end, lemma, tag, _, opens_sentence in record.parsed:
                if opens_sentence:
                    sentences.append([])
                form = SEPARATORS.sub("_", record.text[start:end])
                sentences[-1].append(Word(form, lemma and SEPARATORS.sub("_", lemma), tag or "X"))
    return sentences


def commonest_lemmas(sentences: list[list[Word]]) -> dict[str, str]:
    """Each form's lemma. Spark NLP's look-up minds case, so each form is also listed in its other cases."""
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    for form, lemma, _ in (word for sentence in sentences for word in sentence):
        if lemma:
            seen[form][lemma] += 1
    exact = {form: lemmas.most_common(1)[0][0] for form, lemmas in seen.items()}
    recased = {case(form): lemma for form, lemma in exact.items() for case in (str.capitalize, str.upper)}
    return recased | exact


def train(spark: SparkSession, sentences: list[list[Word]], iterations: int, scratch: Path) -> PipelineModel:
    # Imported here so that a missing package is reported with its remedy, by `session_settings`.
    from sparknlp.annotator import Lemmatizer, PerceptronApproach
    from sparknlp.training import POS

    from conceito.annotation.spark_nlp_stages import splitters

    tagged, dictionary = scratch / "tagged.txt", scratch / "lemmas.txt"
    lines = (" ".join(f"{word.form}{MARK}{word.tag}" for word in sentence) for sentence in sentences)
    tagged.write_text("\n".join(lines), encoding="utf-8")
    entries = (f"{lemma}{MARK}{form}" for form, lemma in commonest_lemmas(sentences).items())
    dictionary.write_text("\n".join(entries), encoding="utf-8")

    stages = splitters()
    examples = PipelineModel(stages).transform(POS().readDataset(spark, tagged.as_uri(), MARK, "tags"))
    tagger = PerceptronApproach().setPosColumn("tags").setIterations(iterations)
    tagger.setInputCols("sentence", "token").setOutputCol("pos")
    lemmatiser = Lemmatizer().setDictionary(str(dictionary), MARK, " ")
    lemmatiser.setInputCols("token").setOutputCol("lemma")
    return PipelineModel([*stages, tagger.fit(examples), lemmatiser.fit(examples)])


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("treebank", type=Path, help="a CoNLL-U file, gzipped or not")
    parser.add_argument("-o", "--output", type=Path, required=True, help="a new or empty folder")
    parser.add_argument("--iterations", type=int, default=5, help="the tagger's passes (default: 5)")
    parser.add_argument("--package", help="the JAR's Maven coordinate, as in spark_nlp.package")
    arguments = parser.parse_args()
    output = arguments.output.absolute()
    if output.exists() and (output.is_file() or any(output.iterdir())):
        raise UserError(f"{output} is in use. Remove it, or choose another folder.")
    if not arguments.treebank.is_file() or not (sentences := read_sentences(arguments.treebank)):
        raise UserError(f"{arguments.treebank} is not a CoNLL-U file with sentences in it.")
    extra = session_settings(SparkNlpSettings(pipeline=str(output), package=arguments.package))
    with session(small=False, extra=extra) as spark, usual_files(spark), TemporaryDirectory() as scratch:
        train(spark, sentences, arguments.iterations, Path(scratch)).write().overwrite().save(str(output))
    print(f"Trained on {len(sentences):,} sentences. Use it with --set spark_nlp.pipeline={output}")


if __name__ == "__main__":
    try:
        main()
    except UserError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
