import html
import io
import zipfile

import pytest


@pytest.fixture
def exported(cli, tmp_path):
    """Export a project, and give each file's name and text. Zips, and those in them, are opened."""

    def export(root, *options):
        out = tmp_path / f"out-{root.name}"
        result = cli(root, "--headless", "--out", out, *options)
        assert result.status == 0, result.err
        texts = {path.name: html.unescape(text_of(path.read_bytes())) for path in out.iterdir()}
        return {name: f"{name}\n{text}" for name, text in texts.items()}

    return export


def text_of(data):
    if not zipfile.is_zipfile(io.BytesIO(data)):
        return data.decode("utf-8-sig", errors="replace")
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return "\n".join(f"{name}\n{text_of(archive.read(name))}" for name in archive.namelist())
