"""The close contexts of a mention: its neighbours, and a guess at the words it depends on and governs."""

from collections.abc import Iterator

import numpy as np

from conceito.contexts.slots import Slot, pack
from conceito.text.arrays import hash_strings, mix
from conceito.text.mentions import Mentions
from conceito.text.tokens import Role, Tag, Tokens

_NOWHERE = -1
_REACH = 6
_NOUNS = (Tag.NOUN, Tag.PROPN)
_MODIFIERS = (Tag.DET, Tag.NUM, Tag.ADJ, Tag.ADV)


def close_contexts(
    tokens: Tokens, mentions: Mentions, modifier: np.ndarray
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """For each slot, the terms of the mentions that have it filled, and their contexts.

    A `modifier` of a longer term gets contexts of a separate kind. Otherwise *saúde* would share the
    surroundings of *secretaria de saúde*, and the two would be grouped for their spelling.
    """
    around = _Surroundings(tokens, mentions)
    before, after = around.within(mentions.start - 1), around.within(mentions.end)
    opener = around.previous(around.all_but(*_MODIFIERS), mentions.start)
    closer = around.next(around.all_but(Tag.ADJ, Tag.ADV), mentions.end - 1)
    nouns, verbs, content = around.all(*_NOUNS), around.all(Tag.VERB), around.all(Tag.VERB, Tag.ADJ, *_NOUNS)
    verb_before, verb_after = around.previous(verbs, mentions.start), around.next(verbs, mentions.end - 1)

    def fill(slot: Slot, word: np.ndarray, filled: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return mentions.term[filled], pack((word + modifier)[filled], slot)

    for slot, position in {
        Slot.BEFORE: before,
        Slot.AFTER: after,
        Slot.SECOND_BEFORE: around.within(mentions.start - 2),
        Slot.SECOND_AFTER: around.within(mentions.end + 1),
        Slot.OPENER: opener,
        Slot.VERB_BEFORE: verb_before,
        Slot.VERB_AFTER: verb_after,
        Slot.NOUN_BEFORE: around.previous(nouns, mentions.start),
        Slot.NOUN_AFTER: around.next(nouns, mentions.end - 1),
    }.items():
        yield fill(slot, around.word(position), position != _NOWHERE)

    for slot, preposition, word in (
        (Slot.GOVERNOR, opener, around.previous(content, opener)),
        (Slot.COMPLEMENT, closer, around.next(content, closer)),
    ):
        linked = around.tagged(preposition, Tag.ADP) & (word != _NOWHERE)
        yield fill(slot, mix(around.word(preposition)) + around.word(word), linked)

    unmodified = around.all_but(Tag.DET, Tag.NUM, Tag.ADV)
    for link, other in (
        (opener, around.previous(unmodified, opener)),
        (closer, around.next(unmodified, closer)),
    ):
        listed = around.joins(link) & (other != _NOWHERE) & (tokens.tag[other] == tokens.tag[mentions.head])
        # Both items get both words, so that standing in one list is itself something that they share.
        yield fill(Slot.LISTED_WITH, around.word(other), listed)
        yield fill(Slot.LISTED_WITH, around.word(mentions.head), listed)

    for position in (before, after):
        yield fill(Slot.ADJECTIVE, around.word(position), around.tagged(position, Tag.ADJ))

    role = tokens.role[mentions.head]
    verb = np.where(role == Role.SUBJECT, verb_after, verb_before)
    yield fill(Slot.ARGUMENT, around.word(verb) + role, (role != Role.NONE) & (verb != _NOWHERE))
    yield fill(
        Slot.FRAME, mix(around.word(before)) + around.word(after), np.minimum(before, after) != _NOWHERE
    )


def modifiers(mentions: Mentions) -> np.ndarray:
    """(mentions,) whether each lies inside a mention that has another head. They are in order of head."""
    first, stop = (np.searchsorted(mentions.head, mentions.head, side) for side in ("left", "right"))
    reach_of_earlier = np.append(0, np.maximum.accumulate(mentions.end))[first]
    reach_of_later = np.append(np.minimum.accumulate(mentions.start[::-1])[::-1], np.inf)[stop]
    return (reach_of_earlier >= mentions.end) | (reach_of_later <= mentions.start)


class _Surroundings:
    """Looks around each mention. Positions are (mentions,) tokens, `_NOWHERE` outside sentence and reach."""

    def __init__(self, tokens: Tokens, mentions: Mentions) -> None:
        self._tokens = tokens
        sentence = np.searchsorted(tokens.sentence_offsets, mentions.head, "right")
        self._first = np.maximum(tokens.sentence_offsets[sentence - 1], mentions.start - _REACH)
        self._stop = np.minimum(tokens.sentence_offsets[sentence], mentions.end + _REACH)
        # Which number it is says nothing about a term.
        self._hashes = np.where(tokens.tagged(Tag.NUM), np.uint64(0), hash_strings(tokens.lemmas))
        self._joins = tokens.tagged(Tag.CCONJ) | tokens.has_lemma([",", "/"])

    def all(self, *tags: Tag) -> np.ndarray:
        """The tokens with these tags, between two sentinels."""
        found = np.flatnonzero(self._tokens.tagged(*tags)[self._tokens.word])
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

    def tagged(self, position: np.ndarray, tag: Tag) -> np.ndarray:
        return (position != _NOWHERE) & (self._tokens.tag[position] == tag)

    def joins(self, position: np.ndarray) -> np.ndarray:
        return (position != _NOWHERE) & self._joins[self._tokens.word[position]]
