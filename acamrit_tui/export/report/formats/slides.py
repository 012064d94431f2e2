"""Puts titles, text, charts and tables on a slide."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from typing import Any

from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.enum.text import MSO_ANCHOR, MSO_AUTO_SIZE, PP_ALIGN
from pptx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from pptx.opc.package import Part as FilePart
from pptx.opc.packuri import PackURI
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.util import Pt

from acamrit_tui.export.report.description import Chart, Part, Table
from acamrit_tui.export.report.formats import charts, fitting
from acamrit_tui.export.report.formats.common import clean
from acamrit_tui.export.report.formats.fitting import Box, Paragraph
from acamrit_tui.export.report.formats.inks import INKS
from acamrit_tui.export.report.formats.template import box_of, placeholder

TITLE_SIZES = 24, 22, 20, 18, 16, 14
CELL_TEXT, CELL_MARGIN = 12, 4
_INSET = 7.2  # PowerPoint's own margin at each side of a placeholder's text
_NUMBER = '<a:buAutoNum type="arabicPeriod" startAt="{}"/>'
_MARK = """<a:buClr><a:srgbClr val="{}"/></a:buClr><a:buSzPct val="150000"/>
<a:buFont typeface="Arial Black"/><a:buChar char="“"/>"""
_LIGHT_TABLE = "{3B4B98B0-60AC-42C2-AFA5-B58CD77FA1E5}"  # PowerPoint's Light Style 1, Accent 1


class Slide:
    """A slide that is being filled."""

    def __init__(self, deck: Any, layout: Any) -> None:
        self._slide, self._layout = deck.slides.add_slide(layout), layout
        self.number: int = len(deck.slides)
        self.links: list[tuple[Any, Part]] = []  # runs of text, each with where it is to lead

    def titled(self, title: str, sizes: Sequence[float] = TITLE_SIZES, subtitle: str = "") -> None:
        """Fill the layout's own places, and take away those that stay empty."""
        shapes = self._slide.shapes
        _fill(shapes.title, title, sizes)
        if (second := placeholder(self._slide, PP_PLACEHOLDER.SUBTITLE)) is not None:
            _fill(second, subtitle, TITLE_SIZES)
        for shape in list(self._slide.placeholders):
            if not (shape.has_text_frame and shape.text):
                shape.element.getparent().remove(shape.element)

    def numbered(self) -> None:
        """The slide's number and any footer of the template's, where the layout has them."""
        for kind in (PP_PLACEHOLDER.FOOTER, PP_PLACEHOLDER.SLIDE_NUMBER):
            model = placeholder(self._layout, kind)
            if model is not None and model.text.strip("<> ").lower() not in ("", "footer"):
                self._slide.shapes.clone_placeholder(model)
                body = self._slide.shapes[-1].text_frame._txBody
                body.replace(body.p_lst[0], copy.deepcopy(model.text_frame._txBody.p_lst[0]))

    def text(self, paragraphs: Sequence[Paragraph], box: Box, size: float) -> None:
        if not paragraphs:
            return
        frame = self._slide.shapes.add_textbox(*map(Pt, box)).text_frame
        frame.word_wrap, frame.auto_size = True, MSO_AUTO_SIZE.NONE
        frame.margin_left = frame.margin_right = frame.margin_top = frame.margin_bottom = 0
        for place, paragraph in enumerate(paragraphs):
            target = frame.add_paragraph() if place else frame.paragraphs[0]
            _write(target, paragraph, size, paragraphs[0].number)
            if paragraph.link:
                self.links.append(
                    (_add_run(target, fitting.LINK, fitting.SMALL * size), paragraph.link)
                )

    def lead_to(self, run: Any, other: Slide) -> None:
        relation = self._slide.part.relate_to(other._slide.part, RELATIONSHIP_TYPE.SLIDE)
        run._r.get_or_add_rPr().add_hlinkClick(relation).action = "ppaction://hlinksldjump"

    def chart(self, chart: Chart, box: Box, size: float) -> None:
        slide, drawing = (
            self._slide.part,
            charts.xml(chart, charts.Frame(box.width, box.height, size)),
        )
        name = PackURI(f"/ppt/charts/report{self.number}.xml")
        drawn = FilePart(name, CONTENT_TYPE.DML_CHART, slide.package, drawing)
        name = PackURI(f"/ppt/embeddings/report{self.number}.xlsx")
        figures = FilePart(name, CONTENT_TYPE.SML_SHEET, slide.package, charts.workbook(chart))
        drawn.relate_to(figures, RELATIONSHIP_TYPE.PACKAGE)
        relation = slide.relate_to(drawn, RELATIONSHIP_TYPE.CHART)
        frame = self._slide.shapes._add_chart_graphicFrame(relation, *map(Pt, box))
        frame.xpath(".//p:cNvPr")[0].set("descr", clean(chart.in_words()))

    def table(self, table: Table, shares: Sequence[float], box: Box) -> None:
        rows, widths = [table.headings, *table.rows], [share * box.width for share in shares]
        grid = self._slide.shapes.add_table(len(rows), len(widths), *map(Pt, box)).table
        grid._tbl.tblPr[0].text = _LIGHT_TABLE
        grid.horz_banding = False
        for column, width in zip(grid.columns, widths):
            column.width = Pt(width)
        for row, texts in zip(grid.rows, rows):
            row.height = Pt(row_height(texts, widths))
            for place, (cell, text) in enumerate(zip(row.cells, texts)):
                cell.vertical_anchor = MSO_ANCHOR.MIDDLE
                paragraph = cell.text_frame.paragraphs[0]
                _add_run(paragraph, text, CELL_TEXT).font.bold = texts is table.headings
                paragraph.alignment = PP_ALIGN.RIGHT if place >= table.text_columns else None


def row_height(texts: Sequence[str], widths: Sequence[float]) -> float:
    cells = zip(texts, widths)
    return 2 * CELL_MARGIN + max(fitting.height_of(t, w - 2 * _INSET, CELL_TEXT) for t, w in cells)


def title_size(text: str, box: Box, sizes: Sequence[float] = TITLE_SIZES) -> float | None:
    """The largest at which a title fits its placeholder, if any."""
    inside = box._replace(width=0.95 * (box.width - 2 * _INSET), height=box.height - _INSET)
    size, _, rest = fitting.fitted([Paragraph(text)], inside, sizes)
    return None if rest else size


def _fill(shape: Any, text: str, sizes: Sequence[float]) -> None:
    size = title_size(text, box_of(shape), sizes) or sizes[-1]
    _add_run(shape.text_frame.paragraphs[0], text, size)


def _write(target: Any, paragraph: Paragraph, size: float, first: int) -> None:
    """`first` is the number at which the list in this box starts."""
    text = paragraph.text + (" " if paragraph.link else "")
    _add_run(target, text, paragraph.scale * size)
    target.space_after = Pt(paragraph.gap * size)
    if paragraph.credit:
        target.add_line_break()
        _add_run(target, paragraph.credit, fitting.SMALL * size).font.italic = True
    if paragraph.indent:
        layout, indent = target._p.get_or_add_pPr(), Pt(paragraph.indent * size)
        layout.attrib.update({"marL": str(indent), "indent": str(-indent)})
        bullet = _NUMBER.format(first) if paragraph.number else _MARK.format(INKS[paragraph.ink])
        layout.extend(parse_xml(f"<a:pPr {nsdecls('a')}>{bullet}</a:pPr>"))


def _add_run(paragraph: Any, text: str, size: float) -> Any:
    run = paragraph.add_run()
    run.text, run.font.size = clean(text), Pt(round(size))
    return run
