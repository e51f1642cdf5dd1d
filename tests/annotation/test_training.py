"""The training script's steps, and a third language from start to end."""

import importlib.util
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pyarrow as pa
import pytest

from conceito.annotation import builtin
from conceito.annotation.tokeniser import token_pattern
from conceito.text import packs
from conceito.text.tokens import Tag

pytest.importorskip("wordfreq", reason="training needs the `train` extra")
SCRIPTS = Path(__file__).parents[2] / "scripts"


@pytest.fixture
def training(monkeypatch):
    monkeypatch.syspath_prepend(SCRIPTS)
    return lambda module: importlib.import_module(f"training.{module}")


def conllu(*rows):
    """Each row is: id, form, lemma, tag, head, relation."""
    return "".join("{}\t{}\t{}\t{}\t_\t_\t{}\t{}\t_\t_\n".format(*row.split()) for row in rows) + "\n"


def test_labels_land_on_our_own_tokens(training, tmp_path):
    path = tmp_path / "a.conllu"
    path.write_text(
        conllu("1-2 do _ _ _ _", "1 de de ADP 3 case", "2 o o DET 3 det", "3 a/b a/b NOUN 0 root")
        + conllu("1-2 it's _ _ _ _", "1 it it PRON 2 nsubj", "2 's be AUX 0 root")
    )
    sentences = training("treebanks").read_treebank(
        path, token_pattern(packs.read_toml("en", "spelling.toml"))
    )
    assert [[word[:3] for word in sentence] for sentence in sentences] == [
        [("do", "de", "ADP"), ("a", "", ""), ("/", "", ""), ("b", "", "")],
        [("it", "it", "PRON"), ("'s", "be", "AUX")],
    ]


def test_an_endings_edits_are_smoothed_by_the_shorter_ending(training):
    model = training("lemma_rules").EditModel({("cats", "NOUN"): "cat"})
    # After "s": (1 + 3 * 0) / (1 + 3) = 1/4. After "ts": (1 + 3 * 1/4) / 4 = 7/16. Then after "ats":
    assert model.lemmas("hats", "NOUN")["hat"] == pytest.approx((1 + 3 * 7 / 16) / 4)
    assert model.lemmas("bits", "NOUN") == pytest.approx({"bit": 7 / 16, "bits": 9 / 16})


def test_a_noun_keeps_its_gender_where_the_treebank_does(training):
    stems = ["gat", "rat", "pat", "lob", "moç"]
    analyses = {stem + end: {"NOUN": {stem + "o"}} for stem in stems for end in ("o", "a", "as")}
    votes = {(stem + end, "NOUN"): Counter([stem + "a"]) for stem in stems[:4] for end in ("a", "as")}
    lemmas = training("lemma_choice").inferred_lemmas(votes, analyses, {})
    assert [lemmas[word, "NOUN"] for word in ("moço", "moça", "moças")] == ["moço", "moça", "moça"]


@pytest.mark.skipif(not importlib.util.find_spec("jax"), reason="training needs the `train` extra")
def test_a_third_language_is_a_folder_and_one_command(tmp_path, monkeypatch):
    pack = tmp_path / "languages" / "is"  # Icelandic, whose word list is short
    pack.mkdir(parents=True)
    shutil.copy(packs.LANGUAGES / "en" / "spelling.toml", pack)
    (pack / "irregular.toml").write_text('[NOUN]\n"köttur" = "kettir"\n', encoding="utf-8")
    sentence = conllu("1 kettir köttur NOUN 2 nsubj", "2 borða borða VERB 0 root", "3 fisk fiskur NOUN 2 obj")
    (tmp_path / "is.conllu").write_text(sentence * 3000, encoding="utf-8")
    command = [sys.executable, SCRIPTS / "train_annotator.py", pack, tmp_path / "is.conllu", "--epochs", "8"]
    subprocess.run(command, check=True, capture_output=True)

    monkeypatch.setattr(packs, "LANGUAGES", pack.parent)
    monkeypatch.setattr(packs, "available", lambda: ("is",))
    tokens = builtin.annotate(pa.array(["kettir borða fisk"]), "is").tokens
    assert tokens.tag.tolist() == [Tag.NOUN, Tag.VERB, Tag.NOUN]
    assert tokens.lemmas.take(tokens.word).to_pylist() == ["köttur", "borða", "fiskur"]
    assert tokens.role.tolist() == [1, 0, 2]
