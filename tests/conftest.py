import pytest
from hypothesis import settings

import conceito
from conceito.spark.session import session
from tests.samples import EXAMPLES

settings.register_profile("quick", max_examples=40, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def spark():
    with session("local[2]") as started:
        yield started


@pytest.fixture(scope="session")
def examples_store(spark, tmp_path_factory):
    """The README's first build. Tests that change a store must copy it."""
    store = tmp_path_factory.mktemp("examples") / "thesaurus"
    conceito.build(EXAMPLES / "noticias", store, {"corpus.label_column": "section"}, spark=spark)
    return store
