"""Counts the documents in which two terms stand in one of a language's patterns, or in one list."""

from functools import cached_property, partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from conceito.spark.frames import collect
from conceito.spark.tallies import Tally
from conceito.taxonomy.evidence import COORDINATION, EVIDENCE
from conceito.taxonomy.grammar import Matcher, Pattern, grammar_of
from conceito.taxonomy.phrases import find_phrases
from conceito.text.arrays import ranges, to_numpy
from conceito.text.blocks import Block
from conceito.text.mentions import Mentions
from conceito.text.tokens import Gap, Role, Tag

_KEYS = ("pattern", "left", "right")
_MOST_ROWS = 400_000
_LONGEST_LIST = 12


def pattern_tally(terms: pa.Table, language: str) -> Tally:
    """What to count in each block, for these selected terms."""
    return Tally(EVIDENCE, partial(_count, language, to_numpy(pc.equal(terms["kind"], "name"))), keys=_KEYS)


def collect_evidence(rows: DataFrame) -> pa.Table:
    """The sums of `pattern_tally`'s rows. If there are very many, the best attested."""
    totals = rows.groupBy(*_KEYS).agg(F.sum("documents").alias("documents"))
    return collect(totals.orderBy(F.desc("documents"), *_KEYS).limit(_MOST_ROWS)).cast(EVIDENCE)


def _count(language: str, is_name: np.ndarray, block: Block, mentions: Mentions) -> pa.Table:
    if not len(mentions):
        return EVIDENCE.empty_table()
    reading = _Reading(block, mentions, language, is_name)
    found = {number: reading.pairs(pattern) for number, pattern in enumerate(reading.grammar.patterns)}
    found[COORDINATION] = reading.coordinated()
    pattern = np.repeat(list(found), [len(left) for left, _ in found.values()])
    left, right = map(np.concatenate, zip(*found.values(), strict=True))
    term, document = reading.phrases.term, block.tokens.document[reading.phrases.head[left]]
    seen = pa.table({"pattern": pattern, "left": term[left], "right": term[right], "document": document})
    seen = seen.filter((term[left] >= 0) & (term[right] >= 0) & (term[left] != term[right]))
    counts = seen.group_by(list(_KEYS), use_threads=False).aggregate([("document", "count_distinct")])
    return counts.select([*_KEYS, "document_count_distinct"]).rename_columns(EVIDENCE.names).cast(EVIDENCE)


class _Reading:
    """A block as phrases. Gap g holds the tokens between phrases g and g + 1."""

    def __init__(self, block: Block, mentions: Mentions, language: str, is_name: np.ndarray) -> None:
        self.grammar = grammar = grammar_of(language)
        self._names = is_name
        self._tokens = tokens = block.tokens
        self._matcher = Matcher(tokens, grammar)
        self.phrases = find_phrases(tokens, mentions, self._matcher.is_literal, grammar.head == "first")
        start, end = self.phrases.end[:-1], self.phrases.start[1:]
        usable = (tokens.sentence[start - 1] == tokens.sentence[end]) & block.counted[start]
        # Most gaps can be ruled out by their first token.
        self._gaps = np.flatnonzero(usable & (self._matcher.may_open(grammar.joins, start) | (start == end)))
        self._gap_tokens = start[self._gaps], end[self._gaps]
        self._openers = self._matcher.symbols(self._gap_tokens[0])

        self._tag = tokens.tag[self.phrases.head]
        self._of, self._comma, self._conjunction = (
            self._marked(slots) for slots in (grammar.of, grammar.comma, grammar.conjunction)
        )

    def pairs(self, pattern: Pattern) -> tuple[np.ndarray, np.ndarray]:
        """The left and right phrases of each match."""
        left = self._matching(pattern.between)
        left = left[self._opens(pattern, left)]
        right = left + 1
        if pattern.right == "list":
            # A name between a noun and its examples is passed over: "clubes da Europa, como o Porto".
            left = left - (self._of[left - 1] & (self._tag[left] == Tag.PROPN))
            length = self._to_end_of_list(right)
            left, right = np.repeat(left, length), ranges(right, length)
        elif pattern.left == "list":
            length = self._from_start_of_list(left)
            left, right = ranges(left - length + 1, length), np.repeat(right, length)
        fit = self._is(pattern.left, left) & self._is(pattern.right, right)
        return left[fit], right[fit]

    def coordinated(self) -> tuple[np.ndarray, np.ndarray]:
        """The phrases that are one or two places apart in a list."""
        first = np.flatnonzero(self._comma | self._conjunction)
        length = self._to_end_of_list(first)
        near, far = first[length > 1], first[length > 2]
        return np.append(near, far), np.append(near + 1, far + 2)

    def _opens(self, pattern: Pattern, phrase: np.ndarray) -> np.ndarray:
        """Whether each phrase, by its head and the token before it, can be on the pattern's left."""
        tokens, start = self._tokens, self.phrases.start[phrase]
        inside_sentence = tokens.gap[start] < Gap.SENTENCE
        fit = np.ones(len(phrase), bool)
        if pattern.before:
            fit &= inside_sentence & self._matcher.may_open([pattern.before], start - 1)
        if pattern.heads:
            fit &= tokens.has_lemma(pattern.heads.split())[tokens.word[self.phrases.head[phrase]]]
        if pattern.left in ("name", "term"):
            # In "o técnico do Santos, Cuca" the phrase just before the comma is not the one described.
            fit &= ~(inside_sentence & (tokens.tag[start - 1] == Tag.ADP))
        return fit

    def _is(self, sort: str, phrase: np.ndarray) -> np.ndarray:
        head, tag = self.phrases.head[phrase], self._tag[phrase]
        whole = self.phrases.exact[phrase] & ~self._of[phrase] & (tag != Tag.ADJ)
        match sort:
            case "noun":
                return tag == Tag.NOUN
            case "plural" | "singular":
                return (tag == Tag.NOUN) & (self._inflected[self._tokens.word[head]] == (sort == "plural"))
            case "name":
                return self._is_name(phrase)
            case "full name":
                return self._is_name(phrase) & (self.phrases.end[phrase] - self.phrases.start[phrase] > 1)
            case "subject":
                return whole & (self._tokens.role[head] == Role.SUBJECT)
            case _:
                return whole

    def _is_name(self, phrase: np.ndarray) -> np.ndarray:
        """A whole name, and not the first of two, as in "o jogo Benfica - Porto"."""
        after = self.phrases.end[phrase]
        goes_on = self._tokens.gap.take(after, mode="clip") < Gap.SENTENCE
        halved = goes_on & (after < len(self._tokens)) & self._matcher.may_open([self.grammar.versus], after)
        named = (self._tag[phrase] == Tag.PROPN) & self._names[self.phrases.term[phrase]]
        return named & self.phrases.exact[phrase] & ~halved

    def _to_end_of_list(self, first: np.ndarray) -> np.ndarray:
        """How many phrases a list has from these on. Commas make a list only if a conjunction closes it."""
        stops = np.flatnonzero(~self._comma)
        stop = stops[np.searchsorted(stops, first)]
        return np.minimum(np.where(self._conjunction[stop], stop - first + 2, 1), _LONGEST_LIST)

    def _from_start_of_list(self, last: np.ndarray) -> np.ndarray:
        stops = np.append(-1, np.flatnonzero(~self._comma))
        return np.minimum(last - stops[np.searchsorted(stops, last) - 1], _LONGEST_LIST)

    def _matching(self, slots: str) -> np.ndarray:
        start, end = self._gap_tokens
        possible = np.flatnonzero(self._matcher.openers([slots])[self._openers] | (start == end))
        return self._gaps[possible[self._matcher.matches(slots, start[possible], end[possible])]]

    def _marked(self, slots: str) -> np.ndarray:
        """(phrases,) whether the gap after each phrase fills the slots."""
        marked = np.zeros(len(self.phrases.head), bool)
        marked[self._matching(slots)] = True
        return marked

    @cached_property
    def _inflected(self) -> np.ndarray:
        return to_numpy(pc.not_equal(pc.utf8_lower(self._tokens.forms), self._tokens.lemmas))
