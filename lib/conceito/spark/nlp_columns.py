"""Spark NLP's annotation columns as `parsed`. It is all Spark SQL, so the JAR is not needed to read them."""

from collections.abc import Callable

from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F
from pyspark.sql.pandas.types import from_arrow_type
from pyspark.sql.types import ArrayType, DataType, MapType, StructField, StructType

from conceito.tables.corpus import PARSED_TOKEN

# Each layer's annotatorType, and its usual column names: pandas drops the metadata that holds the type.
_LAYERS = {
    "token": ("token", ("token", "tokens", "tokenized")),
    "tag": ("pos", ("pos", "upos", "pos_tag", "pos_tags", "tag", "tags")),
    "lemma": ("token", ("lemma", "lemmas", "lem", "lemmatized")),
    "relation": ("labeled_dependency", ("dependency_type", "labdep", "typdep", "deprel")),
}
_BEYOND_ONE_UNIT = r"[\x{10000}-\x{10FFFF}]"


def has_annotations(schema: StructType) -> bool:
    """Whether there are Spark NLP tokens and tags. Lemmas and dependency relations are optional."""
    return {"token", "tag"} <= _find_layers(schema).keys()


def parsed_tokens(frame: DataFrame, text: Column) -> Column:
    """The annotations of `text` as a list of PARSED_TOKEN. Null if they are missing or another text's."""
    layers = _find_layers(frame.schema)
    columns = {layer: frame["`" + field.name.replace("`", "``") + "`"] for layer, field in layers.items()}
    sentence_of = _sentence_reader(_annotation_type(layers["token"]))

    def convert(row: Column) -> Column:
        tokens = row["token"]
        results = {layer: _results_by_token(tokens, row[layer]) for layer in layers if layer != "token"}
        lists = _record(
            place=_places(row["text"], tokens), sentence=F.transform(tokens, sentence_of), **results
        )
        return _let(
            lists, lambda by_token: F.transform(by_token["place"], lambda p, i: entry(by_token, p, i))
        )

    def entry(by_token: Column, place: Column, index: Column) -> Column:
        given = {
            n: F.get(by_token[n], index) if n in layers else F.lit(None) for n in ("lemma", "tag", "relation")
        }
        same_sentence = F.get(by_token["sentence"], index).eqNullSafe(F.get(by_token["sentence"], index - 1))
        return _record(
            start=place["start"], end=place["end"], **given, opens_sentence=(index == 0) | ~same_sentence
        )

    return _let(_record(text=text, **columns), convert).cast(ArrayType(from_arrow_type(PARSED_TOKEN)))


def _find_layers(schema: StructType) -> dict[str, StructField]:
    unclaimed = [
        field for field in schema if {"begin", "end", "result"} <= set(_annotation_type(field).names)
    ]
    found = {}
    for layer, (kind, names) in _LAYERS.items():
        typed = [field for field in unclaimed if field.metadata.get("annotatorType") == kind]
        untyped = [field for field in unclaimed if "annotatorType" not in field.metadata]
        if layer == "lemma":
            # Stems and cleaned tokens have the same type as lemmas; only the name tells them apart.
            typed = [field for field in typed + untyped if "lem" in field.name.lower()]
        named = [field for field in typed + untyped if field.name.lower() in names]
        if candidates := named + typed:
            found[layer] = candidates[0]
            unclaimed.remove(candidates[0])
    return found


def _annotation_type(field: StructField) -> StructType:
    kind = field.dataType
    listed = kind.elementType if isinstance(kind, ArrayType) else None
    return listed if isinstance(listed, StructType) else StructType()


def _sentence_reader(annotation: StructType) -> Callable[[Column], Column]:
    """Reads a token's sentence number. pandas turns the metadata map into a struct or a list of pairs."""
    kind: DataType | None = annotation["metadata"].dataType if "metadata" in annotation.names else None
    if isinstance(kind, MapType) or (isinstance(kind, StructType) and "sentence" in kind.names):
        return lambda token: token["metadata"]["sentence"]
    if isinstance(kind, ArrayType):
        key, value = kind.elementType.names if isinstance(kind.elementType, StructType) else (0, 1)
        return lambda token: F.get(F.filter(token["metadata"], lambda pair: pair[key] == "sentence"), 0)[
            value
        ]
    return lambda token: F.lit(0)


def _results_by_token(tokens: Column, layer: Column) -> Column:
    """A layer's result for each token; null for those that it skips, such as stop words."""

    def marks(annotations: Column, is_result: bool) -> Column:
        return F.transform(
            annotations, lambda a: _record(begin=a["begin"], is_result=F.lit(is_result), result=a["result"])
        )

    def following_results(merged: Column) -> Column:
        pairs = F.transform(merged, lambda mark, index: _record(own=mark, next=F.get(merged, index + 1)))
        return F.transform(
            F.filter(pairs, lambda pair: ~pair["own"]["is_result"]),
            lambda pair: F.when(pair["next"]["begin"] == pair["own"]["begin"], pair["next"]["result"]),
        )

    # A sort and not a map, because Spark searches a map from end to end for each key.
    merged = F.sort_array(F.concat(marks(tokens, False), marks(layer, True)))
    return F.when(layer["begin"] == tokens["begin"], layer["result"]).otherwise(
        _let(merged, following_results)
    )


def _places(text: Column, tokens: Column) -> Column:
    """Each token's slice of `text`. Spark NLP counts UTF-16 units, and includes the end."""

    def through(positions: Column) -> Column:
        return F.transform(
            tokens,
            lambda t: _record(
                start=F.get(positions, t["begin"].cast("int")), end=F.get(positions, t["end"].cast("int")) + 1
            ),
        )

    def if_fitting(places: Column) -> Column:
        # An error in the offsets carries on to the end of the text, so the last word shows it.
        words = F.filter(
            F.zip_with(places, tokens["result"], lambda p, form: _record(place=p, form=form)),
            lambda token: token["form"].rlike(r"^\p{L}+$"),
        )
        return _let(
            F.try_element_at(words, F.lit(-1)), lambda last: F.when(last.isNull() | spells(last), places)
        )

    def spells(word: Column) -> Column:
        return F.lower(text.substr(word["place"]["start"] + 1, F.length(word["form"]))) == F.lower(
            word["form"]
        )

    plain = F.transform(tokens, lambda t: _record(start=t["begin"].cast("int"), end=t["end"].cast("int") + 1))
    as_given = F.when(text.rlike(_BEYOND_ONE_UNIT), _let(_positions(text, False), through)).otherwise(plain)
    return F.coalesce(_let(as_given, if_fitting), _let(_let(_positions(text, True), through), if_fitting))


def _positions(text: Column, shrunk: bool) -> Column:
    """The position in `text` of each UTF-16 unit that Spark NLP saw.

    Its document assembler's `shrink` mode drops white space that opens the text or follows white space.
    """

    def of(characters: Column) -> Column:
        def units(character: Column, index: Column) -> Column:
            count = F.when(F.octet_length(character) == 4, 2).otherwise(1)
            if shrunk:
                pair = F.concat(F.coalesce(F.get(characters, index - 1), F.lit(" ")), character)
                count = F.when(pair.rlike(r"\s\s"), 0).otherwise(count)
            return F.array_repeat(index, count)

        return F.flatten(F.transform(characters, units))

    return _let(F.regexp_extract_all(text, F.lit("(?s)."), 0), of)


def _record(**fields: Column) -> Column:
    return F.struct(*(column.alias(name) for name, column in fields.items()))


def _let(value: Column, body: Callable[[Column], Column]) -> Column:
    """`body(value)`, with `value` worked out once. Spark would otherwise redo it for every token."""
    return F.transform(F.array(value), body)[0]
