"""Chooses the reader for a file, by its first bytes, its suffix and its text.

Readers that need a library are imported only when their format is met.
"""

from __future__ import annotations

import re

from acamrit_pipeline.disk.files import decode
from acamrit_pipeline.errors import InputError
from acamrit_pipeline.readers.filenames import suffix_of, why_skipped
from acamrit_pipeline.readers.formats import subtitles, tagged
from acamrit_pipeline.readers.formats.chat import read_chat
from acamrit_pipeline.readers.formats.raw import is_raw, read_raw
from acamrit_pipeline.readers.formats.textgrid import read_textgrid
from acamrit_pipeline.readers.shared import checks
from acamrit_pipeline.readers.shared.builder import left_out, sole_respondent
from acamrit_pipeline.readers.shared.vocabulary import key_of, keys
from acamrit_pipeline.readers.sheets.own_output import OWN_OUTPUT, starts_as_own_table
from acamrit_pipeline.readers.sheets.sheet import WORKBOOKS, read_delimited
from acamrit_pipeline.readers.typed.pipe_tables import with_pipe_tables
from acamrit_pipeline.readers.typed.typed import BREAK, read_typed
from acamrit_pipeline.text.transcript import Transcript, Turn

_DOCUMENTS = {".docx": "Word", ".odt": "OpenDocument"}
_TABLES = (".csv", ".tsv", ".tab")
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x14\x16-\x19\x1c-\x1e]")
_XML_ROOT = re.compile(r"<(?:\w{1,9}:)?(?:TEI|teiCorpus|bncDoc)\b")
_JSON = re.compile(r'\{\s*+"[^"\n]{0,80}"\s*+:|\[\s*+\{\s*+"')
_TABLE_HEADER = re.compile(r"(?:[\w ]{1,20}\t){0,9}speaker\t[\w \t]{0,99}(?:text|word)", re.I)
# Formats that people transcribe by hand, or in which equal answers follow one another.
_NO_LOOPS = ("CHAT", "survey", "table of timed words")


def read_any(data: bytes, name: str) -> Transcript:
    suffix = suffix_of(name)
    if key_of(name[name.rfind("/") + 1 :].partition(".")[0]) in keys("matter", "documentation"):
        return left_out(name, "text", "by its name, this describes the folder")
    if not data:
        raise InputError(name, "the file is empty", 1)
    transcript = _read_file(data, name, suffix)
    if transcript.turns:
        transcript.notes += checks.speaker_notes(transcript)
        transcript.notes += checks.language_notes(transcript.turns)
        if transcript.format not in _NO_LOOPS and not transcript.tokenised:
            transcript.notes += checks.loop_notes(transcript.turns)
    return transcript


def _read_file(data: bytes, name: str, suffix: str) -> Transcript:
    is_zip = data.startswith(b"PK\3\4")
    if suffix in WORKBOOKS or (is_zip and suffix in _TABLES):
        from acamrit_pipeline.readers.sheets.tables import read_sheets
        from acamrit_pipeline.readers.sheets.workbook import read_workbook

        return read_sheets(read_workbook(data, name), name)
    if suffix == ".pdf" or data.startswith(b"%PDF-"):
        from acamrit_pipeline.readers.formats.pdf import pdf_text

        return _read_prose(pdf_text(data, name), name, "PDF")
    if suffix in _DOCUMENTS and not data.startswith(b"{\\rtf"):
        from acamrit_pipeline.readers.formats.office import office_text

        return _read_prose(office_text(data, name), name, _DOCUMENTS[suffix])
    if not data.startswith(b"{\\rtf") and (why := why_skipped(name.rpartition("/")[2])):
        raise InputError(name, why)
    return _read_text(decode(data, name), data, name, suffix)


def _read_text(text: str, data: bytes, name: str, suffix: str) -> Transcript:
    head = text[:2000].lstrip()
    if not head and not text.strip():
        raise InputError(name, "the file is empty", 1)
    if len(_CONTROL.findall(start := head[:200])) * 8 > len(start):
        raise InputError(name, "binary data, not text", 1)
    if suffix == ".cha" or head.startswith(("@UTF8", "@Begin")):
        return read_chat(text, name)
    if head.startswith("{\\rtf"):
        from acamrit_pipeline.readers.formats.office import rtf_text

        return _read_prose(rtf_text(text, name), name, "RTF")
    if suffix == ".json" or _JSON.match(head):
        from acamrit_pipeline.readers.formats.whisper import read_json

        return read_json(text, name)
    if _is_xml(text, head, suffix):
        from acamrit_pipeline.readers.formats.tei import read_xml

        return read_xml(data, name)
    if suffix == ".textgrid" or head.startswith('File type = "ooTextFile'):
        return read_textgrid(text, name)
    if suffix in (".vtt", ".srt", ".sbv"):
        return subtitles.read_subtitles(text, name)
    if starts_as_own_table(head):
        return left_out(name, "table", OWN_OUTPUT)
    if suffix == ".conllu" or ("\t" in head and tagged.is_conllu(text)):
        return tagged.read_conllu(text, name)
    if columns := tagged.vertical_columns(text):
        return tagged.read_vertical(text, name, columns)
    if suffix in _TABLES or _TABLE_HEADER.match(head):
        from acamrit_pipeline.readers.sheets.tables import read_table

        return read_table(read_delimited(text, name), name)
    return _read_prose(with_pipe_tables(text) if "|\n" in text else text, name, "text")


def _is_xml(text: str, head: str, suffix: str) -> bool:
    """The raw format may be saved as .xml too, and TEI also has `<person>` tags."""
    if not head.startswith("<"):
        return False
    is_declared = suffix in (".xml", ".tei") or head.startswith("<?xml")
    return bool(_XML_ROOT.search(head)) or (is_declared and ("<u " in text or not is_raw(text)))


def _read_prose(text: str, name: str, format: str) -> Transcript:
    """Text from a plain file or a document, in which anything may have been typed or pasted."""
    if format != "text" and not text.strip():
        raise InputError(name, "the document has no text")
    unbroken = text.replace(BREAK, "\n")
    if subtitles.is_subtitles(unbroken):
        return subtitles.read_subtitles(unbroken, name)
    transcript = read_raw(unbroken, name) if is_raw(unbroken) else read_typed(text, name, format)
    return tagged.keep_inline_tags(transcript)


def read_tokens(data: bytes, name: str) -> Transcript:
    lines = (" ".join(filter(None, line.split(" "))) for line in decode(data, name).split("\n"))
    text = "\n".join(filter(None, lines))
    turns = [Turn(0, text, 1)] if text else []
    return Transcript(name, "tokenised text", [sole_respondent()], turns, tokenised=True)
