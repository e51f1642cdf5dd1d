"""The curation file: what a person has decided about terms, one decision to a line."""

import re
import unicodedata
from dataclasses import dataclass

import pyarrow as pa

from conceito.errors import UserError
from conceito.terms.variants import term_ids

# Each action's separator, and the fewest and the most parts it takes.
_ACTIONS = {
    "accept": (r"[|,;]", 1, None),
    "reject": (r"[|,;]", 1, None),
    "merge": (r"[|,;]", 2, None),
    "separate": (r"[|,;]", 2, None),
    "synonym": (r"[|,;]", 2, None),
    "rename": (r"->|→|=>", 2, 2),
    "parent": (r"->|→|=>", 2, 2),
}


@dataclass(frozen=True)
class Decision:
    line: int
    action: str
    spellings: tuple[str, ...]
    name: str | None = None  # for `rename`


def parse(text: str, path: str) -> list[Decision]:
    decisions = []
    for number, line in enumerate(unicodedata.normalize("NFC", text).replace("’", "'").splitlines(), 1):
        if not (entry := re.sub(r"(^\s*#|\s#(?!\d)).*", "", line).strip()):
            continue
        action, rest = re.split(r"\s*:|\s|$", entry, maxsplit=1)
        separator, fewest, most = _ACTIONS.get(action.lower(), ("$", 1, 0))
        parts = [
            " ".join(part.strip().strip('"“”').split()) for part in re.split(separator, rest) if part.strip()
        ]
        if not fewest <= len(parts) <= (len(parts) if most is None else most):
            raise UserError(
                f"Line {number} of {path} is not a curation entry: {line.strip()}\n"
                "Write `accept: TERM`, `reject: TERM`, `merge: A, B`, `separate: A, B`, `synonym: A, B`, "
                "`rename: TERM -> NAME` or `parent: TERM -> PARENT`."
            )
        name = parts.pop() if action.lower() == "rename" else None
        decisions.append(Decision(number, action.lower(), tuple(part.lower() for part in parts), name))
    return decisions


def match(spellings: list[str], near: pa.Table, language: str) -> dict[str, int]:
    """The id that each spelling names, if one of the `near` candidates is spelt so; the commonest wins."""
    by_letters: dict[int, int] = {}
    for candidate in near.sort_by([("frequency", "ascending"), ("term_id", "ascending")]).to_pylist():
        forms = term_ids(pa.array([form.lower() for form in candidate["forms"]]), language).tolist()
        by_letters |= dict.fromkeys([*forms, candidate["term_id"]], candidate["term_id"])
    letters = term_ids(pa.array(spellings, pa.string()), language).tolist()
    return {
        spelling: by_letters[own]
        for spelling, own in zip(spellings, letters, strict=True)
        if own in by_letters
    }
