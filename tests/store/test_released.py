"""A store of each released format must open, whole, in every later version."""

import shutil
from pathlib import Path

import pytest

import conceito
from conceito.tables import catalogue
from tests.samples import articles, rows, save


@pytest.mark.parametrize(
    "archive", sorted(Path(__file__).parent.glob("format-*.zip")), ids=lambda path: path.stem
)
def test_a_released_store_opens_and_refreshes(spark, archive, tmp_path):
    """Each was built from the first three example articles of each section, with their labels.

    Their `inventory` has no `damage`, which a refresh reads as null.
    """
    shutil.unpack_archive(archive, tmp_path / "store")
    released = conceito.open(tmp_path / "store")
    for table in catalogue.RUN:
        assert released.table(table.name).column_names == [n for n in table.schema.names if n != "damage"]
    assert released.find("PREGAO").label == "pregão"
    assert released.domain_of("O goleiro defendeu o pênalti.").domain == "futebol"

    refreshed = conceito.build(
        save(articles(each=3), tmp_path / "corpus.jsonl"), tmp_path / "store", {"store.keep": 2}, spark=spark
    )
    assert (refreshed.manifest["counts"]["unchanged"], refreshed.manifest["previous"]) == (
        15,
        released.manifest["run"],
    )
    assert {row["concept_id"] for row in rows(released, "concepts")} & {
        row["concept_id"] for row in rows(refreshed, "concepts")
    }
