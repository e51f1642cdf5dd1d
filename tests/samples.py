"""Small corpora, and ways to compare what is built from them."""

import json
from pathlib import Path

import numpy as np
import pyarrow as pa

from conceito.text.blocks import NO_REPEATS, Block
from conceito.text.tokens import Gap, Role, Tag, Tokens

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"
_ROLES = {"s": Role.SUBJECT, "o": Role.OBJECT, "": Role.NONE}


def articles(each=8, folder="noticias"):
    """The first few example articles of each section, with `id`, `text` and `label`."""
    files = sorted((EXAMPLES / folder).glob("*.jsonl"))
    rows = [json.loads(line) for file in files for line in file.read_text("utf-8").splitlines()[:each]]
    return [{"id": row["id"], "text": row["text"], "label": row["section"]} for row in rows]


def save(documents, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in documents), "utf-8")
    return path


def rows(thesaurus, name):
    """A table's rows in a fixed order."""
    return sorted(thesaurus.table(name).to_pylist(), key=repr)


def tagged(*documents):
    """A block from text like `cartões/NOUN/cartão/s amarelos/ADJ/amarelo`: form, tag, lemma, role.

    A leading `~` means that no space comes before the token, and `|` starts a sentence.
    """
    words, roles, gaps, lengths = [], [], [], []
    for document in documents:
        gap, before = Gap.DOCUMENT, len(words)
        for item in document.split():
            if item == "|":
                gap = Gap.SENTENCE
                continue
            form, tag, lemma, role = [*item.removeprefix("~").split("/"), "", ""][:4]
            words.append((form, lemma or form.lower(), Tag[tag]))
            roles.append(_ROLES[role])
            gaps.append(Gap.NONE if item.startswith("~") else gap)
            gap = Gap.SPACE
        lengths.append(len(words) - before)
    distinct = list(dict.fromkeys(words))
    tokens = Tokens(
        pa.array([form for form, _, _ in distinct], pa.string()),
        pa.array([lemma for _, lemma, _ in distinct], pa.string()),
        np.array([tag for _, _, tag in distinct], np.uint8),
        np.array([distinct.index(word) for word in words], np.int32),
        np.array(roles, np.uint8),
        np.array(gaps, np.uint8),
        np.cumsum([0, *lengths]),
    )
    ids = pa.array([f"d{number}" for number in range(len(documents))])
    return Block(tokens, ids, pa.array([[]] * len(documents), pa.list_(pa.string())), NO_REPEATS)
