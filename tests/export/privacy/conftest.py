import html
import zipfile

import pytest


@pytest.fixture
def exported(cli, tmp_path):
    """Export a project, and give each file's name and text. A workbook's parts are unzipped."""

    def export(root, *options):
        out = tmp_path / f"out-{root.name}"
        result = cli(root, "--headless", "--out", out, *options)
        assert result.status == 0, result.err
        return {path.name: f"{path.name}\n{html.unescape(text_of(path))}" for path in out.iterdir()}

    return export


def text_of(path):
    if not zipfile.is_zipfile(path):
        return path.read_text()
    with zipfile.ZipFile(path) as archive:
        return "\n".join(archive.read(name).decode(errors="replace") for name in archive.namelist())
