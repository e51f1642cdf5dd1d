from xml.etree import ElementTree

import pyarrow as pa
import pytest

from conceito.domains.plot import curves_svg, save_plot
from conceito.errors import UserError


def curves(words):
    rows = [
        {
            "position": position,
            "word": word,
            "domain": domain,
            "relevance": probability,
            "probability": probability,
        }
        for position, word in enumerate(words)
        for domain, probability in (("R&D", 0.75), ("<b>", 0.25))
    ]
    return pa.Table.from_pylist(rows)


def texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).findall("{*}text")]


def test_words_and_domains_stay_text():
    assert {"<script>", "a b", "R&D", "<b>"} <= set(texts(curves_svg(curves(["<script>", "a\0b"]))))


def test_a_long_text_stays_small_and_an_empty_one_says_so():
    assert len(curves_svg(curves(["word"] * 20_000))) < 80_000
    assert "no words" in texts(curves_svg(curves([])))[0]


def test_the_name_chooses_the_format(tmp_path):
    for name, opening in (("a.svg", b"<svg"), ("new/a.PNG", b"\x89PNG")):
        save_plot(curves(["gol"]), tmp_path / name)
        assert (tmp_path / name).read_bytes().startswith(opening)
    with pytest.raises(UserError, match="SVG or PNG"):
        save_plot(curves(["gol"]), tmp_path / "a.gif")
