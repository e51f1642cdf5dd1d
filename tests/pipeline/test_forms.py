import pytest

from conceito.config.corpus import CorpusSettings
from conceito.config.settings import Settings
from conceito.config.terms import TermSettings
from conceito.pipeline.annotating import map_annotated
from conceito.pipeline.intake import read_records
from conceito.spark.frames import collect
from conceito.terms.counting import SPELLINGS, count_block
from conceito.text.blocks import NO_REPEATS, Block
from tests.corpus_forms import FORMS
from tests.samples import articles


def counts(spark, form, folder):
    """All that `terms` is computed from. A whole build for each form would take minutes."""
    saved = FORMS[form](articles(each=2), folder)
    records = read_records(spark, saved.paths, CorpusSettings(**saved.settings), []).repartition(1)

    def count(piece, annotation):
        yield count_block(
            Block(annotation.tokens, piece["id"], piece["labels"], NO_REPEATS), "pt", TermSettings()
        )

    return sorted(collect(map_annotated(records, "pt", Settings(), count, SPELLINGS)).to_pylist(), key=repr)


@pytest.fixture(scope="module")
def clean(spark, tmp_path_factory):
    return counts(spark, "parquet", tmp_path_factory.mktemp("clean"))


@pytest.mark.parametrize("form", [form for form in FORMS if form != "parquet"])
def test_every_form_gives_the_same_counts(spark, clean, form, tmp_path):
    assert counts(spark, form, tmp_path) == clean
