"""Documents as they are read."""

import pyarrow as pa

from conceito.tables.declare import FLAG, INT, LONG, TEXT, Table

PARSED_TOKEN = pa.struct(
    [
        ("start", INT),  # Python slice positions in `text`
        ("end", INT),
        ("lemma", TEXT),
        ("tag", TEXT),  # as the other tool wrote it
        ("relation", TEXT),  # the dependency relation, if it gave one
        ("opens_sentence", FLAG),
    ]
)

RECORDS = Table(
    "records",
    "record of the input, usable or not",
    id=(TEXT, "The document's id. Null if the record is too broken to have one."),
    text=(TEXT, "The text as the user gave it."),
    labels=(pa.list_(TEXT), "Its labels, trimmed; empty if it has none."),
    parsed=(pa.list_(PARSED_TOKEN), "Another tool's tokens, or null."),
    source=(TEXT, "The file it came from."),
    line=(LONG, "Its first line in that file, where there is one."),
    reason=(TEXT, "Why it cannot be used, or null."),
    broken=(FLAG, "Whether it could not be read, rather than being set aside for what it says."),
)

REJECTED = Table(
    "rejected",
    "input not used",
    source=(TEXT, "The file it came from."),
    line=(LONG, "Its first line in that file, where there is one."),
    id=(TEXT, "The document's id, if it has one."),
    reason=(TEXT, "Why it was not used."),
)

INVENTORY = Table(
    "inventory",
    "document in the store",
    id=(TEXT, "The document's id."),
    digest=(LONG, "A hash of its content, which tells the next refresh whether it changed."),
    source=(TEXT, "The file it came from."),
    damage=(LONG, "A hash of that file's broken records when it last showed the document; null if none."),
    segment=(TEXT, "The segment that holds its annotation."),
)
