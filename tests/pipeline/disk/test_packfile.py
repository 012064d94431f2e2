import msgpack
import numpy as np
import pytest

from acamrit_pipeline.disk.packfile import Pack, PackError, pack
from acamrit_pipeline.text.columns import Labels


def test_a_pack_with_any_byte_changed_is_refused_or_unharmed(tmp_path):
    data = pack("test", 1, {"a": Labels.of(["x", "y"])})
    for place in range(len(data)):
        (tmp_path / "p").write_bytes(data[:place] + bytes([data[place] ^ 0x55]) + data[place + 1 :])
        try:
            assert Pack(tmp_path / "p", "test", 1)["a"].tolist() == ["x", "y"]
        except PackError as error:
            assert str(tmp_path) in str(error)


@pytest.mark.parametrize("size", [0, 65_535, 65_536, 200_000])
def test_an_array_of_any_length_is_packed_as_msgpack_would_pack_it(size, tmp_path):
    values = np.arange(size).astype(np.uint8)
    data = pack("test", 1, {"labels": Labels(values, ["x"]), "last": values})
    assert msgpack.packb(msgpack.unpackb(data)) == data
    (tmp_path / "p").write_bytes(data)
    stored = Pack(tmp_path / "p", "test", 1)
    assert np.array_equal(stored["labels"].codes, values)
    assert np.array_equal(stored["last"], values)
