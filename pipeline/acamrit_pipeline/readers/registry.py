"""The formats that are read, a row each, in the order in which they are tried.

A row names its functions in the form `module:function`. They are imported when first called, so
that listing a folder loads no reader, and reading a file loads no other format's library.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from typing import Any, NamedTuple

from acamrit_pipeline.readers.shared.filenames import is_system, suffix_of
from acamrit_pipeline.readers.shared.source import SourceFile
from acamrit_pipeline.text.transcript import Transcript

_DELIMITED = (".csv", ".tsv", ".tab")
_JSON = re.compile(r'\{\s*+"[^"\n]{0,80}"\s*+:|\[\s*+\{\s*+"')
_TIMED_ROW = re.compile(r"\t\d\d:\d\d:\d\d\.\d{3}\t[\d.\t]{0,30}\d\d:\d\d:\d\d\.\d{3}\t.*+\n")
_TABLE_HEADER = re.compile(r"(?:[\w ]{1,20}\t){0,9}speaker\t[\w \t]{0,99}(?:text|word)", re.I)


class Format(NamedTuple):
    """A kind of file: how to know one, and how to read it."""

    name: str
    suffixes: tuple[str, ...]  # in lower case; a project's files with these are read
    sniff: Callable[[SourceFile], object]  # whether a file is of this kind, whatever its suffix
    read: Callable[[SourceFile], Transcript]
    trusts_suffix: bool = True  # if not, other formats go by these suffixes too, so `sniff` decides

    def claims(self, file: SourceFile) -> bool:
        return (self.trusts_suffix and file.suffix in self.suffixes) or bool(self.sniff(file))


@dataclass
class Lazy:
    """A function of a file, somewhere in `readers`, that is imported when it is first called."""

    path: str

    @cached_property
    def function(self) -> Any:
        module, name = self.path.split(":")
        return getattr(import_module(f"acamrit_pipeline.readers.{module}"), name)

    def __call__(self, file: SourceFile) -> Any:
        return self.function(file)


_is_marked_up = Lazy("formats.tagged:is_marked_up")


def _is_tabbed(head: str) -> bool:
    """Whether a text starts with a header, or with four cells a row, as ELAN and Excel save."""
    if "\t" not in head:
        return False
    if _TABLE_HEADER.match(head):
        return True
    rows = [line.split("\t") for line in head.split("\n")[:10] if line.strip()]
    is_even = len(rows) > 1 and len({len(row) for row in rows[:4]}) == 1
    is_full = is_even and all(sum(map(bool, row)) > 3 for row in rows[:2])
    return is_full or len(_TIMED_ROW.findall(head)) > 1


def _is_barred(head: str) -> bool:
    """Whether a text starts with rows such as `A|Yes.|agree`, which are no Markdown table's."""
    if "|" not in head:
        return False
    lines = head.split("\n")[:6]
    is_even = len(lines) > 3 and len({line.count("|") for line in lines[:-1]}) == 1
    return is_even and lines[0].count("|") > 1 and not head.startswith("|") and "--" not in lines[1]


FORMATS = (
    # Binary formats come first, since a look at `file.text` or `file.head` refuses binary data.
    Format(
        "Excel",
        (".xlsx", ".xlsm"),
        lambda file: file.is_zip and file.suffix in _DELIMITED,
        Lazy("formats.spreadsheets:read_excel"),
    ),
    Format(
        "PDF",
        (".pdf",),
        lambda file: file.data.startswith(b"%PDF-"),
        Lazy("formats.documents.pdf:read_pdf"),
    ),
    Format(
        "Word or OpenDocument",
        (".docx", ".odt"),
        lambda file: file.suffix in (".docx", ".odt") and not file.is_rtf,
        Lazy("formats.documents.word:read_office"),
        trusts_suffix=False,
    ),
    Format(
        "imported text",
        (),
        lambda file: file.head.startswith('{"acamrit-tui import"'),
        Lazy("formats.imported:read_imported"),
    ),
    Format(
        "CHAT",
        (".cha",),
        lambda file: file.head.startswith(("@UTF8", "@Begin")),
        Lazy("formats.chat:read_chat"),
    ),
    Format(
        "RTF",
        (".rtf",),
        lambda file: file.head.startswith("{\\rtf"),
        Lazy("formats.documents.rtf:read_rtf"),
        trusts_suffix=False,
    ),
    Format(
        "JSON",
        (".json", ".jsonl", ".ndjson"),
        lambda file: _JSON.match(file.head),
        Lazy("formats.json_files:read_json"),
    ),
    Format(
        "HTML",
        (".html", ".htm", ".xhtml"),
        lambda file: file.head[:14].lower().startswith(("<!doctype html", "<html")),
        Lazy("formats.documents.html:read_html"),
    ),
    Format(
        "ELAN",
        (".eaf",),
        lambda file: "<ANNOTATION_DOCUMENT" in file.head[:300],
        Lazy("formats.elan:read_eaf"),
    ),
    Format(
        "tagged text with turns marked up",
        (),
        lambda file: file.head.startswith(("<text", "<u ")) and _is_marked_up(file),
        Lazy("formats.tagged:read_marked_up"),
    ),
    Format(
        "XML",
        (".xml", ".tei"),
        Lazy("formats.raw:is_other_markup"),
        Lazy("formats.tei:read_xml"),
        trusts_suffix=False,
    ),
    Format(
        "TextGrid",
        (".textgrid",),
        lambda file: file.head.startswith('File type = "ooTextFile'),
        Lazy("formats.textgrid:read_textgrid"),
    ),
    Format(
        "subtitles",
        (".vtt", ".srt", ".sbv"),
        lambda file: False,  # under another name they are found later, as text
        Lazy("formats.subtitles:read_subtitle_file"),
    ),
    Format(
        "a table that acamrit-tui wrote",
        (),
        Lazy("sheets.own_output:is_own_table"),
        Lazy("sheets.own_output:leave_out"),
    ),
    Format(
        "CoNLL-U",
        (".conllu",),
        Lazy("formats.tagged:is_conllu"),
        Lazy("formats.tagged:read_conllu"),
    ),
    Format(
        "vertical tagged text",
        (".conll", ".vrt", ".vert"),
        Lazy("formats.tagged:is_vertical"),
        Lazy("formats.tagged:read_vertical"),
        trusts_suffix=False,
    ),
    Format(
        "CSV or TSV",
        _DELIMITED,
        lambda file: _is_tabbed(file.head) or _is_barred(file.head),
        Lazy("formats.spreadsheets:read_csv"),
    ),
    Format(
        "text",
        (".txt", ".text", ".md", ".markdown", ".sgml", ".sgm", ".raw"),
        lambda file: True,
        Lazy("formats.prose:read_text"),
    ),
)
_SUFFIXES = frozenset(suffix for format in FORMATS for suffix in format.suffixes)


def format_of(file: SourceFile) -> Format:
    """The first format that claims a file.

    >>> format_of(SourceFile(b"@UTF8\\n@Begin", "ann.txt")).name
    'CHAT'
    """
    return next(format for format in FORMATS if format.claims(file))


def is_transcript(name: str) -> bool:
    """Whether to read the file at this path within a project."""
    return suffix_of(name) in _SUFFIXES and not is_system(name)
