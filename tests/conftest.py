import pytest
from hypothesis import settings

from conceito.spark.session import session

settings.register_profile("quick", max_examples=40, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def spark():
    with session("local[2]") as started:
        yield started
