"""CoNLL-U from any parser: a document for each `# newdoc`, or else for each sentence."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from conceito.corpus.records import TOO_LARGE, Record
from conceito.text.decoding import whole_lines

_COMMENT = re.compile(r"#\s*(newdoc|newpar|sent_id|text)(?:[ _]id)?\s*(?:=\s*(.*))?$")
_INDEX = re.compile(r"(\d{1,9})(?:([-.])(\d{1,9}))?")
_SERIAL_NUMBER = re.compile(r"s?\d+")


class _Token(NamedTuple):
    form: str
    lemma: str | None
    tag: str | None
    relation: str | None
    spaced: bool  # a space follows


@dataclass
class _Sentence:
    line: int
    comments: dict[str, str] = field(default_factory=dict)
    tokens: list[_Token] = field(default_factory=list)
    faulty_line: int | None = None
    _range_end: int = 0
    _range_awaits_word: bool = False

    def add(self, line: str, number: int) -> None:
        cells = line.split("\t")
        if len(cells) < 8 or not cells[1].strip() or not (index := _INDEX.fullmatch(cells[0].strip())):
            self.faulty_line = self.faulty_line or number
            return
        lemma, tag, own_tag, relation = (None if cells[at] in ("_", "") else cells[at] for at in (2, 3, 4, 7))
        token = _Token(cells[1], lemma, tag or own_tag, relation, "SpaceAfter=No" not in cells[-1])
        if index[2] == "-":
            self.tokens.append(token)
            self._range_end, self._range_awaits_word = int(index[3]), True
        elif index[2] == ".":
            return  # an empty node is not in the text
        elif self._range_awaits_word:
            self.tokens[-1] = token._replace(form=self.tokens[-1].form, spaced=self.tokens[-1].spaced)
            self._range_awaits_word = False
        elif int(index[1]) > self._range_end:
            self.tokens.append(token)

    def placed(self) -> tuple[str, list[int]]:
        """The text and where each token starts: `# text` if the tokens are in it, else their own forms."""
        text = self.comments.get("text", "")
        if not self._starts(text):
            *others, last = self.tokens
            text = "".join(token.form + " " * token.spaced for token in others) + last.form
        return text, self._starts(text)

    def _starts(self, text: str) -> list[int]:
        """Empty if a token is not in the text."""
        starts, end = [], 0
        for token in self.tokens:
            if (start := text.find(token.form, end)) < 0:
                return []
            starts.append(start)
            end = start + len(token.form)
        return starts


class _Document:
    def __init__(self, name: str | None, line: int, longest: int) -> None:
        self._record = Record(name or None, line=line)
        self._longest = longest
        self._texts: list[str] = []
        self._length = 0
        self._parsed: list[tuple[Any, ...]] = []

    def add(self, sentence: _Sentence) -> None:
        if sentence.faulty_line and not self._record.reason:
            reason = "a line of the document is not CoNLL-U"
            self._record = self._record._replace(line=sentence.faulty_line, reason=reason, broken=True)
        if self._record.reason or not sentence.tokens:
            return
        text, starts = sentence.placed()
        gap = "" if not self._texts else "\n\n" if "newpar" in sentence.comments else " "
        offset = self._length + len(gap)
        for position, (start, token) in enumerate(zip(starts, sentence.tokens, strict=True)):
            place = (offset + start, offset + start + len(token.form))
            self._parsed.append((*place, token.lemma, token.tag, token.relation, position == 0))
        self._texts += [gap, text]
        self._length = offset + len(text)
        if self._length > self._longest:
            self._record = self._record._replace(reason=TOO_LARGE)

    def record(self) -> Record:
        if self._record.reason:
            return self._record
        return self._record._replace(text="".join(self._texts), parsed=self._parsed)


def documents(pieces: Iterable[str], longest: int) -> Iterator[Record]:
    document = None
    for sentence in _sentences(whole_lines(pieces, longest)):
        if "newdoc" in sentence.comments:
            if document:
                yield document.record()
            document = _Document(sentence.comments["newdoc"], sentence.line, longest)
        if document:
            document.add(sentence)
        elif sentence.tokens or sentence.faulty_line:
            name = sentence.comments.get("sent_id", "")
            # Parsers number the sentences of every file from the start, so such an id is only a position.
            alone = _Document(None if _SERIAL_NUMBER.fullmatch(name) else name, sentence.line, longest)
            alone.add(sentence)
            yield alone.record()
    if document:
        yield document.record()


def _sentences(lines: Iterable[str]) -> Iterator[_Sentence]:
    sentence = None
    for number, line in enumerate(lines, 1):
        if line.isspace():
            if sentence:
                yield sentence
            sentence = None
            continue
        sentence = sentence or _Sentence(number)
        if comment := _COMMENT.match(line.rstrip()):
            sentence.comments[comment[1]] = comment[2] or ""
        elif not line.startswith("#"):
            sentence.add(line.rstrip("\r\n"), number)
    if sentence:
        yield sentence
