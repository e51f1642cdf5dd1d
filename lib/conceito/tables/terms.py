"""Terms, and the sentences that show them in use."""

import pyarrow as pa

from conceito.tables.declare import FLAG, INT, LONG, REAL, TEXT, Table

TERMS = Table(
    "terms",
    "scored candidate",
    term_id=(LONG, "A hash of the term's letters, so it is the same in every run."),
    term=(TEXT, "The key: lower-case lemmas joined by spaces, accents kept."),
    label=(TEXT, "The base spelling that occurs most."),
    forms=(pa.list_(TEXT), "All its spellings, commonest first."),
    kind=(TEXT, "`noun`, `name` or `adjective`."),
    head_id=(LONG, "The `term_id` of its head word, which is its own for a term of one word."),
    acronym_id=(LONG, "The `term_id` of the acronym that the text defines for it, if any."),
    words=(INT, "Its length in words."),
    frequency=(LONG, "Its occurrences, alone or inside longer phrases."),
    document_frequency=(LONG, "The documents it occurs in."),
    nested_in=(LONG, "The longer candidates that it is nested in."),
    tfidf=(REAL, "Frequency × log(documents / document frequency)."),
    cvalue=(REAL, "C-Value."),
    contrast=(REAL, "The log of how much commoner it is here than in the general language."),
    score=(REAL, "The ranking."),
    selected=(FLAG, "Whether it is in the thesaurus."),
)

EXAMPLES = Table(
    "examples",
    "selected term and sentence",
    term=(TEXT, "The term's key."),
    id=(TEXT, "The document's id."),
    sentence=(TEXT, "The sentence, cut short if it is very long."),
    form=(TEXT, "The term as that sentence spells it."),
)

FACTOR_SWEEP = Table(
    "factor_sweep",
    "threshold factor tried",
    factor=(REAL, "The factor in mean + factor × deviation."),
    terms=(LONG, "The clustered terms that pass that threshold."),
    similarity=(REAL, "The mean cosine between those terms."),
    chosen=(FLAG, "Whether this is the run's own cut."),
)
