"""The export formats by name. Each one's library is imported only when it is asked for."""

from typing import Any

from conceito.errors import UserError
from conceito.lookup.thesaurus import Read, Thesaurus

FORMATS = ("skos", "tbx", "synonyms", "xlsx")


def export(format: str, manifest: dict[str, Any], read: Read, base_uri: str | None = None) -> bytes:
    """The file's content. `base_uri` starts the URIs of SKOS; the other formats have none."""
    thesaurus = Thesaurus(read)
    if format == "skos":
        from conceito.exports.skos import skos

        return skos(thesaurus, manifest, base_uri)
    if format == "tbx":
        from conceito.exports.tbx import tbx

        return tbx(thesaurus, manifest)
    if format == "synonyms":
        from conceito.exports.synonyms import synonyms

        return synonyms(thesaurus, manifest)
    if format == "xlsx":
        from conceito.exports.xlsx import xlsx

        return xlsx(thesaurus, manifest)
    raise UserError(f"There is no export format '{format}'. Choose one of: {', '.join(FORMATS)}.")
