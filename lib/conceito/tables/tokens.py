"""What `conceito annotate` writes."""

from conceito.tables.declare import INT, TEXT, Table

TOKENS = Table(
    "tokens",
    "token",
    id=(TEXT, "The document's id."),
    sentence=(INT, "Its sentence's place in the document, from 0."),
    start=(INT, "Where it starts in the text as given, as a Python slice position."),
    end=(INT, "Where it ends."),
    form=(TEXT, "The token, with accents composed and quotes made plain."),
    lemma=(TEXT, "Its lemma, in lower case."),
    upos=(TEXT, "Its part of speech."),
    role=(TEXT, "`subject`, `object` or `indirect` on a phrase's head noun, else null."),
)
