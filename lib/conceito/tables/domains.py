"""What domains are learnt as, and what they say of a text."""

import pyarrow as pa

from conceito.tables.declare import INT, LONG, REAL, TEXT, Table

DOMAIN_TERMS = Table(
    "domain_terms",
    "domain and term",
    domain=(TEXT, "A label, or a theme where there are no labels."),
    term=(TEXT, "A content lemma or a known phrase."),
    affinity=(REAL, "Its tfc·nfx affinity with the domain."),
)

DOMAIN_CURVES = Table(
    "domain_curves",
    "word of an example text and domain",
    example=(INT, "Which example."),
    position=(INT, "The word's place in it."),
    word=(TEXT, "The word."),
    domain=(TEXT, "The domain."),
    probability=(REAL, "The domain's probability at that word."),
)

DOMAIN_WEIGHTS = Table(
    "domain_weights",
    "clue that the labeller knows",
    key=(LONG, "The hash of a lemma, a phrase, a word's first letters or a pair of lemmas."),
    weights=(pa.list_(pa.float32()), "Its evidence for each domain, in the manifest's order."),
)

DOMAIN_PHRASES = Table(
    "domain_phrases",
    "selected term, in the order that mentions refer to",
    term=(TEXT, "The term's key."),
)

DOMAIN_SENSES = Table(
    "domain_senses",
    "sense in the user's lexicon",
    lemma=(TEXT, "The word, in lower case."),
    upos=(TEXT, "Its part of speech, or null for any."),
    sense=(TEXT, "The sense's name."),
    domains=(pa.list_(TEXT), "The sense's domains; empty for a general sense."),
    tag_count=(REAL, "How often the sense is used."),
)

DOCUMENTS = Table(
    "documents",
    "document",
    id=(TEXT, "The document's id."),
    domain=(TEXT, "Its likeliest domain, or `unknown`."),
    probability=(REAL, "That domain's probability; 0 for `unknown`."),
    domains=(pa.list_(pa.struct([("domain", TEXT), ("probability", REAL)])), "The likely ones."),
    words=(pa.list_(TEXT), "The words that decided it."),
)

PASSAGES = Table(
    "passages",
    "stretch of one domain, never overlapping",
    id=(TEXT, "The document's id."),
    start=(INT, "Where it starts, as a Python slice position."),
    end=(INT, "Where it ends."),
    domain=(TEXT, "Its domain, or `unknown`."),
    probability=(REAL, "That domain's probability; 0 for `unknown`."),
    words=(pa.list_(TEXT), "The words that decided it."),
)

CURVES = Table(
    "curves",
    "word and one of its document's eight likeliest domains",
    id=(TEXT, "The document's id."),
    position=(INT, "The word's place among the document's words."),
    start=(INT, "Where it starts, as a Python slice position."),
    end=(INT, "Where it ends."),
    word=(TEXT, "The word."),
    domain=(TEXT, "The domain."),
    relevance=(REAL, "The curve: the evidence of the words around it, summed under the window."),
    probability=(REAL, "The domain's probability at that word."),
)

SENSES = Table(
    "senses",
    "word with several senses in the lexicon",
    id=(TEXT, "The document's id."),
    start=(INT, "Where it starts, as a Python slice position."),
    end=(INT, "Where it ends."),
    lemma=(TEXT, "Its lemma."),
    sense=(TEXT, "The sense that fits the curve best."),
    probability=(REAL, "That sense's share of all its senses' scores."),
)
