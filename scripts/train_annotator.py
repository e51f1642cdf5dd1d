#!/usr/bin/env python3
"""Trains a language pack's annotator from CoNLL-U treebanks. docs/annotation.md has the commands."""

import argparse
import logging
import tomllib
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from training import lemma_rules, lexicon, model
from training.examples import Examples
from training.treebanks import Sentence, read_treebank

from conceito.annotation.features import feature_keys, host_words
from conceito.annotation.tokeniser import token_pattern


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pack", type=Path, help="a folder named by its language code, holding spelling.toml")
    parser.add_argument("treebanks", type=Path, nargs="+", help="CoNLL-U files; on lemmas the first wins")
    parser.add_argument("--shares", type=float, nargs="+", help="how much each one's conventions count")
    parser.add_argument("--lexicons", type=Path, nargs="+", default=[], help="TSV: form, lemma, upos")
    parser.add_argument("--epochs", type=int, default=40)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    arguments.shares = arguments.shares or [1.0] * len(arguments.treebanks)
    if len(arguments.shares) != len(arguments.treebanks) or not any(arguments.shares):
        parser.error("--shares needs one number for each treebank, and not all zero")
    return arguments


def lemma_examples(treebank: list[Sentence], clitics: list[list[str]]) -> list[tuple[str, str, str]]:
    words = [word for sentence in treebank for word in sentence if word.lemma not in ("", "_")]
    hosts = host_words(pa.array([word.form for word in words], pa.string()), clitics).to_pylist()
    return [(host, word.tag, word.lemma.lower()) for host, word in zip(hosts, words, strict=True)]


def word_tables(language: str, attested: lemma_rules.Lemmas, lexicons: list[Path]) -> dict[str, pa.Table]:
    zipf = lexicon.zipf_frequencies(language)
    analyses = lexicon.read_analyses(lexicons, zipf)
    inferred = lemma_rules.inferred_lemmas(lemma_rules.EditModel(attested), analyses, zipf)
    listed = {(word, tag): lemma for (word, tag), lemma in inferred.items() if analyses[word]}
    return {
        "frequencies": lexicon.frequency_table(zipf),
        "lexicon": lexicon.lexicon_table(analyses, inferred, zipf),
        "lemmas": lemma_rules.rule_table(listed | attested, inferred | attested),
    }


def main() -> None:
    arguments = parse_arguments()
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    pack = arguments.pack
    spelling = tomllib.loads((pack / "spelling.toml").read_text(encoding="utf-8"))
    clitics = spelling["clitics"]
    treebanks = [read_treebank(path, token_pattern(spelling)) for path in arguments.treebanks]
    trusted = [treebank for treebank, share in zip(treebanks, arguments.shares, strict=True) if share]
    attested = lemma_rules.attested_lemmas(lemma_examples(treebank, clitics) for treebank in trusted)
    tables = word_tables(pack.resolve().name, attested, arguments.lexicons)

    examples = Examples(
        treebanks, lambda forms: feature_keys(forms, host_words(forms, clitics), tables["lexicon"])
    )
    network = model.train(examples, arguments.shares, arguments.epochs, arguments.seed)
    np.savez_compressed(pack / "network.npz", **vars(network))
    for name, table in tables.items():
        pq.write_table(
            table, pack / f"{name}.parquet", compression="zstd", compression_level=19, use_dictionary=False
        )


if __name__ == "__main__":
    main()
