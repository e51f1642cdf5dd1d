"""Saves one corpus in each form that people bring it in.

`FORMS[name](documents, folder)` writes dicts with `id`, `text` and `label` into an empty folder, and gives
the paths and the corpus settings that read them back. Texts must fit Windows-1252, and ids a file name.
"""

import csv
import gzip
import io
import json
from typing import NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq


class Saved(NamedTuple):
    paths: list[str]
    settings: dict[str, str]
    keeps_ids: bool = True
    keeps_labels: bool = True


def _json_lines(documents, **options):
    return "".join(json.dumps(document, ensure_ascii=False, **options) + "\n" for document in documents)


def _json_array(documents, **options):
    return json.dumps(documents, **options)


def _table(documents, header=("id", "text", "label"), above="", **dialect):
    saved = io.StringIO()
    writer = csv.writer(saved, **dialect)
    writer.writerow(header)
    writer.writerows((document["id"], document["text"], document["label"]) for document in documents)
    return above + saved.getvalue()


def _one_file(name, write, encoding="utf-8", label="label", **options):
    def save(documents, folder):
        data = write(documents, **options).encode(encoding)
        (folder / name).write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
        return Saved([str(folder / name)], {"label_column": label})

    return save


def _file_each(suffix, encoding="utf-8", newline="\n", prefix=""):
    def save(documents, folder):
        for document in documents:
            path = folder / document["label"] / f"{prefix}{document['id']}{suffix}"
            path.parent.mkdir(exist_ok=True)
            data = document["text"].replace("\n", newline).encode(encoding)
            path.write_bytes(gzip.compress(data) if suffix.endswith(".gz") else data)
        return Saved([str(folder)], {"label_column": "folder"}, keeps_ids=False)

    return save


def _parquet(documents, folder):
    pq.write_table(pa.Table.from_pylist(documents), folder / "corpus.parquet")
    return Saved([str(folder / "corpus.parquet")], {"label_column": "label"})


def _partitioned_parquet(documents, folder):
    pq.write_to_dataset(pa.Table.from_pylist(documents), folder, partition_cols=["label"])
    (folder / "_SUCCESS").touch()
    return Saved([str(folder)], {"label_column": "label"})


def _title_and_body(documents, folder):
    rows = []
    for document in documents:
        title, _, body = document["text"].partition("\n\n")
        rows.append({"Título": title, "Corpo": body, "label": document["label"]})
    (folder / "corpus.jsonl").write_text(_json_lines(rows), "utf-8")
    return Saved([str(folder)], {"text_column": "titulo,corpo", "label_column": "label"}, keeps_ids=False)


def _line_each(documents, folder):
    """U+2029 is a paragraph break that does not end the line."""
    lines = [document["text"].replace("\n\n", "\u2029").replace("\n", " ") + "\n" for document in documents]
    (folder / "corpus.txt").write_text("".join(lines), "utf-8")
    return Saved([str(folder)], {"document_per": "line"}, keeps_ids=False, keeps_labels=False)


def _mixed(documents, folder):
    odd = folder / "notícias [2024]: 100% a+b"
    odd.mkdir()
    pq.write_table(pa.Table.from_pylist(documents[0::4]), odd / "a.parquet")
    pq.write_table(pa.Table.from_pylist(documents[1::4]), folder / "_b.parquet")
    (folder / "c.jsonl").write_text(_json_lines(documents[2::4]), "utf-8")
    (folder / "d.csv").write_bytes(_table(documents[3::4]).encode())
    return Saved(
        [str(odd), str(folder / "_b.parquet"), str(folder / "*.{jsonl,csv}")], {"label_column": "label"}
    )


FORMS = {
    "parquet": _parquet,
    "partitioned parquet": _partitioned_parquet,
    "json lines": _one_file("corpus.jsonl", _json_lines),
    "json lines, gzip": _one_file("corpus.jsonl.gz", _json_lines),
    "json lines, windows-1252": _one_file("corpus.jsonl", _json_lines, "cp1252"),
    "json array": _one_file("corpus.json", _json_array),
    "json array, indented, utf-16": _one_file("corpus.json", _json_array, "utf-16", indent=2),
    "csv": _one_file("corpus.csv", _table),
    "csv, gzip, byte-order mark": _one_file("corpus.csv.gz", _table, "utf-8-sig"),
    "csv from a spreadsheet": _one_file(
        "Corpus Final.CSV",
        _table,
        "cp1252",
        label="secao",
        header=("ID", "Conteúdo", "Seção"),
        above="Notícias de 2024;;\r\n;;\r\n",
        delimiter=";",
    ),
    "tsv, utf-16": _one_file("corpus.tsv", _table, "utf-16", delimiter="\t"),
    "txt": _file_each(".txt"),
    "txt, gzip": _file_each(".txt.gz"),
    "txt from windows": _file_each(".TXT", "cp1252", "\r\n"),
    "markdown, utf-16, underscores": _file_each(".md", "utf-16", prefix="_"),
    "txt, a document per line": _line_each,
    "title and body": _title_and_body,
    "mixed": _mixed,
}
