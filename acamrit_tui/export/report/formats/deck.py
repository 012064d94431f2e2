"""report.pptx: the findings, and then a slide for each thing that the report says."""

from __future__ import annotations

import math
import textwrap
from collections.abc import Sequence
from dataclasses import replace

from acamrit_tui.export.report.description import MUTED, PLAIN, Chart, Part, Report, Section, Table
from acamrit_tui.export.report.formats import charts, common, fitting, slides
from acamrit_tui.export.report.formats.fitting import SMALL, Box, Paragraph
from acamrit_tui.export.report.formats.slides import Slide
from acamrit_tui.export.report.formats.template import Template

_COVER_SIZES = 40, 36, 32, 28, 24, 20, 16
_SIZES = 20, 18, 17, 16, 15, 14, 13
_CHART_TEXT, _FOOT_TEXT = 13, 10
_TIGHT, _LOOSE = 1.7, 3.0  # the room for a bar, in heights of its text
_FEW_BARS = 2  # go across the slide, with the quotes side by side under them
_CHART_SHARE, _GUTTER = 0.58, 28
_FEW_FINDINGS = 6  # more take two slides
_SHORT_HEADING, _SHORT_NAME = 70, 20  # characters


def deck(report: Report, template: Template) -> bytes:
    writer = _Writer(template)
    Slide(template.deck, template.cover).titled(report.title, _COVER_SIZES, report.subtitle)
    writer.text("Summary", [*map(Paragraph, report.summary)])
    findings = [Paragraph(p.statement, number=n, link=p) for n, p in enumerate(report.findings, 1)]
    half = math.ceil(len(findings) / 2) if len(findings) > _FEW_FINDINGS else 0
    writer.text("Findings", findings[:half])
    last = [*findings[half:], Paragraph(report.caution, SMALL)] if findings else []
    writer.text("Findings", last, is_sequel=half > 0)
    for section in report.sections:
        writer.section(section, section.heading)
    for section in report.appendix:
        writer.section(section, f"Appendix: {section.heading}")
    writer.link_findings()
    return common.saved(template.deck, report.title)


class _Writer:
    """A deck that is being written. What does not fit on a slide goes on to the next."""

    def __init__(self, template: Template) -> None:
        self._template, self._title, room = template, template.title, template.body
        self._body = room._replace(height=room.height - 2 * _FOOT_TEXT)
        self._foot = room.below(room.height - fitting.LINE * _FOOT_TEXT)
        self._slides: list[Slide] = []
        self._first_slide: dict[Part, Slide] = {}
        self._heading = ""  # the section's, which each slide has at its foot

    def section(self, section: Section, heading: str) -> None:
        self._heading = heading
        self.text(heading, [*map(Paragraph, section.comment)])
        small = {
            own: own.chart
            for own in section.parts
            if own.chart and not own.statement and len(own.heading) <= _SHORT_NAME
        }
        if small:
            self._part(Part(heading, chart=_joined(small)))
        for part in (own for own in section.parts if own not in small):
            before = len(self._slides)
            self._part(part)
            self._first_slide[part] = self._slides[before]

    def link_findings(self) -> None:
        for slide in self._slides:
            for run, part in slide.links:
                slide.lead_to(run, self._first_slide[part])

    def text(self, title: str, paragraphs: Sequence[Paragraph], *, is_sequel: bool = False) -> None:
        """Slides of nothing but text, as many as it takes."""
        rest = [p for own in paragraphs for p in fitting.in_pieces(own, self._body, _SIZES[-1])]
        while rest:
            size, taken, left = fitting.fitted(rest, self._body, _SIZES)
            self._slide(_continued(title) if is_sequel else title).text(
                taken or rest[:1], self._body, size
            )
            rest, is_sequel = left[0 if taken else 1 :], True

    def _slide(self, title: str) -> Slide:
        slide = Slide(self._template.deck, self._template.plain)
        slide.titled(title)
        slide.numbered()
        if self._heading:
            slide.text([Paragraph(self._heading)], self._foot, _FOOT_TEXT)
        self._slides.append(slide)
        return slide

    def _part(self, part: Part) -> None:
        title, lead = part.statement or part.heading, []
        if not slides.title_size(title, self._title):
            title, lead = _shortened(part.heading), [Paragraph(title)]
        lead += map(Paragraph, part.comment)
        quotes = [Paragraph(q.text, ink=q.tone or MUTED, credit=q.speaker) for q in part.quotes]
        if part.chart:
            notes = [Paragraph(" ".join(part.notes), SMALL)] if part.notes else []
            rest = self._charted((title, part.heading), part.chart, notes, lead, quotes)
            self.text(part.heading, rest, is_sequel=True)
        elif part.table:
            self._tabled(title, part.table, [*lead, *map(Paragraph, part.notes)])
        else:
            self.text(title, [*lead, *map(Paragraph, part.notes), *quotes])

    def _charted(
        self,
        titles: tuple[str, str],
        chart: Chart,
        notes: list[Paragraph],
        lead: list[Paragraph],
        quotes: list[Paragraph],
    ) -> list[Paragraph]:
        """Slides of a chart, with notes at the foot and words by it. Gives what did not fit."""
        body, size, words = self._body, _SIZES[-1] + 2, [*lead, *quotes]
        foot = min(sum(note.height(body.width, size) for note in notes), body.height / 4)
        room = body._replace(height=body.height - foot)
        spare = room.height - charts.height_of(replace(chart, bars=[]), _CHART_TEXT)
        first, *others = chart.in_pieces(max(int(spare / (_TIGHT * _CHART_TEXT)), 1))
        slide = self._slide(titles[0])
        _, notes, left = fitting.fitted(notes, body.below(room.height), [size])
        slide.text(notes, body.below(room.height), size)
        if words and len(first.bars) > _FEW_BARS:
            width = _CHART_SHARE * room.width
            _draw(slide, first, room._replace(width=width))
            words = _column(slide, words, room.beside(width + _GUTTER))
        else:
            room = room.below(_draw(slide, first, room) + _GUTTER)
            words = _column(slide, words, room) if lead else _row(slide, words, room)
        for piece in others:
            _draw(self._slide(_continued(titles[1])), piece, body)
        return [*words, *left]

    def _tabled(self, title: str, table: Table, notes: list[Paragraph]) -> None:
        """The notes have a slide of their own, unless the whole table fits under them."""
        body, shares = self._body, table.shares()
        widths, size = [share * body.width for share in shares], _SIZES[-1]
        head = sum(note.height(body.width, size) for note in notes)
        needed = sum(slides.row_height(row, widths) for row in [table.headings, *table.rows])
        if notes and head + needed > body.height:
            self.text(title, notes)
            title, notes, head = _continued(title), [], 0
        rows = table.rows
        while rows:
            slide, room = self._slide(title), body.below(head)
            slide.text(notes, body._replace(height=head), size)
            left, taken = room.height - slides.row_height(table.headings, widths), 0
            while rows[taken:] and (left := left - slides.row_height(rows[taken], widths)) >= 0:
                taken += 1
            slide.table(replace(table, rows=rows[: taken or 1]), shares, room)
            title, notes, head, rows = _continued(title), [], 0, rows[taken or 1 :]


def _joined(small: dict[Part, Chart]) -> Chart:
    """As one chart, those of like scale that have no words to go with them."""
    bars = [
        replace(bar, label=f"{part.heading}: {bar.label}", ink=MUTED if place % 2 else PLAIN)
        for place, (part, chart) in enumerate(small.items())
        for bar in chart.bars
    ]
    return replace(next(iter(small.values())), bars=bars)


def _draw(slide: Slide, chart: Chart, box: Box) -> float:
    """Draws a chart at the top of a box, and gives the height that it took."""
    height = min(charts.height_of(chart, _CHART_TEXT, _LOOSE), box.height)
    slide.chart(chart, box._replace(height=height), _CHART_TEXT)
    return height


def _column(slide: Slide, paragraphs: list[Paragraph], box: Box) -> list[Paragraph]:
    """Sets paragraphs one under another, and gives those that did not fit."""
    size, taken, rest = fitting.fitted(paragraphs, box, _SIZES)
    slide.text(taken, box, size)
    return rest


def _row(slide: Slide, paragraphs: list[Paragraph], box: Box) -> list[Paragraph]:
    """Sets two or three side by side, or else as a column."""
    if len(paragraphs) not in (2, 3):
        return _column(slide, paragraphs, box)
    step = (box.width + _GUTTER) / len(paragraphs)
    boxes = [box._replace(left=box.left + n * step, width=step - _GUTTER) for n in range(3)]
    fits = [fitting.fitted([own], boxes[0], _SIZES) for own in paragraphs]
    if any(rest for _, _, rest in fits):
        return _column(slide, paragraphs, box)
    for paragraph, own in zip(paragraphs, boxes):
        slide.text([paragraph], own, min(size for size, _, _ in fits))
    return []


def _continued(title: str) -> str:
    return _shortened(title.removesuffix(" (continued)")) + " (continued)"


def _shortened(title: str) -> str:
    first, *rest = textwrap.wrap(title, _SHORT_HEADING) or [""]
    return first + "…" * bool(rest)
