import subprocess
import sys

import pytest

from acamrit_pipeline import readers
from acamrit_pipeline.readers import registry
from acamrit_pipeline.readers.shared.source import SourceFile


@pytest.mark.parametrize("format", registry.FORMATS, ids=lambda format: format.name)
def test_a_row_names_functions_that_exist_and_suffixes_that_are_read(format):
    for step in (format.sniff, format.read):
        assert callable(step.function if isinstance(step, registry.Lazy) else step)
    assert all(readers.is_transcript(f"a{suffix.upper()}") for suffix in format.suffixes)


@pytest.mark.parametrize(
    ("data", "name", "format"),
    [
        (b"PK\3\4", "a.csv", "Excel"),
        (b"%PDF-1.4", "a.txt", "PDF"),
        (b"{\\rtf1 Hello.}", "a.docx", "RTF"),
        (b"I: Well?\nR: Fine.", "a.rtf", "text"),
        (b"<q> Well?\n<r> Fine.", "a.xml", "text"),
        (b"<TEI></TEI>", "a.txt", "XML"),
        (b"item,count\ntea,3", "a.csv", "a table that acamrit-tui wrote"),
    ],
)
def test_what_is_in_a_file_counts_for_more_than_a_misleading_suffix(data, name, format):
    assert registry.format_of(SourceFile(data, name)).name == format


def test_listing_a_project_loads_no_reader(make_project):
    code = (
        "import sys; from acamrit_pipeline.project.folder import Project;"
        "assert Project.at(sys.argv[1]).scan().files;"
        "print(*(name for name in sys.modules if 'readers.formats' in name or 'vocab' in name))"
    )
    root = make_project({"a.docx": "", "b.txt": "Hello."})
    assert subprocess.check_output([sys.executable, "-c", code, root]).strip() == b""
