#!/usr/bin/env python3
"""Trains a language pack's annotator from CoNLL-U treebanks. docs/annotation.md has the commands."""

import argparse
import logging
import tomllib
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from training import lemma_choice, lemma_rules, lexicon, model
from training.examples import Examples
from training.treebanks import read_treebank

from conceito.annotation.features import feature_keys, host_words
from conceito.annotation.tokeniser import token_pattern


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "pack", type=Path, help="a folder named by its language code, with its two TOML files"
    )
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


def read_toml(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))


def word_tables(pack: Path, votes: list[lemma_choice.Votes], lexicons: list[Path]) -> dict[str, pa.Table]:
    language = pack.resolve().name
    zipf = lexicon.zipf_frequencies(language)
    analyses = lexicon.read_analyses(lexicons, zipf)
    irregular = {
        (word, tag): lemma
        for tag, lemmas in read_toml(pack / "irregular.toml").items()
        for lemma, words in lemmas.items()
        for word in words.split()
    }
    inferred = lemma_choice.inferred_lemmas(votes[0], analyses, zipf)
    # Where a lexicon knows a content word, it guards against a treebank's slips.
    listed = {
        key: lemma for key, lemma in inferred.items() if analyses[key[0]] and key[1] in lemma_choice.OPEN_TAGS
    }
    known = lemma_choice.attested_lemmas(votes) | listed
    native = lexicon.nativeness(language, list(analyses), zipf)
    names = lemma_choice.capitalised_nouns(known, inferred | irregular, native)
    return {
        "frequencies": lexicon.frequency_table(zipf),
        "lexicon": lexicon.lexicon_table(analyses, inferred | irregular, zipf, native),
        "lemmas": lemma_rules.rule_table(known, names | inferred | known | irregular),
    }


def main() -> None:
    arguments = parse_arguments()
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    pack = arguments.pack
    spelling = read_toml(pack / "spelling.toml")
    clitics = spelling["clitics"]
    treebanks = [read_treebank(path, token_pattern(spelling)) for path in arguments.treebanks]
    trusted = [treebank for treebank, share in zip(treebanks, arguments.shares, strict=True) if share]
    votes = [lemma_choice.count_votes(treebank, clitics) for treebank in trusted]
    tables = word_tables(pack, votes, arguments.lexicons)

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
