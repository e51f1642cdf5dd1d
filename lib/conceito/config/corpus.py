"""Settings for reading a corpus."""

from dataclasses import dataclass

from conceito.config.declare import setting


@dataclass(frozen=True)
class CorpusSettings:
    text_column: str | None = setting(None, "The column with the text, or several joined by commas.")
    id_column: str | None = setting(None, "The column with each document's id.")
    label_column: str | None = setting(None, "The column with each document's domain labels.")
    max_broken_share: float = setting(0.1, "The run fails if more of the input than this is broken.", ge=0, le=1)
