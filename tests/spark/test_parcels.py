import numpy as np
import pyarrow as pa
from hypothesis import given
from hypothesis import strategies as st

from conceito.spark.parcels import bucket_of, unwrap, wrap


@given(st.lists(st.integers(-(2**63), 2**63 - 1)), st.integers(1, 2000))
def test_each_row_is_in_the_parcel_of_its_bucket(values, buckets):
    hashes = np.array(values, np.int64)
    parcels = wrap(pa.table({"hash": hashes}), bucket_of(hashes, buckets))
    found = {
        bucket.as_py(): unwrap([parcel])["hash"].to_pylist()
        for bucket, parcel in zip(*parcels.columns, strict=True)
    }
    expected = {}
    for value in values:
        expected.setdefault((value % 2**63 >> 31) * buckets // 2**32, []).append(value)
    assert found == expected
