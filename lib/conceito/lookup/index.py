"""Looks terms up by any spelling, and finds them in queries."""

import re
from collections import defaultdict
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cached_property

from conceito.lookup.entries import Entry, Example, Expansion, Scores
from conceito.lookup.spelling import composed, loose, only_lacks_accents, unaccented
from conceito.lookup.vocabulary import Read, Vocabulary

_SUGGESTIONS = 5
_NEAR = 0.75  # difflib's ratio for one wrong letter in four
_WORD = re.compile(r"[\w\u0300-\u036f\xad]+|[^\w\s\-\u2010-\u2015]")


class Index:
    """A run's selected terms. Nothing is read until it is needed."""

    def __init__(self, read: Read) -> None:
        self._vocabulary = Vocabulary(read)

    def find(self, spelling: str) -> Entry | None:
        """The term spelt so, whatever the case and hyphens. Accents may be left out if only one term fits."""
        term = self._term(spelling) or self._only(self._accented.get(_letters(spelling), []), spelling)
        return None if term is None else self._entry(term)

    def suggest(self, spelling: str) -> list[str]:
        """The labels of up to five terms that are spelt nearly so, or that hold those words."""
        letters, words = _letters(spelling), f" {unaccented(loose(spelling))}"
        if not letters:
            return []
        near = get_close_matches(letters, self._accented, 4 * _SUGGESTIONS, _NEAR)
        terms = [self._loose[known] for match in near for known in self._accented[match]]
        holding = [term for known, term in self._loose.items() if words in f" {unaccented(known)}"]
        # The nearest spellings lead, but leave room for longer terms.
        ordered = list(dict.fromkeys(terms))[:3] + holding + terms
        return list(dict.fromkeys(map(self._vocabulary.label, ordered)))[:_SUGGESTIONS]

    def expand(self, query: str, narrower: bool = True) -> list[Expansion]:
        """The terms in a query, from left to right. Where two overlap, the longer is kept."""
        found: list[Expansion] = []
        taken: set[int] = set()
        for start, end in self._stretches(query):
            text = query[start:end]
            term = self._term(text) if taken.isdisjoint(range(start, end)) else None
            if term is not None and not self._is_another_word(composed(text), term):
                found.append(Expansion(text, start, end, *self._alternatives(term, narrower)))
                taken.update(range(start, end))
        return sorted(found, key=lambda expansion: expansion.start)

    def _term(self, spelling: str) -> str | None:
        """The exact spelling outranks one in another case, and that outranks one that lacks accents."""
        typed = loose(spelling)
        if term := self._exact.get(composed(spelling).strip()) or self._loose.get(typed):
            return term
        alike = self._accented.get(_letters(typed), [])
        return self._only([known for known in alike if len(known) == len(typed)], typed)

    def _only(self, spellings: list[str], typed: str) -> str | None:
        """The one term, if just one has a spelling among these that `typed` could stand for."""
        joined = loose(typed).replace(" ", "")
        terms = {self._loose[s] for s in spellings if only_lacks_accents(joined, s.replace(" ", ""))}
        return terms.pop() if len(terms) == 1 else None

    def _is_another_word(self, typed: str, term: str) -> bool:
        """Whether the corpus has this as a word of its own: *para* is not *Pará*, nor *us* *US*."""
        row = self._vocabulary.terms[term]
        if " " in loose(typed) or {typed, typed.lower()} & {row["label"], *row["forms"]}:
            return False
        return f" {typed.lower()} " in self._running_text

    def _stretches(self, query: str) -> Iterator[tuple[int, int]]:
        """Each run of words that is short enough to be a term, the longest first."""
        words = list(_WORD.finditer(query))
        for length in range(min(len(words), self._most_words), 0, -1):
            for first, last in zip(words, words[length - 1 :], strict=False):
                yield first.start(), last.end()

    def _alternatives(self, term: str, narrower: bool) -> tuple[tuple[str, ...], ...]:
        vocabulary = self._vocabulary
        synonyms = vocabulary.linked(term, "synonym")
        reached = [term, *synonyms]
        for broader in reached if narrower else ():  # the list grows as it is walked
            reached += [kind for kind in vocabulary.linked(broader, "narrower") if kind not in reached]
        return tuple(
            tuple(spelling for key in keys for spelling in vocabulary.spellings(key))
            for keys in ([term], synonyms, reached[1 + len(synonyms) :])
        )

    def _entry(self, term: str) -> Entry:
        vocabulary = self._vocabulary
        row, concept = vocabulary.terms[term], vocabulary.concept_of(term)
        members = vocabulary.members[concept["concept_id"]] if concept else []
        return Entry(
            term=term,
            label=row["label"],
            forms=tuple(row["forms"]),
            scores=Scores(**{name: row[name] for name in Scores.__annotations__}),
            concept=concept["label"] if concept else None,
            concept_id=concept["concept_id"] if concept else None,
            theme=vocabulary.theme_of(concept),
            neighbours=tuple(
                vocabulary.label(member["term"]) for member in members if member["term"] != term
            ),
            links=tuple(vocabulary.links(term)),
            examples=tuple(
                Example(e["id"], e["sentence"], e["form"]) for e in vocabulary.examples.get(term, ())
            ),
        )

    @cached_property
    def _exact(self) -> dict[str, str]:
        """Each spelling's term. Labels outrank keys, keys outrank forms, and then the better term wins."""
        rows = self._vocabulary.terms.values()
        pairs = [(row[column], row["term"]) for column in ("label", "term") for row in rows]
        pairs += [(form, row["term"]) for row in rows for form in row["forms"]]
        return _first_of_each(pairs)

    @cached_property
    def _loose(self) -> dict[str, str]:
        return _first_of_each([(loose(spelling), term) for spelling, term in self._exact.items()])

    @cached_property
    def _accented(self) -> dict[str, list[str]]:
        """The loose spellings, under their bare letters."""
        spellings = defaultdict(list)
        for spelling in self._loose:
            spellings[_letters(spelling)].append(spelling)
        return dict(spellings)

    @cached_property
    def _most_words(self) -> int:
        return max((len(_WORD.findall(spelling)) for spelling in self._loose), default=0)

    @cached_property
    def _running_text(self) -> str:
        return " ".join(row["sentence"] for rows in self._vocabulary.examples.values() for row in rows)


def _letters(spelling: str) -> str:
    return unaccented(loose(spelling)).replace(" ", "")


def _first_of_each(pairs: list[tuple[str, str]]) -> dict[str, str]:
    first: dict[str, str] = {}
    for spelling, term in pairs:
        first.setdefault(spelling, term)
    return first
