"""Chooses one lemma for each known word and tag, from treebanks, lexicons and word frequencies."""

import math
from collections import Counter, defaultdict

import pyarrow as pa

from conceito.annotation.features import host_words
from training.lemma_rules import Edit, EditModel, Lemmas, edit_between
from training.treebanks import Sentence

Analyses = dict[str, dict[str, set[str]]]  # a word's lemmas in the lexicons, by tag
Votes = dict[tuple[str, str], Counter[str]]  # a treebank's lemmas, by word and tag

OPEN_TAGS = ("NOUN", "VERB", "ADJ")
_LISTED_PROBABILITY = 0.05  # of a lemma that a lexicon gives, however unlikely by its ending
_REGULAR_SUPPORT = 12  # words that share an edit


def count_votes(treebank: list[Sentence], clitics: list[list[str]]) -> Votes:
    """Leaves out misspellings, abbreviations and signs, whose lemmas are other words altogether."""
    words = [
        word
        for sentence in treebank
        for word in sentence
        if word.lemma not in ("", "_")
        and word.form[-1].isalpha()
        and not {"Typo=Yes", "Abbr=Yes"} & set(word.features.split("|"))
    ]
    hosts = host_words(pa.array([word.form for word in words], pa.string()), clitics).to_pylist()
    votes: Votes = defaultdict(Counter)
    for host, word in zip(hosts, words, strict=True):
        votes[host, word.tag][word.lemma.lower()] += 1
    return dict(votes)


def attested_lemmas(treebanks: list[Votes]) -> Lemmas:
    """The commonest lemma of each word and tag, in the first treebank that has them.

    An edit of a content word that the treebank makes only once is taken for a slip.
    """
    lemmas = {}
    for votes in reversed(treebanks):
        uses: Counter[Edit] = Counter()
        for (word, _), counts in votes.items():
            uses.update({edit_between(word, lemma): count for lemma, count in counts.items()})
        for (word, tag), counts in votes.items():
            [(lemma, _)] = counts.most_common(1)
            if uses[edit_between(word, lemma)] > 1 or tag not in (*OPEN_TAGS, "PROPN"):
                lemmas[word, tag] = lemma
    return lemmas


def inferred_lemmas(votes: Votes, analyses: Analyses, zipf: dict[str, float]) -> Lemmas:
    """Lemmas for the words of `analyses`, by the conventions of the treebank that gave the votes."""
    attested = attested_lemmas([votes])
    model, agreement = EditModel(attested), _agreement(attested, analyses)
    lemmas = {}
    for word, listed in analyses.items():
        for tag in listed or OPEN_TAGS:
            likely = model.lemmas(word, tag)
            if not listed:
                candidates = _regular(word, tag, likely, model)
            elif tag == "VERB":
                candidates = listed[tag] & {attested.get((word, tag))} or listed[tag]
            else:
                candidates = _conventional(word, tag, likely, analyses, agreement)
            floor = _LISTED_PROBABILITY if listed else 0.0
            scores = {
                lemma: math.log10(likely.get(lemma, 0.0) + floor) + _plausibility(word, lemma, zipf)
                for lemma in sorted(candidates)
            }
            lemmas[word, tag] = max(scores, key=scores.__getitem__)
    return lemmas


def capitalised_nouns(attested: Lemmas, inferred: Lemmas, native: dict[str, float]) -> Lemmas:
    """Ordinary nouns tagged as names, *Wind Turbines*, if the treebank puts names in the singular at all."""
    edits = Counter(edit_between(word, lemma) for (word, tag), lemma in attested.items() if tag == "PROPN")
    if not any(count > 0.02 * edits.total() for edit, count in edits.items() if any(edit)):
        return {}
    return {
        (word, "PROPN"): lemma
        for (word, tag), lemma in inferred.items()
        if tag == "NOUN" and native.get(word, 0) >= 1
    }


def _regular(word: str, tag: str, likely: dict[str, float], model: EditModel) -> set[str]:
    """Lemmas by a regular edit, or by one that the ending alone makes likely: *-men* but not *hen*."""
    return {word} | {
        lemma
        for lemma, probability in likely.items()
        if probability > 0.5 or model.support[tag, edit_between(word, lemma)] >= _REGULAR_SUPPORT
    }


def _agreement(attested: Lemmas, analyses: Analyses) -> dict[tuple[str, Edit], bool]:
    """For each tag and edit that the lexicons often propose, whether the treebank nearly always follows."""
    verdicts = defaultdict(list)
    for (word, tag), lemma in attested.items():
        listed = analyses.get(word, {}).get(tag, set())
        for proposed in listed:
            verdicts[tag, edit_between(word, proposed)].append(lemma == proposed)
    return {key: sum(found) > 0.75 * len(found) for key, found in verdicts.items() if len(found) >= 4}


def _conventional(
    word: str, tag: str, likely: dict[str, float], analyses: Analyses, agreement: dict[tuple[str, Edit], bool]
) -> set[str]:
    """The listed lemmas that the treebank would agree with, or else likely words of the same family.

    Lexicons file *montadoras* under *montador* and *mães* under *pai*, which would merge distinct terms.
    """
    listed = analyses[word][tag]
    agreed = {lemma for lemma in listed if agreement.get((tag, edit_between(word, lemma)))}
    if agreed - {word}:
        return agreed
    family = {
        lemma
        for lemma, probability in likely.items()
        if probability > _LISTED_PROBABILITY and not listed.isdisjoint(analyses.get(lemma, {}).get(tag, ()))
    }
    allowed = {lemma for lemma in family | listed if agreement.get((tag, edit_between(word, lemma)), True)}
    return agreed or allowed & listed & likely.keys() or allowed & family or allowed or {word}


def _plausibility(word: str, lemma: str, zipf: dict[str, float]) -> float:
    """A lemma is seldom much rarer than its inflection. Any word is as common as itself, which says less."""
    if lemma == word:
        return -0.5
    excess = zipf.get(lemma, 0.0) - zipf.get(word, 0.0)
    return 0.3 + (excess if excess < 0 else 0.25 * excess)
