"""report.docx: the report in Word's own styles, for the analyst to go on writing in."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Cm, Emu, Pt, RGBColor

from acamrit_tui.export.report.description import PLAIN, Bar, Chart, Part, Report, Section, Table
from acamrit_tui.export.report.formats import common, inks
from acamrit_tui.export.report.formats.common import clean

_PAGE, _MARGIN = (Cm(21), Cm(29.7)), Cm(2.2)
_WIDTH = _PAGE[0] - 2 * _MARGIN
_STEPS = 60  # columns to a bar of the full width
_ACCENT = inks.INKS[PLAIN]
# Each style's size, colour, and the space before and after it, in points.
_STYLES = {
    "Normal": (11, inks.TEXT, 0, 6),
    "Title": (28, _ACCENT, 0, 8),
    "Subtitle": (14, inks.QUIET, 0, 12),
    "Heading 1": (17, _ACCENT, 24, 6),
    "Heading 2": (13, inks.TEXT, 16, 3),
    "Heading 3": (11, _ACCENT, 14, 3),
    "List Number": (11.5, inks.TEXT, 0, 7),
    "Quote": (10.5, inks.TEXT, 4, 0),
    "Speaker": (9, inks.QUIET, 0, 6),
    "Statement": (11, inks.TEXT, 0, 6),
    "Comment": (11, inks.TEXT, 2, 8),
    "Note": (9, inks.QUIET, 0, 4),
    "Chart Caption": (9, inks.QUIET, 2, 3),
    "Gap": (4, inks.TEXT, 0, 0),
    "Cell": (9, inks.TEXT, 2, 2),
    "Footer": (9, inks.QUIET, 0, 0),
}
_W = nsdecls("w")
_BARS = common.template("bars.xml")
_RULES = f"""<w:tblBorders {_W}><w:bottom w:val="single" w:sz="4" w:color="{inks.RULE}"/>
<w:insideH w:val="single" w:sz="4" w:color="{inks.RULE}"/></w:tblBorders>"""


def document(report: Report) -> bytes:
    writer = _Writer(report)
    writer.opening()
    for section in report.sections:
        writer.section(section, section.heading, is_new_page=section is report.sections[0])
    for section in report.appendix:
        heading = f"Appendix: {section.heading}"
        writer.section(section, heading, is_new_page=section is report.appendix[0])
    return common.saved(writer.file, report.title)


class _Writer:
    """A Word document that is being written, from the top down."""

    def __init__(self, report: Report) -> None:
        self.file: Any = docx.Document()
        self._report = report
        self._bookmarks = {part: own.replace("-", "_") for part, own in report.anchors().items()}
        self._styles = _set_styles(self.file)
        _set_page(self.file)

    def opening(self) -> None:
        report = self._report
        self._add(report.title, "Title")
        self._add(report.subtitle, "Subtitle")
        if report.summary:
            self._add("Summary", "Heading 1")
            self._add_all(report.summary, "Normal")
        if report.findings:
            self._add("Findings", "Heading 1")
            for part in report.findings:
                self._link(self._add(part.statement + " ", "List Number"), part)
            self._add(report.caution, "Note")

    def section(self, section: Section, heading: str, *, is_new_page: bool) -> None:
        self._add(heading, "Heading 1").paragraph_format.page_break_before = is_new_page or None
        self._add_all(section.comment, "Comment")
        for part in section.parts:
            self._bookmark(self._add(part.heading, f"Heading {2 + part.is_minor}"), part)
            self._add_all([part.statement] if part.statement else [], "Statement")
            self._add_all(part.comment, "Comment")
            if part.chart:
                self._chart(part.chart)
            self._add_all(part.notes, "Note" if part.chart else "Normal")
            if part.table:
                self._table(part.table)
            for quote in part.quotes:
                self._add(f"“{quote.text}”", "Quote")
                self._add(quote.speaker, "Speaker")

    def _add(self, text: str, style: str) -> Any:
        paragraph = self.file.add_paragraph(clean(text))
        paragraph._p.style = self._styles[style]  # by its id: finding one by name is slow
        return paragraph

    def _add_all(self, texts: Sequence[str], style: str) -> None:
        for text in texts:
            self._add(text, style)

    def _bookmark(self, paragraph: Any, part: Part) -> None:
        name, number = self._bookmarks[part], list(self._bookmarks).index(part)
        paragraph._p.insert(
            1, parse_xml(f'<w:bookmarkStart {_W} w:id="{number}" w:name="{name}"/>')
        )
        paragraph._p.append(parse_xml(f'<w:bookmarkEnd {_W} w:id="{number}"/>'))

    def _link(self, paragraph: Any, part: Part) -> None:
        run = paragraph.add_run("See\u00a0the\u00a0evidence")
        run.underline, run.font.size = True, Pt(9)
        run.font.color.rgb = RGBColor.from_string(_ACCENT)
        link = parse_xml(f'<w:hyperlink {_W} w:anchor="{self._bookmarks[part]}"/>')
        link.append(run._r)
        paragraph._p.append(link)

    def _chart(self, chart: Chart) -> None:
        """As a table of shaded cells, which looks the same in every word processor."""
        caption = self._add(chart.caption, "Chart Caption")
        for tone in chart.series if chart.is_toned else ():
            caption.add_run("   ■").font.color.rgb = RGBColor.from_string(inks.INKS[tone])
            caption.add_run(f"\u00a0{tone}")
        table = _BARS.render(
            chart=chart,
            inks=inks,
            clean=clean,
            style=self._styles["Cell"],
            width=Emu(_WIDTH).twips,
            rows=[(bar, _spans(chart, bar)) for bar in chart.bars],
            steps=_STEPS,
        )
        caption._p.addnext(parse_xml(table))
        self._add("", "Gap")

    def _table(self, table: Table) -> None:
        grid = self.file.add_table(0, len(table.headings))
        grid.autofit = False
        grid._tbl.tblPr.find(qn("w:tblLayout")).addprevious(parse_xml(_RULES))
        for column, share in zip(grid.columns, table.shares()):
            column.width = round(share * _WIDTH)
        for texts in (table.headings, *table.rows):
            row = grid.add_row()
            row._tr.get_or_add_trPr().append(parse_xml(f"<w:cantSplit {_W}/>"))
            for place, (cell, text) in enumerate(zip(row.cells, texts)):
                paragraph = cell.paragraphs[0]
                paragraph._p.style = self._styles["Cell"]
                paragraph.add_run(clean(text)).bold = texts is table.headings or None
                if place >= table.text_columns:
                    paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT
        grid.rows[0]._tr.trPr.append(parse_xml(f"<w:tblHeader {_W}/>"))


def _spans(chart: Chart, bar: Bar) -> list[tuple[str, float, int]]:
    """Each piece of a bar: its ink, its value, and how many columns it takes, which is never 0."""
    pieces = chart.pieces(bar)
    spans = [max(round(_STEPS * share), 1) for _, _, share in pieces]
    while sum(spans) > _STEPS:
        spans[spans.index(max(spans))] -= 1
    return [(ink, value, span) for (ink, value, _), span in zip(pieces, spans)]


def _set_styles(file: Any) -> dict[str, str]:
    """Leaves the document only the styles that it uses, and gives the id of each."""
    for style in list(file.styles):
        if style.type == WD_STYLE_TYPE.TABLE and style.name != "Normal Table":
            style.delete()
    common.drop_related(file.part.rels, "stylesWithEffects")
    common.drop_related(file.part.package.rels, *common.OF_THE_TEMPLATE)
    styles = {style.name: style for style in file.styles}
    for name, (size, colour, before, after) in _STYLES.items():
        if name not in styles:
            styles[name] = file.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
            styles[name].base_style = styles["Normal"]
        font, spacing = styles[name].font, styles[name].paragraph_format
        font.name, font.size, font.italic = "Calibri", Pt(size), name == "Quote"
        font.color.rgb = RGBColor.from_string(colour)
        spacing.space_before, spacing.space_after, spacing.line_spacing = (
            Pt(before),
            Pt(after),
            1.05,
        )
    for name in ("Quote", "Speaker"):
        styles[name].paragraph_format.left_indent = Cm(0.8)
    for name in ("Quote", "Statement", "Chart Caption"):
        styles[name].paragraph_format.keep_with_next = True
        styles[name].paragraph_format.keep_together = True
    for crowding in styles["List Number"].element.xpath(".//w:contextualSpacing"):
        crowding.getparent().remove(crowding)
    shade = parse_xml(f'<w:shd {_W} w:val="clear" w:color="auto" w:fill="{inks.TINT}"/>')
    styles["Comment"].element.pPr.insert(0, shade)
    return {name: style.style_id for name, style in styles.items()}


def _set_page(file: Any) -> None:
    page = file.sections[0]
    page.page_width, page.page_height = _PAGE
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = _MARGIN
    footer = page.footer.paragraphs[0]
    footer.alignment = WD_ALIGN_PARAGRAPH.RIGHT
    number = f'<w:fldSimple {_W} w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple>'
    footer._p.append(parse_xml(number))
