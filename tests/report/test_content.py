import json

from conceito.report.content import content
from tests.lookup.made_up import FIRST_ID, football

TABLES = content(*football())["tables"]


def test_ids_are_text():
    assert TABLES["concepts"]["concept_id"] == [str(FIRST_ID + n) for n in range(3)]
    assert TABLES["changes"]["other_concept_id"] == [None, None, str(FIRST_ID)]


def test_a_number_that_json_lacks_is_null():
    assert json.dumps(TABLES["factor_sweep"]["similarity"]) == "[0.1, 0.2, null]"


def test_each_domain_keeps_only_its_strongest_terms():
    assert TABLES["domain_terms"]["term"] == [*(f"casa{n}" for n in range(16)), "goleiro"]
