"""A chart as PowerPoint keeps it, with the workbook in which it can be edited."""

from __future__ import annotations

import io
import textwrap
from typing import NamedTuple

import xlsxwriter

from acamrit_tui.export.report.description import Bar, Chart
from acamrit_tui.export.report.formats import inks
from acamrit_tui.export.report.formats.common import EPOCH, clean, template

_LABEL_CHARACTERS = 44
_TEMPLATE = template("chart.xml")


class Frame(NamedTuple):
    """The size of a chart, and of its text, in points."""

    width: float
    height: float
    text: float


def height_of(chart: Chart, text: float, pitch: float = 2.0) -> float:
    """The points that a chart needs. `pitch` is the room for a bar, in heights of its text."""
    return text * (pitch * len(chart.bars) + _head(chart) + 0.4)


def xml(chart: Chart, frame: Frame) -> bytes:
    """The chart's part. Its relationship `rId1` must be to its `workbook`."""
    labels = _labels(chart)
    left = min((0.5 * max(map(len, labels)) + 1.5) * frame.text / frame.width, 0.5)
    figures = 0 if chart.is_toned else 0.55 * max(len(bar.figure) for bar in chart.bars) + 1
    width = 0.99 - left - figures * frame.text / frame.width
    top = _head(chart) * frame.text / frame.height
    return _TEMPLATE.render(
        chart=chart,
        labels=labels,
        inks=inks,
        size=round(100 * frame.text),
        plot=[round(own, 4) for own in (left, top, 0.99 - left, 0.99 - top)],
        most=round(chart.most * (0.99 - left) / width, 2),
        least_labelled=chart.least_labelled,
        key_width=round(min(24 * frame.text / frame.width, 1), 4),
    ).encode()


def workbook(chart: Chart) -> bytes:
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as book:
        book.set_properties({"created": EPOCH})
        sheet = book.add_worksheet()
        sheet.set_column(0, 0, _LABEL_CHARACTERS)
        sheet.write_row(0, 1, chart.series)
        for row, (label, bar) in enumerate(zip(_labels(chart), chart.bars), 1):
            sheet.write_string(row, 0, label)
            sheet.write_row(row, 1, bar.values)
    return data.getvalue()


def _head(chart: Chart) -> float:
    """The room above the bars, for the caption and any key, in heights of the text."""
    return 3.8 if chart.is_toned else 2.2


def _labels(chart: Chart) -> list[str]:
    """A bar of several pieces has no place for its total but in its label."""

    def label(bar: Bar) -> str:
        text = clean(bar.label)
        if len(text) > _LABEL_CHARACTERS:
            text = textwrap.wrap(text, _LABEL_CHARACTERS - 1)[0] + "…"
        return f"{text}: {bar.figure}" if chart.is_toned else text

    return [*map(label, chart.bars)]
