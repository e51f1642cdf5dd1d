"""Spark NLP's stages: loaded, pretrained or new. Importing this needs the `spark-nlp` package."""

from py4j.protocol import Py4JJavaError
from pyspark.errors import PySparkException
from pyspark.ml import PipelineModel, Transformer
from sparknlp.annotator import LemmatizerModel, PerceptronModel, RegexTokenizer, SentenceDetector
from sparknlp.base import DocumentAssembler, Finisher

from conceito.config.spark_nlp import SparkNlpSettings
from conceito.errors import UserError
from conceito.text.packs import read_toml

# Where tokens part. Spark NLP's own rule leaves curly quotes and dashes stuck to words.
_TOKEN_BOUNDS = (
    r"\s+",
    r"(?!(?<=\.)\.|(?<=-)-)(?=\p{P}{1,9}(?:\s|$))",  # before each mark that closes a word, but not in "..."
    r"(?!(?<=\.)\.|(?<=-)-)(?<=(?:\s|^)\p{P}{1,9})",  # after each mark that opens one
    r'(?=[–—…()\[\]"“”«»])|(?<=[–—…()\[\]"“”«»])',
    r"(?<=\w)(?=\p{So})|(?<=\p{So})(?=\w)",  # between a word and an emoji
)


def has_jar() -> bool:
    try:
        DocumentAssembler()
    except TypeError:  # Py4J takes a class that it cannot find for a package, which cannot be called.
        return False
    return True


def splitters() -> list[Transformer]:
    """The stages from the column `text` to `sentence` and `token`."""
    document = DocumentAssembler().setInputCol("text").setOutputCol("document")
    # Without a bound at blank lines a headline joins the first sentence; a sentence too long is dropped.
    sentence = SentenceDetector().setCustomBounds([r"\n\s*\n"]).setMaxLength(2**31 - 1)
    token = RegexTokenizer().setPattern("(?U)" + "|".join(_TOKEN_BOUNDS))
    sentence.setInputCols("document").setOutputCol("sentence")
    token.setInputCols("sentence").setOutputCol("token")
    return [document, sentence, token]


def pretrained(language: str, settings: SparkNlpSettings) -> list[Transformer]:
    """The stages with the maker's models, which Spark NLP downloads once."""
    defaults = read_toml(language, "spark_nlp.toml")
    names = settings.tagger or defaults["tagger"], settings.lemmatiser or defaults["lemmatiser"]
    try:
        tagger = PerceptronModel.pretrained(names[0], language)
        lemmatiser = LemmatizerModel.pretrained(names[1], language)
    except (Py4JJavaError, PySparkException) as error:
        raise UserError(
            f"Spark NLP could not download its models {' and '.join(names)}: {_cause(error)}\n"
            "Check the names, or work offline: train a pipeline with scripts/train_spark_nlp.py and pass "
            "`--set spark_nlp.pipeline=DIR`."
        ) from error
    tagger.setInputCols("sentence", "token").setOutputCol("pos")
    lemmatiser.setInputCols("token").setOutputCol("lemma")
    return [*splitters(), tagger, lemmatiser]


def saved(folder: str) -> list[Transformer]:
    """A saved pipeline's stages, set to keep each document whole and its text as it is."""
    try:
        stages = PipelineModel.load(folder).stages
    except (Py4JJavaError, PySparkException, ValueError) as error:
        raise UserError(
            f"The Spark NLP pipeline in {folder} could not be loaded: {_cause(error)}\n"
            "It must be a fitted PipelineModel, saved under the same major version of Spark. If it has "
            "neural stages, pass `--set spark_nlp.all_dependencies=true`."
        ) from error
    if not stages or not isinstance(stages[0], DocumentAssembler):
        raise UserError(f"The Spark NLP pipeline in {folder} must start with a DocumentAssembler.")
    stages[0].setCleanupMode("disabled")
    for stage in stages:
        if stage.hasParam("explodeSentences"):
            stage.set(stage.getParam("explodeSentences"), False)
    # A finisher would drop the annotation columns.
    return [stage for stage in stages if not isinstance(stage, Finisher)]


def lemma_columns(stages: list[Transformer]) -> list[str]:
    return [stage.getOutputCol() for stage in stages if isinstance(stage, LemmatizerModel)]


def _cause(error: Exception) -> str:
    return (error.java_exception.toString() if isinstance(error, Py4JJavaError) else str(error)).split("\n")[
        0
    ]
