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
