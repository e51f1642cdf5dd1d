"""The built-in annotator: raw text to tokens, tags, lemmas and roles, with no Python loop per token."""

import hashlib
import io
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from conceito.annotation.features import feature_keys, host_words
from conceito.annotation.lemmas import Lemmatiser
from conceito.annotation.network import Network
from conceito.annotation.sentences import mark_sentences
from conceito.annotation.strings import matching
from conceito.annotation.tokeniser import IS_ADDRESS, token_pattern, tokenise
from conceito.text import packs
from conceito.text.arrays import to_numpy
from conceito.text.tokens import Annotation, Gap, Role, Tag, Tokens

LONGEST_WORD = 80  # characters; a longer token is tagged X, and so is never part of a term
_FILES = ("spelling.toml", "lexicon.parquet", "lemmas.parquet", "network.npz")


def annotate(texts: pa.Array, language: str) -> Annotation:
    """Each text's result depends on that text alone. A null is an empty text."""
    pack = _pack(language)
    split = tokenise(texts, pack.token_pattern)
    gap = mark_sentences(split, pack.spelling["connectives"])
    hosts = host_words(split.forms, pack.spelling["clitics"])
    features = feature_keys(split.forms, hosts, pack.lexicon)
    sentence_offsets = np.append(np.flatnonzero(gap >= Gap.SENTENCE), len(gap))
    predicted, role = pack.network.predict(features, split.form, sentence_offsets)

    tag = allowed_tags(split.forms)[split.form, predicted]
    word, word_form, word_tag = _distinct_words(split.form, tag, len(split.forms))
    lemmas = pack.lemmatise(hosts.take(word_form), word_tag)
    forms = split.forms.take(word_form)
    tokens = Tokens(forms, lemmas, word_tag, word, _on_nouns(role, tag), gap, split.offsets)
    return Annotation(tokens, split.start, split.end)


def predict_roles(tokens: Tokens, language: str) -> np.ndarray:
    """(tokens,) uint8 Role for tokens that another tool split and tagged. Their own roles are ignored."""
    pack = _pack(language)
    features = feature_keys(tokens.forms, host_words(tokens.forms, pack.spelling["clitics"]), pack.lexicon)
    _, role = pack.network.predict(features, tokens.word, tokens.sentence_offsets)
    return _on_nouns(role, tokens.tag)


@cache
def fingerprint(language: str) -> str:
    """Changes whenever the files that annotation reads from the pack do."""
    digest = hashlib.sha256()
    for name in _FILES:
        digest.update(packs.read_bytes(language, name))
    return digest.hexdigest()[:16]


class _Pack:
    def __init__(self, language: str) -> None:
        self.spelling = packs.read_toml(language, "spelling.toml")
        self.token_pattern = token_pattern(self.spelling)
        self.lexicon = packs.read_table(language, "lexicon.parquet").combine_chunks()
        self.lemmatise = Lemmatiser(packs.read_table(language, "lemmas.parquet"))
        with np.load(io.BytesIO(packs.read_bytes(language, "network.npz")), allow_pickle=False) as weights:
            self.network = Network(**weights)


_pack = cache(_Pack)


def allowed_tags(forms: pa.Array) -> np.ndarray:
    """(forms, tags) the tag that stands for each prediction: what is not a word is never a content word."""
    allowed = np.tile(np.arange(len(Tag), dtype=np.uint8), (len(forms), 1))
    unusual = np.flatnonzero(~to_numpy(pc.utf8_is_alnum(forms)))
    signs = unusual[~matching(forms.take(unusual), r"[\pL\pN]")]
    allowed[np.ix_(signs, [Tag.NOUN, Tag.PROPN, Tag.ADJ, Tag.VERB, Tag.ADV, Tag.NUM])] = Tag.SYM
    allowed[unusual[matching(forms.take(unusual), IS_ADDRESS)]] = Tag.SYM
    allowed[to_numpy(pc.utf8_length(forms)) > LONGEST_WORD] = Tag.X
    return allowed


def _distinct_words(form: np.ndarray, tag: np.ndarray, form_count: int) -> tuple[np.ndarray, ...]:
    """Each token's word, then each word's form and tag."""
    pair = form.astype(np.int64) * len(Tag) + tag
    occurs = np.zeros(form_count * len(Tag), bool)
    occurs[pair] = True
    word_form, word_tag = np.divmod(np.flatnonzero(occurs), len(Tag))
    return (np.cumsum(occurs, dtype=np.int32) - 1)[pair], word_form, word_tag.astype(np.uint8)


def _on_nouns(role: np.ndarray, tag: np.ndarray) -> np.ndarray:
    return np.where((tag == Tag.NOUN) | (tag == Tag.PROPN), role, np.uint8(Role.NONE))
