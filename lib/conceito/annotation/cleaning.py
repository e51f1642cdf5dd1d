"""Removes markup and invisible characters, and remembers the way back to the text as it was given."""

import html
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from conceito.annotation.strings import matching
from conceito.text.arrays import offsets_of, to_numpy

_ACCENTS = "\u0300-\u036f"
_INVISIBLE = "\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff"
_SPACES = "\x00-\x08\x0e-\x1f\x7f-\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000"
_LIGATURES = "…\ufb00-\ufb06"
_ODD = _ACCENTS + _INVISIBLE + _SPACES + _LIGATURES
_LINE_SEPARATORS = {"\x85": "\n", "\u2028": "\n", "\u2029": "\n\n"}
_PLAIN_PUNCTUATION = {'"': "“”„‟", "'": "‘’‚‛ʼ´", "-": "‐‑"}

_BLOCK_TAGS = (
    "address|article|aside|blockquote|body|br|caption|center|dd|div|dl|dt|figcaption|figure|footer|form|"
    "h[1-6]|head|header|hr|html|li|main|nav|ol|option|p|pre|section|table|tbody|td|tfoot|th|thead|title|tr|ul"
)
_INLINE_TAGS = "a|abbr|b|big|cite|code|del|em|font|i|ins|mark|s|small|span|strong|sub|sup|u|wbr"
# Attributes hold an equals sign, which keeps "a <b and c> d" and "<Acme Ltd>" as text.
_TAG_END = r"(?:\s[^<>=]{0,200}+=[^<>]*+|\s*+/?)>"
_ESCAPED_TAG_END = r"(?:\s[\w-]++=(?:[^&<>]|&(?![lg]t;))*+|\s*+/?)&gt;"
_LINE_BREAK = r"[ \t]*+\r?\n[ \t]*+"


def _tags(names: str) -> str:
    return rf"</?(?i:{names}){_TAG_END}|&lt;/?(?i:{names}){_ESCAPED_TAG_END}"


# Each repeat stops at the next opening mark, so that marks which are never closed cost linear time.
_EDITS = {
    "code": r"<(?i:script|style)\b(?:[^<]++|<(?!/?(?i:script|style)\b))*+</\w+\s*>"
    r"|<!--(?:[^<-]++|<(?!!--)|-(?!->))*+-->",
    "block": _tags(_BLOCK_TAGS),
    "inline": _tags(_INLINE_TAGS),
    "tag": rf"</?[A-Za-z][\w:-]*+{_TAG_END}|<(?i:!doctype|\?xml)[^<>]*+>",
    "entity": r"&(?:amp;){0,2}(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,30});",
    "emphasis": r"(?<![\w*`/=])[*_`]{1,3}+(?=[^\s*_`.,;:)])|(?<=[^\s*_`])[*_`]{1,3}+(?![\w*`/@])",
    "link": r"\[(?=[^\[\]]*+\]\([^\s()\[]*+[ )])|\]\([^\s()\[]*+(?: \"[^\"\n]*+\")?\)",
    "quotation": r"(?<![^\n])>[> ]*+",
    "wrap": rf"(?<=[\w{_ACCENTS}])[-\xad]{_LINE_BREAK}(?=\w)",
    "accents": rf"[{_ACCENTS}{_INVISIBLE}]++",
    "character": rf"[{_SPACES}{_LIGATURES}]",
}
_EDIT = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in _EDITS.items()))
_FIXED = {"code": " ", "block": "\n\n", "inline": "", "tag": " ", "emphasis": "", "link": "", "quotation": ""}
# Two sieves, since trying every edit at every character would cost more than all the rest of annotation.
_MAY_NEED_EDITS = rf"[*_`{_ODD}]|<[A-Za-z/!?]|&#?\w+;|\]\(|(^|\n)>|-[ \t\r]*\n"
_MAY_START_EDIT = re.compile(rf"[-<>&*_`\[\]{_ODD}](?<![*_]{{2}})(?<![^\n]>)(?:(?<!-)|(?=[ \t\r]*+\n))")
_INVISIBLES = re.compile(f"[{_INVISIBLE}]")
_ODD_CHARACTER = re.compile(_EDITS["character"])


@dataclass(frozen=True)
class Cleaned:
    """Clean texts. Positions count characters, through all the texts end to end."""

    texts: pa.LargeStringArray
    raw_offsets: np.ndarray  # (documents + 1,)
    edits: np.ndarray  # (edits, 3) raw start, raw end and the replacement's length, in order

    def raw_spans(self, start: np.ndarray, end: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Where stretches of clean text, in order and none empty, stood before cleaning."""
        raw_start, raw_end, length = self.edits.T
        shifts = offsets_of(raw_end - raw_start - length)
        clean_start = raw_start - shifts[:-1]

        def shift(positions: np.ndarray, thresholds: np.ndarray) -> np.ndarray:
            passed = np.searchsorted(positions, thresholds)
            return positions + np.repeat(shifts, np.diff(passed, prepend=0, append=len(positions)))

        # What was deleted at a stretch's edge stays outside it.
        return shift(start, clean_start + length), shift(end, clean_start + np.maximum(length, 1))


def clean(texts: pa.Array) -> Cleaned:
    texts = texts.cast(pa.large_string()).fill_null("")
    raw_offsets = offsets_of(to_numpy(pc.utf8_length(texts)))
    suspect = matching(texts, _MAY_NEED_EDITS)
    rewritten, edits = [], []
    for offset, text in zip(
        raw_offsets[:-1][suspect].tolist(), texts.filter(suspect).to_pylist(), strict=True
    ):
        parts, done = [], 0
        for start, end, replacement in _edits(text):
            parts += [text[done:start], replacement]
            edits.append((offset + start, offset + end, len(replacement)))
            done = end
        rewritten.append("".join([*parts, text[done:]]))
    texts = pc.replace_with_mask(texts, suspect, pa.array(rewritten, pa.large_string()))
    return Cleaned(texts, raw_offsets, np.array(edits, np.int64).reshape(-1, 3))


def normalise(forms: pa.Array) -> pa.StringArray:
    """Forms as `Tokens` holds them: composed, with plain quotes and spaces, and nothing invisible."""
    forms = forms.cast(pa.string()).fill_null("")
    odd = ~to_numpy(pc.string_is_ascii(forms))
    plain = [plain_punctuation(_plain_characters(form)) for form in forms.filter(odd).to_pylist()]
    return pc.replace_with_mask(forms, odd, pa.array(plain, pa.string()))


def plain_punctuation(text: str) -> str:
    """Straight quotes and hyphens, one character for another."""
    for plain, variants in _PLAIN_PUNCTUATION.items():
        for variant in variants:
            text = text.replace(variant, plain)
    return text


def _plain_characters(text: str) -> str:
    return unicodedata.normalize("NFC", _ODD_CHARACTER.sub(_plain_character, _INVISIBLES.sub("", text)))


def _plain_character(match: re.Match[str]) -> str:
    if match[0] in _LINE_SEPARATORS:
        return _LINE_SEPARATORS[match[0]]
    return unicodedata.normalize("NFKC", match[0]) if match[0].isprintable() else " "


def _edits(text: str) -> Iterator[tuple[int, int, str]]:
    """The start, end and replacement of each stretch that must change, in order."""
    done = 0
    for candidate in _MAY_START_EDIT.finditer(text):
        start = candidate.start()
        if start < done or not (match := _EDIT.match(text, start)):
            continue
        replacement = _replacement(match)
        if match.lastgroup == "accents" and replacement and start > done and text[start - 1].isalpha():
            start -= 1
            replacement = unicodedata.normalize("NFC", text[start] + replacement)
        done = match.end()
        yield start, done, replacement


def _replacement(match: re.Match[str]) -> str:
    if match.lastgroup in _FIXED:
        return _FIXED[match.lastgroup]
    if match.lastgroup == "wrap":
        return "-" if match[0][0] == "-" else ""
    if match.lastgroup == "entity":
        decoded = html.unescape(re.sub("&(amp;)+(?=.)", "&", match[0]))
        return _plain_characters(decoded) if len(decoded) <= 2 else " "
    return _plain_characters(match[0])
