import io
import subprocess
import sys

import pyarrow.parquet as pq
import pytest
from rich.console import Console

from conceito.cli.showing import show_runs, show_summary, show_term
from conceito.errors import UserError
from conceito.lookup.index import Index
from tests.lookup.made_up import DECLARED, HOSTILE, football, hostile, made_up


def shown(show, *arguments):
    """The lines that are printed, with single spaces."""
    console = Console(file=io.StringIO(), width=200, color_system=None)
    show(console, *arguments)
    return [" ".join(filter(None, line.split(" "))) for line in console.file.getvalue().split("\n")]


def test_the_summary_accounts_for_every_document_and_shows_the_best_concepts():
    lines = shown(show_summary, *football())
    assert "Documents 1,100 read = 1,090 used + 10 rejected" in lines
    assert "Rejected empty text (4); duplicate (3); another language (2); other reasons (1)" in lines
    assert "Since last run 5 added, 2 changed, 1 deleted, 1,083 unchanged" in lines
    assert lines[lines.index("Best concepts") + 1] == "goleiro zagueiro, guarda-redes, jogador"
    assert "Warning: Some documents are very short." in lines


def test_a_run_with_nothing_in_it_has_a_summary():
    lines = shown(show_summary, *made_up([]))
    assert "Thesaurus 0 terms, 0 concepts, 0 themes, 0 relations" in lines
    assert "Best concepts" not in lines


def test_a_term_is_shown_with_its_concept_links_and_examples():
    lines = shown(show_term, Index(football().read), "GOLEIROS")
    assert lines[0] == "goleiro"
    assert {
        "Concept goleiro",
        "Neighbours zagueiro, guarda-redes, jogador",
        "Synonyms guarda-redes",
        "Broader jogador",
        "Narrower goleiro reserva",
        "• O goleiro passou para o zagueiro. (d1)",
    } <= set(lines)


def test_a_near_miss_is_the_users_to_fix():
    with pytest.raises(UserError, match=r"no term 'avo'\. Did you mean: avô, avó"):
        shown(show_term, Index(football().read), "avo")


def test_the_current_run_is_marked():
    manifest = football().manifest
    assert shown(show_runs, [manifest, manifest | {"run": "000001"}])[1:3] == [
        "000002 2027-01-02 03:04 UTC 1,090 16 3 current",
        "000001 2027-01-02 03:04 UTC 1,090 16 3",
    ]


def test_text_is_never_markup_or_an_escape():
    run = hostile()
    pages = [shown(show_summary, *run), *(shown(show_term, Index(run.read), text) for text in HOSTILE)]
    for page in map("".join, pages):
        assert page.isprintable()
        assert "[bold red]markup[/] [/oops] :smile:" in page


SHOW_AND_EXPORT = """
import sys, pyarrow.parquet as pq, rich
from conceito.cli.showing import show_summary, show_term
from conceito.exports.formats import FORMATS, export
from conceito.lookup.index import Index

def loaded(*names):
    return [name for name in names if name in sys.modules]

manifest, read = {manifest!r}, lambda name: pq.ParquetFile(name).read()
show_summary(rich.get_console(), manifest, read)
show_term(rich.get_console(), Index(read), "goleiro")
export("synonyms", manifest, read)
assert not loaded("rdflib", "xlsxwriter")
for format in FORMATS:
    export(format, manifest, read)
assert not loaded("pyspark", "pandas", "scipy", "sklearn")
"""


def test_showing_and_exporting_import_no_heavy_library(tmp_path):
    run = football()
    for name in DECLARED:
        pq.write_table(run.read(name), tmp_path / name)
    script = SHOW_AND_EXPORT.format(manifest=run.manifest)
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
