"""A workbook for review: a sheet each of terms, concepts and links."""

import io
import math
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any

from xlsxwriter import Workbook

from conceito.lookup.spelling import printable
from conceito.lookup.vocabulary import Vocabulary

Cells = dict[str, str | float | None]

# Each sheet's columns and their widths. Ids are text, since a spreadsheet keeps only 15 digits of a number.
_TERMS = {
    "Rank": 8,
    "Term": 32,
    "Variants": 28,
    "Concept": 24,
    "Core": 8,
    "Theme": 30,
    "Synonyms": 24,
    "Broader": 24,
    "Frequency": 13,
    "Documents": 13,
    "Score": 10,
    "TF-IDF": 12,
    "C-Value": 12,
    "Example": 90,
    "Key": 28,
    "Term id": 22,
}
_CONCEPTS = {
    "Concept": 26,
    "Theme": 30,
    "Size": 8,
    "Cohesion": 12,
    "Separation": 13,
    "Core members": 70,
    "Other members": 50,
    "Concept id": 14,
}
_LINKS = {"Term": 32, "Link": 18, "Other term": 32, "Confidence": 13, "Evidence": 70}
_LINK_NAMES = {"broader": "is a kind of", "synonym": "is a synonym of", "related": "is related to"}


def xlsx(vocabulary: Vocabulary, manifest: dict[str, Any]) -> bytes:
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        created = datetime.fromisoformat(manifest["created"])
        book.set_properties({"title": f"conceito run {manifest['run']}", "created": created})
        _add_sheet(book, "Terms", _TERMS, _terms(vocabulary))
        _add_sheet(book, "Concepts", _CONCEPTS, _concepts(vocabulary))
        _add_sheet(book, "Links", _LINKS, _links(vocabulary))
    return file.getvalue()


def _terms(vocabulary: Vocabulary) -> Iterator[Cells]:
    for term, row in vocabulary.terms.items():
        concept, examples = vocabulary.concept_of(term), vocabulary.examples.get(term)
        yield {
            "Rank": row["rank"],
            "Term": row["label"],
            "Variants": "; ".join(vocabulary.spellings(term)[1:]),
            "Concept": concept["label"] if concept else None,
            "Core": "yes" if concept and vocabulary.memberships[term]["core"] else None,
            "Theme": vocabulary.theme_of(concept),
            "Synonyms": _labels(vocabulary, vocabulary.linked(term, "synonym")),
            "Broader": _labels(vocabulary, vocabulary.linked(term, "broader")),
            "Frequency": row["frequency"],
            "Documents": row["document_frequency"],
            "Score": row["score"],
            "TF-IDF": row["tfidf"],
            "C-Value": row["cvalue"],
            "Example": examples[0]["sentence"] if examples else None,
            "Key": term,
            "Term id": str(row["term_id"]),
        }


def _concepts(vocabulary: Vocabulary) -> Iterator[Cells]:
    for concept_id, row in vocabulary.concepts.items():
        members = vocabulary.members.get(concept_id, [])
        yield {
            "Concept": row["label"],
            "Theme": vocabulary.theme_of(row),
            "Size": row["size"],
            "Cohesion": row["cohesion"],
            "Separation": row["separation"],
            "Core members": _labels(vocabulary, (each["term"] for each in members if each["core"])),
            "Other members": _labels(vocabulary, (each["term"] for each in members if not each["core"])),
            "Concept id": str(concept_id),
        }


def _links(vocabulary: Vocabulary) -> Iterator[Cells]:
    for row in vocabulary.relations:
        yield {
            "Term": vocabulary.label(row["source"]),
            "Link": _LINK_NAMES[row["kind"]],
            "Other term": vocabulary.label(row["target"]),
            "Confidence": row["confidence"],
            "Evidence": row["evidence"],
        }


def _labels(vocabulary: Vocabulary, terms: Iterable[str]) -> str:
    return "; ".join(map(vocabulary.label, terms))


def _add_sheet(book: Workbook, name: str, widths: dict[str, int], rows: Iterable[Cells]) -> None:
    sheet = book.add_worksheet(name)
    header = book.add_format({"bold": True, "font_color": "#ffffff", "bg_color": "#0b7268"})
    # With the prefix, "=1+1" stays text even after someone edits its cell.
    text = book.add_format({"quote_prefix": True})
    numbers = {
        int: book.add_format({"num_format": "#,##0"}),
        float: book.add_format({"num_format": "#,##0.00"}),
    }
    for column, (title, width) in enumerate(widths.items()):
        sheet.set_column(column, column, width)
        sheet.write_string(0, column, title, header)
    line = 0
    for line, cells in enumerate(rows, 1):
        for column, value in enumerate(cells[title] for title in widths):
            if isinstance(value, str):
                _write_text(sheet, line, column, printable(value), text)
            elif value is not None and math.isfinite(value):
                sheet.write_number(line, column, value, numbers[type(value)])
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, line, len(widths) - 1)


def _write_text(sheet: Any, line: int, column: int, value: str, style: Any) -> None:
    if value.startswith("<r>") and value.endswith("</r>"):
        # XlsxWriter would take this for its own rich-text XML, and copy it into the file unescaped.
        sheet.write_rich_string(line, column, value[0], value[1], value[2:], style)
    elif value:
        sheet.write_string(line, column, value, style)
