import re
import shlex
import subprocess
import sys
from contextlib import nullcontext
from itertools import groupby

import pytest

from conceito.cli.main import main
from conceito.spark import session
from scripts import write_reference
from tests.samples import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
_EXAMPLE = re.compile(r"^```(sh|python)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def is_ours(line):
    return line.startswith(("conceito ", "scripts/conceito ", "scripts/test"))


def run_shell(code, monkeypatch):
    """Our commands run in this process, to share its Spark."""
    for ours, lines in groupby(code.replace("\\\n", "").splitlines(), is_ours):
        if not ours:
            subprocess.run(["bash", "-ec", "\n".join(lines)], check=True)
            continue
        for line in lines:
            if not line.startswith("scripts/test"):
                monkeypatch.setattr(sys, "argv", shlex.split(line, comments=True))
                with pytest.raises(SystemExit) as ended:
                    main()
                assert ended.value.code == 0, line


@pytest.mark.parametrize(
    "page", [page for page in PAGES if _EXAMPLE.search(page.read_text("utf-8"))], ids=lambda p: p.name
)
def test_examples_run(page, spark, tmp_path, monkeypatch):
    for folder in ("examples", "conf"):
        (tmp_path / folder).symlink_to(ROOT / folder)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(session, "session", lambda *_, **__: nullcontext(spark))
    # The JVM's working folder cannot follow ours.
    names = {}
    for language, code in _EXAMPLE.findall(page.read_text("utf-8")):
        if language == "sh":
            run_shell(code, monkeypatch)
        else:
            exec(code.replace('read.json("', f'read.json("{tmp_path}/'), names)


def test_the_reference_pages_are_current():
    assert (ROOT / "docs" / "settings.md").read_text("utf-8") == write_reference.settings_page()
    assert (ROOT / "docs" / "tables.md").read_text("utf-8") == write_reference.tables_page()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings
            ]
