import pytest

from conceito.errors import UserError
from conceito.exports.formats import FORMATS, export
from tests.lookup.made_up import football, made_up


@pytest.mark.parametrize("format", FORMATS)
def test_a_run_always_exports_the_same_bytes(format):
    assert export(format, *football()) == export(format, *football())


@pytest.mark.parametrize("format", FORMATS)
def test_a_run_with_no_terms_exports(format):
    assert 0 < len(export(format, *made_up([]))) < len(export(format, *football()))


def test_an_unknown_format_names_the_known_ones():
    with pytest.raises(UserError, match="skos, tbx, synonyms, xlsx"):
        export("csv", *football())
