"""The empty deck that the slides go into: the product's own, or the user's template."""

from __future__ import annotations

import io
import re
import zipfile
from typing import Any

import pptx
from lxml import etree
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.enum.text import MSO_ANCHOR
from pptx.exc import PythonPptxError
from pptx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.util import Pt

from acamrit_pipeline.disk import files
from acamrit_pipeline.errors import InputError
from acamrit_pipeline.project.folder import OUTLINE, Project
from acamrit_tui.export.report.description import PLAIN
from acamrit_tui.export.report.formats import common
from acamrit_tui.export.report.formats.fitting import Box
from acamrit_tui.export.report.formats.inks import INKS

MAX_BYTES = 200_000_000  # of a template, unpacked
_TITLES = (PP_PLACEHOLDER.TITLE, PP_PLACEHOLDER.CENTER_TITLE)
_FOOTERS = (PP_PLACEHOLDER.DATE, PP_PLACEHOLDER.FOOTER, PP_PLACEHOLDER.SLIDE_NUMBER)
_TOP = 0.35  # of a slide's height
_SLIDE = 960, 540
_OWN_PLACES = {
    PP_PLACEHOLDER.TITLE: Box(41, 22, 878, 84),
    PP_PLACEHOLDER.BODY: Box(41, 116, 878, 398),
    PP_PLACEHOLDER.CENTER_TITLE: Box(72, 150, 816, 140),
    PP_PLACEHOLDER.SUBTITLE: Box(72, 296, 816, 90),
    PP_PLACEHOLDER.FOOTER: Box(41, 514, 600, 20),
    PP_PLACEHOLDER.DATE: Box(660, 514, 160, 20),
    PP_PLACEHOLDER.SLIDE_NUMBER: Box(839, 514, 80, 20),
}
_OWN_TITLE = f"""<a:lvl1pPr {nsdecls("a")} algn="l"><a:defRPr sz="2400" b="1"><a:solidFill>
<a:schemeClr val="accent1"/></a:solidFill><a:latin typeface="+mj-lt"/></a:defRPr></a:lvl1pPr>"""
_COVER_TEXT = f"""<a:lvl1pPr {nsdecls("a")} marL="0" indent="0" algn="l"><a:buNone/><a:defRPr>
<a:solidFill><a:schemeClr val="bg1"/></a:solidFill></a:defRPr></a:lvl1pPr>"""


class Template:
    """A deck with no slides, and the two layouts that the report uses."""

    def __init__(self, deck: Any) -> None:
        self.deck = deck
        common.drop_related(deck.part.package._rels, *common.OF_THE_TEMPLATE)
        titled = _titled_layouts(deck)
        covers = [own for own in titled if placeholder(own, PP_PLACEHOLDER.SUBTITLE) is not None]
        others = [own for own in titled if own not in covers] or titled
        self.plain = min(others, key=self._clutter)
        self.cover = (covers or titled)[0]

    def _clutter(self, layout: Any) -> tuple[int, int]:
        """A layout is best that has a title at the top, as its master has, and little else."""
        titles = (placeholder(own, *_TITLES) for own in (layout, layout.slide_master))
        boxes = [box_of(own) for own in titles if own is not None]
        low = sum(own.top + own.height > _TOP * self.deck.slide_height.pt for own in boxes)
        kinds = [own.placeholder_format.type for own in layout.placeholders]
        return low, sum(kind not in _FOOTERS for kind in kinds)

    @property
    def title(self) -> Box:
        return box_of(placeholder(self.plain, *_TITLES))

    @property
    def body(self) -> Box:
        """The room under the title and in line with it, down to the foot of the master's text."""
        width, height, title = self.deck.slide_width.pt, self.deck.slide_height.pt, self.title
        feet = [box_of(own).top for own in self.plain.shapes if (own.top or 0) > Pt(0.8 * height)]
        top = min(title.top + title.height + 6, 0.6 * height)
        if (text := placeholder(self.plain.slide_master, PP_PLACEHOLDER.BODY)) is not None:
            foot = box_of(text).top + box_of(text).height
            feet += [foot] if foot > 0.7 * height else []
        left = min(title.left + 7, 0.15 * width)
        return Box(left, top, width - 2 * left, min([0.96 * height, *feet]) - top)


def placeholder(slide: Any, *kinds: PP_PLACEHOLDER) -> Any:
    """The first of these kinds on a slide or a layout, or None."""
    return next((own for own in slide.placeholders if own.placeholder_format.type in kinds), None)


def _titled_layouts(deck: Any) -> list[Any]:
    layouts = (own for master in deck.slide_masters for own in master.slide_layouts)
    return [own for own in layouts if placeholder(own, *_TITLES) is not None]


def box_of(shape: Any) -> Box:
    return Box(*((own or 0) / Pt(1) for own in (shape.left, shape.top, shape.width, shape.height)))


def template_of(project: Project, name: str) -> Template:
    """The .pptx or .potx file that the analyst names, or with no name the product's own."""
    if not name:
        return Template(_own_deck())
    path = project.path(name)
    if not path.is_file():
        raise InputError(OUTLINE, f"the template {name} is not in the project; copy it there")
    data = files.read_bytes(path, name)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(own.file_size for own in archive.infolist()) > MAX_BYTES:
                raise InputError(name, f"is over the limit of {MAX_BYTES // 10**6} MB, unpacked")
        deck = pptx.Presentation(io.BytesIO(common.repacked(data, _as_deck)))
    except (zipfile.BadZipFile, KeyError, ValueError, PythonPptxError, etree.LxmlError) as error:
        raise InputError(name, "is damaged, or is not a .pptx or .potx file") from error
    if not _titled_layouts(deck):
        raise InputError(name, "has no layout with a title; add one in PowerPoint's Slide Master")
    _remove_slides(deck)
    return Template(deck)


def _as_deck(name: str, part: bytes) -> bytes:
    """A .potx differs from a .pptx only in the type that it declares."""
    old, new = CONTENT_TYPE.PML_TEMPLATE_MAIN.encode(), CONTENT_TYPE.PML_PRESENTATION_MAIN.encode()
    return part.replace(old, new) if name == "[Content_Types].xml" else part


def _remove_slides(deck: Any) -> None:
    """With all that refers to them, so that an earlier client's deck can be the template."""
    lists = "p:sldIdLst/* | p:custShowLst | p:extLst/p:ext[*[local-name()='sectionLst']]"
    for element in deck.element.xpath(lists):
        element.getparent().remove(element)
    common.drop_related(deck.part.rels, "slide", "commentAuthors", "authors", "viewProps")


def _own_deck() -> Any:
    """python-pptx's blank deck, made wide, with titles that have room for a sentence."""
    deck: Any = pptx.Presentation()
    deck.slide_width, deck.slide_height = map(Pt, _SLIDE)
    deck.element.sldSz.attrib.pop("type")
    master = deck.slide_master
    for layout in list(deck.slide_layouts):
        if layout.name not in ("Title Slide", "Title and Content", "Title Only"):
            deck.slide_layouts.remove(layout)
    for shape in (*master.placeholders, *deck.slide_layouts[0].placeholders):
        place = _OWN_PLACES[shape.placeholder_format.type]
        shape.left, shape.top, shape.width, shape.height = map(Pt, place)
    _set_cover(deck.slide_layouts[0])
    style = master.element.xpath("p:txStyles/p:titleStyle")[0]
    style[:] = [parse_xml(_OWN_TITLE)]
    theme = master.part.part_related_by(RELATIONSHIP_TYPE.THEME)
    accent = rf'<a:\1><a:srgbClr val="{INKS[PLAIN]}"/></a:\1>'.encode()
    theme.blob = re.sub(rb"(?s)<a:(accent1|hlink|folHlink)>.*?</a:\1>", accent, theme.blob)
    return deck


def _set_cover(layout: Any) -> None:
    """White text at the left, on the accent colour."""
    layout.background.fill.solid()
    layout.background.fill.fore_color.theme_color = MSO_THEME_COLOR.ACCENT_1
    for styles in layout.element.xpath(".//a:lstStyle")[:2]:
        styles[:] = [parse_xml(_COVER_TEXT)]
    placeholder(layout, *_TITLES).text_frame.vertical_anchor = MSO_ANCHOR.BOTTOM
