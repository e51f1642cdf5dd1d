"""Prints a text's domains, and the scores of an evaluation."""

from __future__ import annotations

import textwrap
from collections.abc import Mapping
from typing import TYPE_CHECKING

import pyarrow as pa
from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from conceito.lookup.spelling import printable

if TYPE_CHECKING:
    from conceito.domains.evaluation import DomainScores


def show_domains(console: Console, text: str, tables: Mapping[str, pa.Table]) -> None:
    (document,) = tables["documents"].to_pylist()
    console.print(Text.assemble((printable(document["domain"]), "bold"), f"  {_grounds(document)}"))
    for other in document["domains"][1:]:
        console.print(f"{printable(other['domain'])}  {other['probability']:.0%}", style="dim")
    passages = tables["passages"].to_pylist()
    for passage in passages if len(passages) > 1 else ():
        stretch = textwrap.shorten(printable(text[passage["start"] : passage["end"]]), 160, placeholder=" …")
        heading = (
            f"\n{passage['start']}–{passage['end']}  {printable(passage['domain'])}  {_grounds(passage)}"
        )
        console.print(heading, Text(f"\n  {stretch}", "dim"))
    for sense in tables["senses"].to_pylist() if "senses" in tables else ():
        console.print(printable(f"{text[sense['start'] : sense['end']]}: {sense['sense']}"))


def show_scores(console: Console, title: str, scores: Mapping[str, float]) -> None:
    table = Table(title, Column(justify="right"), box=box.SIMPLE_HEAD)
    for name, value in scores.items():
        table.add_row(name.replace("_", " "), f"{value:,}" if isinstance(value, int) else f"{value:.3f}")
    console.print(table)


def show_domain_scores(console: Console, scores: DomainScores) -> None:
    show_scores(
        console, "Domains", {name: getattr(scores, name) for name in ("documents", "accuracy", "macro_f1")}
    )
    found = list(next(iter(scores.confusion.values())))
    headings = (
        Column(Text(printable(name)), justify="right") for name in (*found, "precision", "recall", "F1")
    )
    table = Table("labelled \\ found", *headings, box=box.SIMPLE_HEAD)
    for each in scores.domains:
        counts = (f"{scores.confusion[each.domain][name]:,}" for name in found)
        table.add_row(
            Text(printable(each.domain)),
            *counts,
            *(f"{v:.3f}" for v in (each.precision, each.recall, each.f1)),
        )
    console.print(table)


def _grounds(verdict: dict) -> str:
    if not verdict["words"]:
        return "no word of it is evidence for a domain"
    return printable(f"{verdict['probability']:.0%}, from: {', '.join(verdict['words'])}")
