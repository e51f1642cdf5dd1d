"""Another tool's tokens, tags and lemmas as an Annotation, for Spark NLP and for CoNLL-U files."""

import re
from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from conceito.annotation.builtin import allowed_tags, predict_roles
from conceito.annotation.cleaning import normalise
from conceito.annotation.strings import bytes_of, cut
from conceito.text.arrays import offsets_of, to_numpy
from conceito.text.tokens import Annotation, Gap, Role, Tag, Tokens

_PENN = {
    Tag.ADJ: "JJ JJR JJS AFX",
    Tag.ADP: "IN RP",
    Tag.ADV: "RB RBR RBS WRB",
    Tag.AUX: "MD",
    Tag.CCONJ: "CC CONJ",
    Tag.DET: "DT PDT WDT",
    Tag.INTJ: "UH",
    Tag.NOUN: "NN NNS",
    Tag.NUM: "CD",
    Tag.PART: "POS TO",
    Tag.PRON: "EX PRP PRP$ WP WP$",
    Tag.PROPN: "NNP NNPS",
    Tag.PUNCT: ". , : ( ) `` '' -LRB- -RRB- HYPH NFP",
    Tag.SYM: "$ #",
    Tag.VERB: "VB VBD VBG VBN VBP VBZ",
}
_TAGS = {name: tag for tag, names in _PENN.items() for name in names.split()} | dict(Tag.__members__)
_ROLES = {"nsubj": Role.SUBJECT, "obj": Role.OBJECT, "iobj": Role.INDIRECT, "obl": Role.INDIRECT}
_NO_VALUE = pa.array(["", "_"])
_BLANK_LINE = r"\n\s*\n"


def annotate_parsed(texts: pa.Array, parsed: pa.ListArray, language: str) -> Annotation:
    """The documents' `parsed` tokens, a list of PARSED_TOKEN each. A null list gives no tokens."""
    texts = texts.cast(pa.large_string()).fill_null("")
    text_offsets = offsets_of(to_numpy(pc.utf8_length(texts)))
    given, document = _placed_tokens(parsed, text_offsets)
    start, end = to_numpy(given.field("start")), to_numpy(given.field("end"))
    before, spelt = _cut(texts, text_offsets[document] + start, text_offsets[document] + end)

    offsets = offsets_of(np.bincount(document, minlength=len(texts)))
    gap = _gaps(before, to_numpy(given.field("opens_sentence").fill_null(False)), document)
    forms, lemmas, tags, word = _words(spelt, given.field("lemma"), given.field("tag"))
    relation = given.field("relation").fill_null("")
    role = np.where(np.isin(tags, (Tag.NOUN, Tag.PROPN))[word], _coded(relation, _role), 0).astype(np.uint8)
    tokens = Tokens(forms, lemmas, tags, word, role, gap, offsets)

    related = ~to_numpy(pc.is_in(relation, _NO_VALUE))
    has_relations = np.bincount(document[related], minlength=len(texts))[document] > 0
    if not has_relations.all():
        tokens = replace(tokens, role=np.where(has_relations, role, predict_roles(tokens, language)))
    return Annotation(tokens, start, end)


def _placed_tokens(parsed: pa.ListArray, text_offsets: np.ndarray) -> tuple[pa.StructArray, np.ndarray]:
    """The tokens that lie in their text and after those before them, and each one's document."""
    given = parsed.flatten()
    document = np.repeat(np.arange(len(parsed)), to_numpy(pc.list_value_length(parsed).fill_null(0)))
    first, last = text_offsets[document], text_offsets[document + 1]
    start, end = (first + to_numpy(pc.struct_field(given, edge).fill_null(-1)) for edge in ("start", "end"))
    inside = (first <= start) & (start < end) & (end <= last)
    reached = np.maximum.accumulate(np.concatenate([[0], np.where(inside, end, 0)]))[:-1]
    kept = inside & (start >= reached)
    return given.filter(kept), document[kept]


def _cut(texts: pa.Array, start: np.ndarray, end: np.ndarray) -> tuple[pa.Array, pa.Array]:
    """What stands before each token, and the token. Positions count characters across all the texts."""
    octets, _ = bytes_of(texts)
    # Every byte of UTF-8 opens a character, but those of the form 10xxxxxx.
    byte_of_character = np.append(np.flatnonzero(octets & 0xC0 != 0x80), len(octets))
    bounds = byte_of_character[np.concatenate([[0], np.column_stack([start, end]).ravel()])]
    pieces = cut(octets, bounds).cast(pa.string())
    return pieces[::2], pieces[1::2]


def _gaps(before: pa.Array, opens_sentence: np.ndarray, document: np.ndarray) -> np.ndarray:
    gap = np.maximum(_coded(before, _gap), opens_sentence * np.uint8(Gap.SENTENCE))
    gap[np.diff(document, prepend=-1) > 0] = Gap.DOCUMENT
    return gap


def _words(
    spelt: pa.Array, lemma: pa.Array, tag_name: pa.Array
) -> tuple[pa.StringArray, pa.StringArray, np.ndarray, np.ndarray]:
    """The distinct words' forms, lemmas and tags, and each token's word."""
    lemma = pc.if_else(pc.is_in(lemma.fill_null(""), _NO_VALUE), spelt, lemma)
    forms, form = _distinct(spelt, normalise)
    lemmas, lemma = _distinct(lemma, lambda strings: pc.utf8_lower(normalise(strings)))
    tag = allowed_tags(forms)[form, _coded(tag_name.fill_null(""), _tag)]
    keys = pa.array((form * len(lemmas) + lemma) * len(Tag) + tag).dictionary_encode()
    pair, tags = np.divmod(to_numpy(keys.dictionary), len(Tag))
    return (
        forms.take(pair // len(lemmas)),
        lemmas.take(pair % len(lemmas)),
        tags.astype(np.uint8),
        to_numpy(keys.indices),
    )


def _distinct(strings: pa.Array, tidy: Callable[[pa.Array], pa.Array]) -> tuple[pa.Array, np.ndarray]:
    """The distinct strings once tidied, and each string's place among them."""
    raw = strings.dictionary_encode()
    tidied = tidy(raw.dictionary).dictionary_encode()
    return tidied.dictionary, to_numpy(tidied.indices).astype(np.int64)[to_numpy(raw.indices)]


def _coded(strings: pa.Array, code: Callable[[str], int]) -> np.ndarray:
    """`code` of each string, called once for each distinct one."""
    encoded = strings.dictionary_encode()
    return np.array([code(s) for s in encoded.dictionary.to_pylist()], np.uint8)[to_numpy(encoded.indices)]


def _tag(name: str) -> Tag:
    """A joined tag such as ADP+DET counts as its first part."""
    return _TAGS.get(re.split("[+_|]", name.upper())[0], Tag.X)


def _role(relation: str) -> Role:
    return _ROLES.get(relation.split(":")[0], Role.NONE)


def _gap(between: str) -> Gap:
    if re.search(_BLANK_LINE, between):
        return Gap.PARAGRAPH
    return Gap.SPACE if between else Gap.NONE
