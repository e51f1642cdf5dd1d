"""Draws a text's domain curves, with its words along the axis."""

import re
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from conceito.errors import UserError
from conceito.text.arrays import to_numpy

# Okabe and Ito's colours, which colour-blind readers can tell apart.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
_INK, _FAINT = "#24292f", "#8c959f"
_WIDTH, _LEFT, _RIGHT, _TOP, _BOTTOM = 920, 64, 896, 48, 248
_LETTER = 6.6  # about the width of a letter
_MOST_WORDS, _MOST_POINTS, _LONGEST_NAME = 60, 600, 28
_NOT_XML = re.compile("[\x00-\x1f\ufffe\uffff]")


@dataclass(frozen=True)
class _Curves:
    words: list[str]
    domains: list[str]  # the highest first
    probabilities: np.ndarray  # (words, domains)

    @property
    def x(self) -> np.ndarray:
        return _LEFT + (np.arange(len(self.words)) + 0.5) * (_RIGHT - _LEFT) / len(self.words)

    def every(self, most: int) -> slice:
        return slice(None, None, -(-len(self.words) // most))


def curves_svg(curves: pa.Table) -> str:
    """A standalone SVG of one text's rows of `curves` or `domain_curves`."""
    if not len(curves):
        return _page(60, [_text(_LEFT, 35, "There are no words to draw a curve over.", _FAINT)])
    drawn = _pivot(curves)
    longest = max(len(_short(word)) for word in drawn.words[drawn.every(_MOST_WORDS)])
    height = _BOTTOM + 26 + round(longest * _LETTER * 0.87)
    return _page(height, [*_axis(), *_lines(drawn), *_words(drawn), *_legend(drawn)])


def save_plot(curves: pa.Table, path: str | Path) -> None:
    """Write an .svg or a .png file."""
    target, svg = Path(path), curves_svg(curves)
    if target.suffix.lower() == ".svg":
        content = svg.encode()
    elif target.suffix.lower() == ".png":
        from resvg_py import svg_to_bytes

        content = bytes(svg_to_bytes(svg_string=svg, zoom=2))
    else:
        raise UserError(f"Cannot draw {path}: a plot is SVG or PNG. End its name in .svg or .png.")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(content)
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}. Choose another place.") from None


def _pivot(curves: pa.Table) -> _Curves:
    _, first, word = np.unique(to_numpy(curves["position"]), return_index=True, return_inverse=True)
    domains = curves["domain"].combine_chunks().dictionary_encode()
    probabilities = np.zeros((len(first), len(domains.dictionary)))
    probabilities[word, to_numpy(domains.indices)] = to_numpy(curves["probability"])
    highest = np.argsort(-probabilities.max(axis=0), kind="stable")[: len(_COLOURS)]
    names = domains.dictionary.take(highest).to_pylist()
    return _Curves(curves["word"].take(first).to_pylist(), names, probabilities[:, highest])


def _axis() -> list[str]:
    parts = []
    for level in (0, 0.5, 1):
        parts.append(f'<path d="M{_LEFT} {_y(level):.0f}H{_RIGHT}" stroke="#e1e4e8"/>')
        parts.append(_text(_LEFT - 8, _y(level) + 4, f"{level:.0%}", _FAINT, 'text-anchor="end"'))
    return parts


def _lines(curves: _Curves) -> list[str]:
    shown = curves.every(_MOST_POINTS)
    x = np.concatenate([[_LEFT], curves.x[shown], [_RIGHT]])
    parts = []
    for colour, values in zip(_COLOURS, curves.probabilities[shown].T, strict=False):
        y = _y(np.pad(values, 1, mode="edge"))
        points = " ".join(f"{a:.1f},{b:.1f}" for a, b in zip(x, y, strict=True))
        area = f"{_LEFT},{_BOTTOM} {points} {_RIGHT},{_BOTTOM}"
        parts.append(f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="2.5"/>')
        parts.append(f'<polygon points="{area}" fill="{colour}" opacity=".09"/>')
    return parts[::-1]  # the highest curve on top


def _words(curves: _Curves) -> list[str]:
    """Each in the colour of the domain that leads there. A long text shows only some."""
    shown, parts = curves.every(_MOST_WORDS), []
    for word, x, values in zip(
        curves.words[shown], curves.x[shown], curves.probabilities[shown], strict=True
    ):
        colour = _COLOURS[values.argmax()] if len(values) == 1 or np.ptp(values) > 0 else _FAINT
        turned = f'text-anchor="end" transform="rotate(-60 {x + 4:.1f} {_BOTTOM + 12})"'
        parts.append(_text(x + 4, _BOTTOM + 12, _short(word), colour, turned))
    return parts


def _legend(curves: _Curves) -> list[str]:
    room = int((_RIGHT - _LEFT) / len(curves.domains) / _LETTER) - 5
    parts, x = [], float(_LEFT)
    for colour, domain in zip(_COLOURS, curves.domains, strict=False):
        name = _short(domain, min(room, _LONGEST_NAME))
        parts += [f'<circle cx="{x + 5:.1f}" cy="22" r="5" fill="{colour}"/>', _text(x + 15, 26, name, _INK)]
        x += (len(name) + 5) * _LETTER
    return parts


def _y(probability: Any) -> Any:
    return _BOTTOM - probability * (_BOTTOM - _TOP)


def _short(text: str, letters: int = 18) -> str:
    return text if len(text) <= letters else text[: letters - 1] + "…"


def _text(x: float, y: float, text: str, colour: str, attributes: str = "") -> str:
    return (
        f'<text x="{x:.1f}" y="{y:.1f}" fill="{colour}" {attributes}>{escape(_NOT_XML.sub(" ", text))}</text>'
    )


def _page(height: int, parts: list[str]) -> str:
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {height}" width="{_WIDTH}" '
        f'height="{height}" role="img" aria-label="The probability of each domain along the text" '
        'stroke-linejoin="round" font-family="Helvetica, Arial, Liberation Sans, DejaVu Sans, sans-serif" '
        'font-size="12">'
    )
    background = f'<rect width="{_WIDTH}" height="{height}" rx="8" fill="#fff"/>'
    return "\n".join([opening, background, *parts, "</svg>\n"])
