"""Draws a text's domain curves, with its words along the axis."""

import re
from dataclasses import dataclass
from html import escape
from pathlib import Path

import numpy as np
import pyarrow as pa

from conceito.errors import UserError
from conceito.text.arrays import to_numpy

# Okabe and Ito's colours, which colour-blind readers can tell apart.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
_INK, _FAINT = "#24292f", "#8c959f"
_WIDTH, _LEFT, _RIGHT = 920, 84, 896
_TOP, _BOTTOM, _BAND, _WORDS = 48, 248, 260, 284
_LETTER = 6.6  # about the width of a letter
_MOST_WORDS, _MOST_POINTS, _LONGEST_NAME = 60, 600, 28
_NOT_XML = re.compile("[\x00-\x1f\ufffe\uffff]")


@dataclass(frozen=True)
class _Curves:
    words: list[str]
    domains: list[str]  # the likeliest first
    relevance: np.ndarray  # (words, domains)
    probabilities: np.ndarray  # (words, domains)

    @property
    def x(self) -> np.ndarray:
        return _LEFT + (np.arange(len(self.words)) + 0.5) * (_RIGHT - _LEFT) / len(self.words)

    def y(self, relevance: np.ndarray) -> np.ndarray:
        low, high = min(self.relevance.min(), 0), max(self.relevance.max(), 0)
        return _BOTTOM - (relevance - low) / (high - low or 1) * (_BOTTOM - _TOP)

    def every(self, most: int) -> slice:
        return slice(None, None, -(-len(self.words) // most))


def curves_svg(curves: pa.Table) -> str:
    """A standalone SVG of one text's rows of `curves`."""
    if not len(curves):
        return _page(60, [_text(_LEFT, 35, "There are no words to draw a curve over.", _FAINT)])
    drawn = _pivot(curves)
    longest = max(len(_short(word)) for word in drawn.words[drawn.every(_MOST_WORDS)])
    height = _WORDS + 14 + round(longest * _LETTER * 0.87)
    return _page(height, [*_lines(drawn), *_axis(drawn), *_band(drawn), *_words(drawn), *_legend(drawn)])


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
    relevance, probabilities = np.zeros((2, len(first), len(domains.dictionary)))
    relevance[word, to_numpy(domains.indices)] = to_numpy(curves["relevance"])
    probabilities[word, to_numpy(domains.indices)] = to_numpy(curves["probability"])
    highest = np.argsort(-probabilities.sum(axis=0), kind="stable")[: len(_COLOURS)]
    names = domains.dictionary.take(highest).to_pylist()
    return _Curves(
        curves["word"].take(first).to_pylist(), names, relevance[:, highest], probabilities[:, highest]
    )


def _axis(curves: _Curves) -> list[str]:
    zero = float(curves.y(np.array(0)))
    labels = (
        ("relevance", (_TOP + zero) / 2 if zero > _TOP + 40 else _BOTTOM),
        ("0", zero),
        ("probability", _BAND + 6),
    )
    line = f'<path d="M{_LEFT} {zero:.1f}H{_RIGHT}" stroke="{_FAINT}" stroke-dasharray="2 3"/>'
    return [line, *(_text(_LEFT - 8, y + 4, label, _FAINT, 'text-anchor="end"') for label, y in labels)]


def _lines(curves: _Curves) -> list[str]:
    """Each domain's curve, shaded where it is above zero."""
    shown = curves.every(_MOST_POINTS)
    x = np.concatenate([[_LEFT, _LEFT], curves.x[shown], [_RIGHT, _RIGHT]])
    parts = []
    for colour, relevance in zip(_COLOURS, curves.relevance[shown].T, strict=False):
        values = np.pad(relevance, 1, mode="edge")
        line, area = _points(x[1:-1], curves.y(values)), _points(x, curves.y(np.pad(values.clip(0), 1)))
        parts.append(f'<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="2.5"/>')
        parts.append(f'<polygon points="{area}" fill="{colour}" opacity=".1"/>')
    return parts[::-1]  # the likeliest on top


def _band(curves: _Curves) -> list[str]:
    """The leading domain's colour, as strong as its probability."""
    probabilities = curves.probabilities[curves.every(_MOST_POINTS // 3)]
    width = (_RIGHT - _LEFT) / len(probabilities)
    return [
        f'<rect x="{_LEFT + place * width:.1f}" y="{_BAND}" width="{width - 1:.1f}" height="12" rx="2" '
        f'fill="{_leader(values)}" opacity="{values.max():.2f}"/>'
        for place, values in enumerate(probabilities)
    ]


def _words(curves: _Curves) -> list[str]:
    """A long text shows only some."""
    shown, parts = curves.every(_MOST_WORDS), []
    for word, x in zip(curves.words[shown], curves.x[shown] + 4, strict=True):
        turned = f'text-anchor="end" transform="rotate(-60 {x:.1f} {_WORDS})"'
        parts.append(_text(x, _WORDS, _short(word), _INK, turned))
    return parts


def _legend(curves: _Curves) -> list[str]:
    room = int((_RIGHT - _LEFT) / len(curves.domains) / _LETTER) - 5
    parts, x = [], float(_LEFT)
    for colour, domain in zip(_COLOURS, curves.domains, strict=False):
        name = _short(domain, min(room, _LONGEST_NAME))
        parts += [f'<circle cx="{x + 5:.1f}" cy="22" r="5" fill="{colour}"/>', _text(x + 15, 26, name, _INK)]
        x += (len(name) + 5) * _LETTER
    return parts


def _leader(probabilities: np.ndarray) -> str:
    undecided = len(probabilities) > 1 and np.ptp(probabilities) == 0
    return _FAINT if undecided else _COLOURS[probabilities.argmax()]


def _points(x: np.ndarray, y: np.ndarray) -> str:
    return " ".join(f"{across:.1f},{down:.1f}" for across, down in zip(x, y, strict=True))


def _short(text: str, letters: int = 18) -> str:
    return text if len(text) <= letters else text[: letters - 1] + "…"


def _text(x: float, y: float, text: str, colour: str, attributes: str = "") -> str:
    return (
        f'<text x="{x:.1f}" y="{y:.1f}" fill="{colour}" {attributes}>{escape(_NOT_XML.sub(" ", text))}</text>'
    )


def _page(height: int, parts: list[str]) -> str:
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {height}" width="{_WIDTH}" '
        f'height="{height}" role="img" aria-label="The relevance of each domain along the text" '
        'stroke-linejoin="round" font-family="Helvetica, Arial, Liberation Sans, DejaVu Sans, sans-serif" '
        'font-size="12">'
    )
    background = f'<rect width="{_WIDTH}" height="{height}" rx="8" fill="#fff"/>'
    return "\n".join([opening, background, *parts, "</svg>\n"])
