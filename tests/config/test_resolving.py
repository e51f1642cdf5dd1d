from dataclasses import asdict

import pytest

from conceito import UserError
from conceito.config.resolving import from_assignments, from_toml, resolve, restore
from tests.samples import ROOT


def test_given_settings_outrank_the_preset():
    settings = resolve({"preset": "paper"} | from_assignments(["concepts.k = 12", "terms.factor="]))
    assert (settings.concepts.k, settings.terms.factor, settings.terms.candidates) == (12, 2, "arguments")
    assert restore(asdict(settings)) == settings


def test_all_mistakes_are_reported_together():
    with pytest.raises(UserError) as refusal:
        resolve({"terms.tpo": "5", "k": "3", "terms.top": "0", "concepts.k": "many"})
    lines = str(refusal.value).splitlines()
    assert lines[:2] == [
        "There is no setting 'terms.tpo'. Did you mean terms.top?",
        "There is no setting 'k'. Did you mean concepts.k?",
    ]
    assert lines[2] == "terms.top must be greater than or equal to 1, not '0'."
    assert lines[3] == "concepts.k must be a valid integer or 'auto', not 'many'."


def test_a_file_names_paths_from_its_own_folder():
    assert from_toml('curation = "c.txt"\n[terms]\ntop = 5', "/etc/x/s.toml") == {
        "curation": "/etc/x/c.txt",
        "terms.top": 5,
    }


@pytest.mark.parametrize("path", sorted((ROOT / "conf").glob("*.toml")), ids=lambda path: path.name)
def test_the_example_files_are_valid(path):
    assert resolve(from_toml(path.read_text(), str(path))) != resolve({})
