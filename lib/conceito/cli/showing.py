"""A run, a term and the list of runs, in the terminal.

The corpus's text reaches rich only through `_text`, so it is never read as markup or as escapes.
"""

import re
from collections import Counter
from collections.abc import Iterable
from datetime import datetime
from typing import Any

from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from conceito.errors import UserError
from conceito.lookup.entries import Entry, Example
from conceito.lookup.index import Index
from conceito.lookup.spelling import printable, variants
from conceito.lookup.vocabulary import Read, Vocabulary

Manifest = dict[str, Any]

_CONCEPTS, _MEMBERS, _REASONS, _DOMAINS, _LISTED = 10, 6, 3, 8, 15
_ACCENT = "bold cyan"


def show_summary(console: Console, manifest: Manifest, read: Read) -> None:
    """What was read, what was found, the best concepts, and the warnings."""
    counts = manifest["counts"]
    facts = {
        "Run": _text(f"{manifest['run']} · {_when(manifest)} · {manifest['language']}"),
        "Documents": _documents(counts),
        "Rejected": _reasons(manifest["rejections"]),
        "Since last run": _differences(counts) if manifest["previous"] else None,
        "Corpus": _counted(counts, "document", "token", "candidate"),
        "Thesaurus": _counted(counts, "term", "concept", "theme", "relation"),
        "Domains": _domains(manifest["domains"]),
    }
    console.print(_facts(facts))
    vocabulary = Vocabulary(read)
    if vocabulary.concepts:
        _section(console, "Best concepts", _best_concepts(vocabulary))
    if manifest["warnings"]:
        console.print()
    show_warnings(console, manifest["warnings"])


def show_warnings(console: Console, warnings: list[str]) -> None:
    for warning in warnings:
        console.print(Text.assemble(("Warning: ", "bold yellow"), _text(warning)))


def show_term(console: Console, index: Index, spelling: str) -> None:
    """All about one term. A spelling that finds none is the user's to fix."""
    entry = index.find(spelling)
    if entry is None:
        near = ", ".join(index.suggest(spelling))
        advice = f"Did you mean: {near}?" if near else "To select more terms, build with a larger terms.top."
        raise UserError(printable(f"The thesaurus has no term '{spelling}'. {advice}"))
    console.print(_text(entry.label, _ACCENT))
    console.print(Padding(_facts(_term_facts(entry)), (0, 0, 0, 2), expand=False))
    if entry.examples:
        examples = Table.grid(Column(style="dim"), Column(overflow="fold"), padding=(0, 1))
        for example in entry.examples:
            examples.add_row("•", _example(example))
        _section(console, "Examples", examples)


def show_runs(console: Console, manifests: list[Manifest]) -> None:
    """One line for each run. The first is the current one."""
    sizes = ("documents", "terms", "concepts")
    table = Table(
        Column("Run", overflow="fold"),
        "Created",
        *(Column(name.capitalize(), justify="right") for name in sizes),
        "",
        box=None,
        pad_edge=False,
    )
    for position, manifest in enumerate(manifests):
        numbers = (f"{manifest['counts'][name]:,}" for name in sizes)
        mark = Text("" if position else "current", _ACCENT)
        table.add_row(_text(manifest["run"]), _when(manifest), *numbers, mark)
    console.print(table)


def _documents(counts: dict[str, int]) -> Text:
    return Text(f"{counts['read']:,} read = {counts['used']:,} used + {counts['rejected']:,} rejected")


def _reasons(rejections: dict[str, int]) -> Text:
    commonest = Counter(rejections).most_common(_REASONS)
    parts = [f"{reason} ({count:,})" for reason, count in commonest]
    if others := sum(rejections.values()) - sum(count for _, count in commonest):
        parts.append(f"other reasons ({others:,})")
    return _text("; ".join(parts))


def _differences(counts: dict[str, int]) -> Text:
    return Text(
        ", ".join(f"{counts[kind]:,} {kind}" for kind in ("added", "changed", "deleted", "unchanged"))
    )


def _counted(counts: dict[str, int], *nouns: str) -> Text:
    return Text(", ".join(_amount(counts[f"{noun}s"], noun) for noun in nouns))


def _domains(domains: dict[str, Any]) -> Text | None:
    if not domains.get("domains"):
        return None
    if domains["source"] == "themes":
        return Text("one for each theme")
    return _listed(domains["domains"], _DOMAINS)


def _best_concepts(vocabulary: Vocabulary) -> Table:
    table = Table.grid(
        Column(style=_ACCENT, max_width=28, overflow="fold"), Column(overflow="fold"), padding=(0, 2)
    )
    for concept in list(vocabulary.concepts.values())[:_CONCEPTS]:
        members = vocabulary.members.get(concept["concept_id"], [])
        labels = [_text(vocabulary.label(each["term"]), "" if each["core"] else "dim") for each in members]
        name = _text(concept["label"])
        table.add_row(name, _joined([label for label in labels if label.plain != name.plain], _MEMBERS))
    return table


def _term_facts(entry: Entry) -> dict[str, Text | None]:
    scores = entry.scores
    facts: dict[str, Text | None] = {
        "Variants": _listed(variants(entry.label, entry.forms)),
        "Occurs": Text(
            f"{_amount(scores.frequency, 'time')} in {_amount(scores.document_frequency, 'document')}"
        ),
        "Scores": Text(
            f"rank {scores.rank:,}, score {scores.score:,.2f}, "
            f"TF-IDF {scores.tfidf:,.1f}, C-Value {scores.cvalue:,.1f}"
        ),
        "Concept": Text("none fits it", "dim") if entry.concept is None else _text(entry.concept, "bold"),
        "Theme": _text(entry.theme or ""),
        "Neighbours": _listed(entry.neighbours),
    }
    for kind in dict.fromkeys(link.kind for link in entry.links):
        heading = "Synonyms" if kind == "synonym" else kind.capitalize()
        facts[heading] = _listed(link.label for link in entry.links if link.kind == kind)
    return facts


def _example(example: Example) -> Text:
    sentence = _text(example.sentence)
    sentence.highlight_regex(rf"(?<!\w){re.escape(printable(example.form))}(?!\w)", "bold")
    return Text.assemble(sentence, " ", _text(f"({example.id})", "dim"))


def _facts(facts: dict[str, Text | None]) -> Table:
    """Names beside values, without the empty ones."""
    table = Table.grid(Column(style="dim", no_wrap=True), Column(overflow="fold"), padding=(0, 2))
    for name, value in facts.items():
        if value:
            table.add_row(name, value)
    return table


def _section(console: Console, title: str, body: RenderableType) -> None:
    console.print(Text(f"\n{title}", "bold"))
    console.print(Padding(body, (0, 0, 0, 2), expand=False))


def _listed(labels: Iterable[str], most: int = _LISTED) -> Text:
    return _joined([_text(label) for label in labels], most)


def _joined(labels: list[Text], most: int) -> Text:
    joined = Text(", ").join(labels[:most])
    return joined.append(f" +{len(labels) - most:,}", "dim") if len(labels) > most else joined


def _amount(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _when(manifest: Manifest) -> str:
    return datetime.fromisoformat(manifest["created"]).strftime("%Y-%m-%d %H:%M %Z").strip()


def _text(text: str, style: str = "") -> Text:
    return Text(printable(text), style)
