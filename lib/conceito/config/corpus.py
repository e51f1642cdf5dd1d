"""Settings for reading a corpus."""

from dataclasses import dataclass
from typing import Literal

from conceito.config.declare import setting


@dataclass(frozen=True)
class CorpusSettings:
    text_column: str | None = setting(None, "The column with the text, or several joined by commas.")
    id_column: str | None = setting(
        None, "The column with each document's id; `none` derives ids from the text."
    )
    label_column: str | None = setting(
        None, "The column with each document's domain labels; `folder` takes the names of subfolders."
    )
    label_separators: str = setting(";|", "The characters that part several labels in one cell.")
    document_per: Literal["file", "line"] = setting("file", "What makes a document in .txt and .md files.")
    encoding: str | None = setting(None, "The encoding of files that are not UTF-8, UTF-16 or Windows-1252.")
    max_broken_share: float = setting(
        0.25, "The run fails if more of the input than this is broken.", ge=0, le=1
    )
    max_document_mb: float = setting(128, "A larger document is set aside.", gt=0, le=1024)
    max_expansion: int = setting(
        200,
        "An archive is refused if it unpacks to this many times its size, and to more than one document may.",
        ge=1,
    )

    @property
    def max_document_bytes(self) -> int:
        return int(self.max_document_mb * 2**20)
