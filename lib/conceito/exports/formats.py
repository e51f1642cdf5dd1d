"""The export formats by name. Each one's library is imported only when it is asked for."""

from typing import Any

from conceito.errors import UserError
from conceito.lookup.vocabulary import Read, Vocabulary

FORMATS = ("skos", "tbx", "synonyms", "xlsx")


def export(format: str, manifest: dict[str, Any], read: Read, base_uri: str | None = None) -> bytes:
    """The file's content. `base_uri` starts the URIs of SKOS; the other formats have none."""
    vocabulary = Vocabulary(read)
    if format == "skos":
        from conceito.exports.skos import skos

        return skos(vocabulary, manifest, base_uri)
    if format == "tbx":
        from conceito.exports.tbx import tbx

        return tbx(vocabulary, manifest)
    if format == "synonyms":
        from conceito.exports.synonyms import synonyms

        return synonyms(vocabulary, manifest)
    if format == "xlsx":
        from conceito.exports.xlsx import xlsx

        return xlsx(vocabulary, manifest)
    raise UserError(f"There is no export format '{format}'. Choose one of: {', '.join(FORMATS)}.")
