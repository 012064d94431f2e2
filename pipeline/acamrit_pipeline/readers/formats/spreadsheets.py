"""Reads Excel, CSV and TSV files, which may hold a survey or a table of turns."""

from __future__ import annotations

from acamrit_pipeline.readers.shared.source import SourceFile
from acamrit_pipeline.readers.sheets.sheet import read_delimited
from acamrit_pipeline.readers.sheets.tables import read_sheets
from acamrit_pipeline.text.transcript import Transcript


def read_excel(file: SourceFile) -> Transcript:
    from acamrit_pipeline.readers.sheets.workbook import read_workbook  # openpyxl is slow to load

    return read_sheets(read_workbook(file.data, file.name), file)


def read_csv(file: SourceFile) -> Transcript:
    return read_sheets({"": read_delimited(file.text, file.name)}, file)
