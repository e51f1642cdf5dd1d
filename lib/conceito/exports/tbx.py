"""TBX (ISO 30042:2008), the edition that translation tools import. An entry is a term with its synonyms."""

from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from conceito.exports.meanings import Meaning, linked_meanings, names
from conceito.lookup.spelling import printable
from conceito.lookup.vocabulary import Vocabulary

_PROLOGUE = '<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE martif SYSTEM "TBXcoreStructV02.dtd">\n'
_PARTS_OF_SPEECH = {"noun": "noun", "name": "properNoun", "adjective": "adjective"}


def tbx(vocabulary: Vocabulary, manifest: dict[str, Any]) -> bytes:
    language = {"xml:lang": manifest["language"].replace("_", "-")}
    root = Element("martif", {"type": "TBX", **language})
    header = SubElement(root, "martifHeader")
    source = SubElement(SubElement(header, "fileDesc"), "sourceDesc")
    _add(source, "p", f"conceito {manifest['version']}, run {manifest['run']}")
    _add(SubElement(header, "encodingDesc"), "p", "TBXXCSV02.xcs", type="XCSURI")
    body = SubElement(SubElement(root, "text"), "body")
    body.extend([_entry(vocabulary, meaning, language) for meaning in linked_meanings(vocabulary)])
    indent(root)
    return f"{_PROLOGUE}{tostring(root, 'unicode')}\n".encode()


def _entry(vocabulary: Vocabulary, meaning: Meaning, language: dict[str, str]) -> Element:
    preferred = meaning.terms[0]
    entry = Element("termEntry", id=_id(meaning))
    if theme := vocabulary.theme_of(vocabulary.concept_of(preferred)):
        _add(entry, "descrip", theme, type="subjectField")
    for kind, others in (
        ("superordinateConceptGeneric", meaning.broader),
        ("relatedConcept", meaning.related),
    ):
        for other in others:
            _add(entry, "descrip", vocabulary.label(other.terms[0]), type=kind, target=_id(other))
    terms = SubElement(entry, "langSet", language)
    for term in names(vocabulary, meaning):
        terms.append(_term(vocabulary, term, "preferred" if term == preferred else "admitted"))
    return entry


def _term(vocabulary: Vocabulary, term: str, status: str) -> Element:
    """A termbase lists base forms, so the inflected ones go in a note."""
    label, *variants = vocabulary.spellings(term)
    group = Element("tig")
    _add(group, "term", label)
    _add(group, "termNote", _PARTS_OF_SPEECH[vocabulary.terms[term]["kind"]], type="partOfSpeech")
    _add(group, "termNote", f"{status}Term-admn-sts", type="administrativeStatus")
    for example in vocabulary.examples.get(term, [])[:1]:
        context = SubElement(group, "descripGrp")
        _add(context, "descrip", example["sentence"], type="context")
        _add(context, "admin", example["id"], type="source")
    if variants:
        _add(group, "note", f"Variants: {'; '.join(variants)}")
    return group


def _id(meaning: Meaning) -> str:
    return f"term-{meaning.id}"


def _add(parent: Element, tag: str, text: str, **attributes: str) -> None:
    SubElement(parent, tag, attributes).text = printable(text)
