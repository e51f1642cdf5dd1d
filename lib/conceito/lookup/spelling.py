"""Which differences between spellings matter."""

import re
import unicodedata
from collections.abc import Iterable

_JOINTS = re.compile(r"[\s\-\u2010-\u2015]+")
_ACCENTS = re.compile("[\u0300-\u036f]")
_TYPOGRAPHY = str.maketrans({"’": "'", "\xad": None})
# Control characters, what XML forbids, and the marks that reverse the direction of the text around them.
_UNPRINTABLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]+",
)


def composed(text: str) -> str:
    """As the tables spell it: accents composed, plain apostrophes, no soft hyphens."""
    return unicodedata.normalize("NFC", text).translate(_TYPOGRAPHY)


def loose(text: str) -> str:
    """In lower case, with hyphens as spaces. Accents stay."""
    return _JOINTS.sub(" ", composed(text).casefold()).strip()


def unaccented(text: str) -> str:
    return text if text.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFD", text))


def only_lacks_accents(typed: str, spelling: str) -> bool:
    """Whether `typed` is `spelling` with some accents left out, and none added or changed."""
    return len(typed) == len(spelling) and all(
        given in (letter, unaccented(letter)) for given, letter in zip(typed, spelling, strict=True)
    )


def variants(label: str, forms: Iterable[str]) -> list[str]:
    """The forms that differ from the label, and from each other, by more than capitals."""
    distinct = {label.lower(): label}
    for form in forms:
        # A common word's plural may have been seen only at the start of a sentence.
        distinct.setdefault(form.lower(), form.lower() if label.islower() else form)
    return list(distinct.values())[1:]


def printable(text: str) -> str:
    """On one line, and safe in a terminal and in XML."""
    return without_controls(text).strip()


def without_controls(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text)
