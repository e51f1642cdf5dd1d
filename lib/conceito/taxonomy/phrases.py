"""Noun phrases that do not overlap, each standing for the selected term at its head."""

from dataclasses import dataclass

import numpy as np

from conceito.text.arrays import ranges
from conceito.text.mentions import Mentions
from conceito.text.tokens import Gap, Tag, Tokens


@dataclass(frozen=True)
class Phrases:
    """In reading order."""

    start: np.ndarray  # first token
    end: np.ndarray  # one past the last token
    head: np.ndarray  # the head token
    term: np.ndarray  # the longest selected term that holds the head, or -1
    exact: np.ndarray  # bool: that term is the whole phrase


def find_phrases(tokens: Tokens, mentions: Mentions, reserved: np.ndarray, head_first: bool) -> Phrases:
    """Runs of nouns and adjectives. `reserved` (words,) marks those that belong to patterns instead."""
    noun = (tokens.tagged(Tag.NOUN, Tag.PROPN) & ~reserved)[tokens.word]
    start, end = _runs(tokens, mentions, noun | (tokens.tagged(Tag.ADJ) & ~reserved)[tokens.word])
    head = _heads(noun, start, end, head_first)

    phrase_headed = np.full(len(tokens), -1, np.int32)
    phrase_headed[head] = np.arange(len(head))
    length = mentions.end - mentions.start
    phrase = phrase_headed[ranges(mentions.start, length)]
    holder = np.repeat(np.arange(len(mentions)), length)[phrase >= 0]
    # One number ranks the mentions: the longest wins, and then the best term.
    best = np.zeros(len(head), np.int64)
    np.maximum.at(best, phrase[phrase >= 0], (length[holder].astype(np.int64) << 32) - mentions.term[holder])
    longest = -(-best >> 32)
    term = np.where(best > 0, (longest << 32) - best, -1)
    return Phrases(start, end, head, term, exact=longest == end - start)


def _runs(tokens: Tokens, mentions: Mentions, content: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Starts and ends. A run stops before a name, as in *goleiro Fábio*, but never inside a term."""
    proper = tokens.tag == Tag.PROPN
    joined = np.zeros(len(tokens) + 1, bool)  # to the token before
    joined[1:-1] = content[:-1] & content[1:] & (proper[:-1] | ~proper[1:]) & (tokens.gap[1:] < Gap.SENTENCE)
    long = np.flatnonzero(mentions.end - mentions.start > 1)
    joined[ranges(mentions.start[long] + 1, mentions.end[long] - mentions.start[long] - 1)] = True
    inside = content | joined[:-1] | joined[1:]
    return np.flatnonzero(inside & ~joined[:-1]), np.flatnonzero(inside & ~joined[1:]) + 1


def _heads(noun: np.ndarray, start: np.ndarray, end: np.ndarray, head_first: bool) -> np.ndarray:
    """Each run's first or last noun; or, if it has none, the word at its other end."""
    head, limit, step = (start.copy(), end - 1, 1) if head_first else (end - 1, start, -1)
    moving = np.arange(len(head))
    while len(moving := moving[~noun[head[moving]] & (head[moving] != limit[moving])]):
        head[moving] += step
    return head
