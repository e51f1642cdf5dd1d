"""The close contexts of a mention: its neighbours, and a guess at the words it depends on and governs."""

from collections.abc import Iterator

import numpy as np

from conceito.contexts.slots import Slot, pack
from conceito.text.arrays import hash_strings, mix, ranges
from conceito.text.mentions import Mentions
from conceito.text.tokens import Role, Tag, Tokens

_NOWHERE = -1
_REACH = 6
_NOUNS = (Tag.NOUN, Tag.PROPN)


def close_contexts(
    tokens: Tokens, mentions: Mentions, sample: np.ndarray
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Terms and their contexts, a slot at a time, for the mentions at the positions in `sample`."""
    around = _Surroundings(tokens, *windows(tokens, mentions, sample))
    mentions = mentions[sample]
    for slot, word, filled in _slots(tokens, mentions, around):
        yield mentions.term[filled], pack(word[filled], slot)


def windows(tokens: Tokens, mentions: Mentions, sample: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The first token that each sampled mention can see, and one past the last: a few words of its sentence.

    A modifier in a longer term sees only that term. Otherwise *saúde* would share the surroundings of
    *secretaria de saúde*, and the two would be grouped for their spelling.
    """
    phrases, mentions = mentions[np.flatnonzero(mentions.end - mentions.start > 1)], mentions[sample]
    lengths = phrases.end - phrases.start
    inside = ranges(phrases.start, lengths)
    modifies, opens = np.zeros(len(tokens), bool), np.ones(len(tokens) + 1, bool)
    modifies[inside[inside != np.repeat(phrases.head, lengths)]] = True
    opens[ranges(phrases.start + 1, lengths - 1)] = False

    def stretch(offsets: np.ndarray) -> np.ndarray:
        return offsets[np.searchsorted(offsets, mentions.head, "right") + np.array([[-1], [0]])]

    first, stop = np.where(
        modifies[mentions.head], stretch(np.flatnonzero(opens)), stretch(tokens.sentence_offsets)
    )
    return np.maximum(first, mentions.start - _REACH), np.minimum(stop, mentions.end + _REACH)


def _slots(
    tokens: Tokens, mentions: Mentions, around: "_Surroundings"
) -> Iterator[tuple[Slot, np.ndarray, np.ndarray]]:
    """Each slot, with (mentions,) the hash of what is in it, and whether anything is."""
    first, last = mentions.start, mentions.end - 1
    nouns, verbs = around.all(*_NOUNS), around.all(Tag.VERB)
    before, after = around.within(first - 1), around.within(last + 1)
    verb_before, verb_after = around.previous(verbs, first), around.next(verbs, last)
    opener = around.previous(around.all_but(Tag.DET, Tag.NUM, Tag.ADJ, Tag.ADV), first)
    closer = around.next(around.all_but(Tag.ADJ, Tag.ADV), last)

    for slot, position in {
        Slot.BEFORE: before,
        Slot.AFTER: after,
        Slot.SECOND_BEFORE: around.within(first - 2),
        Slot.SECOND_AFTER: around.within(last + 2),
        Slot.OPENER: opener,
        Slot.VERB_BEFORE: verb_before,
        Slot.VERB_AFTER: verb_after,
        Slot.NOUN_BEFORE: around.previous(nouns, first),
        Slot.NOUN_AFTER: around.next(nouns, last),
    }.items():
        yield slot, around.word(position), position != _NOWHERE

    yield Slot.FRAME, around.pair(before, after), np.minimum(before, after) != _NOWHERE
    for position in (before, after):
        yield Slot.ADJECTIVE, around.word(position), around.tagged(position, Tag.ADJ)

    role = tokens.role[mentions.head]
    verb = np.where(role == Role.SUBJECT, verb_after, verb_before)
    yield Slot.ARGUMENT, around.word(verb) + role, (role != Role.NONE) & (verb != _NOWHERE)

    content = around.all(Tag.VERB, Tag.ADJ, *_NOUNS)
    for slot, link, other in (
        (Slot.GOVERNOR, opener, around.previous(content, opener)),
        (Slot.COMPLEMENT, closer, around.next(content, closer)),
    ):
        yield slot, around.pair(link, other), around.tagged(link, Tag.ADP) & (other != _NOWHERE)

    items = around.all_but(Tag.DET, Tag.NUM, Tag.ADV)
    for link, other in ((opener, around.previous(items, opener)), (closer, around.next(items, closer))):
        listed = around.joins(link) & around.tagged(other, tokens.tag[mentions.head])
        # Both items get both words, so that standing in one list is itself something that they share.
        yield Slot.LISTED_WITH, around.word(other), listed
        yield Slot.LISTED_WITH, around.word(mentions.head), listed


class _Surroundings:
    """Looks around each mention. A position is (mentions,) a token, or `_NOWHERE` if out of the window."""

    def __init__(self, tokens: Tokens, first: np.ndarray, stop: np.ndarray) -> None:
        self._tokens, self._first, self._stop = tokens, first, stop
        self._tag_bits = np.int32(1) << tokens.tag.astype(np.int32)
        # Which number it is says nothing about a term.
        self._hashes = np.where(tokens.tagged(Tag.NUM), np.uint64(0), hash_strings(tokens.lemmas))
        self._joins = tokens.tagged(Tag.CCONJ) | tokens.has_lemma([",", "/"])

    def all(self, *tags: Tag) -> np.ndarray:
        """The tokens with these tags, between two sentinels."""
        found = np.flatnonzero(self._tag_bits & sum(1 << tag for tag in tags) != 0)
        return np.concatenate([[_NOWHERE - 1], found, [len(self._tokens)]])

    def all_but(self, *tags: Tag) -> np.ndarray:
        return self.all(*(tag for tag in Tag if tag not in tags))

    def within(self, position: np.ndarray) -> np.ndarray:
        return np.where((position >= self._first) & (position < self._stop), position, _NOWHERE)

    def previous(self, among: np.ndarray, position: np.ndarray) -> np.ndarray:
        return self.within(among[np.searchsorted(among, position) - 1])

    def next(self, among: np.ndarray, position: np.ndarray) -> np.ndarray:
        return self.within(among[np.searchsorted(among, position, "right")])

    def word(self, position: np.ndarray) -> np.ndarray:
        return self._hashes[self._tokens.word[position]]

    def pair(self, one: np.ndarray, other: np.ndarray) -> np.ndarray:
        return mix(self.word(one)) + self.word(other)

    def tagged(self, position: np.ndarray, tag: Tag | np.ndarray) -> np.ndarray:
        return (position != _NOWHERE) & (self._tokens.tag[position] == tag)

    def joins(self, position: np.ndarray) -> np.ndarray:
        return (position != _NOWHERE) & self._joins[self._tokens.word[position]]
