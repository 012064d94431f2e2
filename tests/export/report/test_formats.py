import io
import random
import shutil
from dataclasses import replace

import docx
import openpyxl
import pptx
import pytest
from lxml import html
from pptx.util import Pt

from acamrit_pipeline.errors import InputError
from acamrit_pipeline.project.folder import Project
from acamrit_tui.export.report.description import (
    TONES,
    Bar,
    Chart,
    Part,
    Quote,
    Report,
    Section,
    Table,
)
from acamrit_tui.export.report.formats import common, deck, page, template, word
from tests.export.privacy.conftest import text_of

ODD = "=1+1 <b>&amp;</b> {{ 7 }} ]]>"
PART = Part(
    ODD,
    f"3 raised {ODD}.",
    [ODD],
    Chart("People", [Bar(ODD, (2, 0, 0, 1), "3 of 4", [Quote(f"behind {ODD}")])], 4, TONES),
    quotes=[Quote(f"bell\x07\uffff {ODD}", ODD)],
)
TABLED = Part("Table", table=Table([ODD, "n"], [[ODD, "1"]]))
REPORT = Report(
    ODD,
    ODD,
    [ODD],
    [PART],
    "Mind.",
    [Section("themes", "Themes", [PART], [ODD])],
    [Section("methods", "Methods", [TABLED])],
)


def slides_of(report, blank=None):
    data = deck.deck(report, blank or template.template_of(None, ""))
    return pptx.Presentation(io.BytesIO(data))


def text_on(slide):
    return "\n".join(shape.text_frame.text for shape in slide.shapes if shape.has_text_frame)


def test_in_the_page_text_stays_text_and_a_finding_leads_to_its_evidence():
    data = page.page(REPORT)
    root = html.fromstring(data)
    assert b'<meta name="generator" content="acamrit-tui">' in data[:2000]
    assert not root.xpath("//b | //script | //*[@src]") and root.findtext(".//h1") == ODD
    (target,) = root.xpath("//*[@id='findings']//a/@href")
    assert PART.statement in root.get_element_by_id(target[1:]).text_content()
    assert root.xpath("//details//li/text()") == [f"behind {ODD}"]


def test_the_same_in_the_document():
    document = docx.Document(io.BytesIO(word.document(REPORT)))
    styled = {own.style.name: own.text for own in document.paragraphs}
    assert styled["Title"] == styled["Comment"] == ODD and styled["Quote"].endswith(f"{ODD}”")
    assert [table.cell(0, 0).text for table in document.tables] == [ODD, ODD]
    body = document.element.body
    assert body.xpath("//w:hyperlink/@w:anchor")[0] in body.xpath("//w:bookmarkStart/@w:name")


def test_the_same_in_the_deck_whose_charts_can_be_edited():
    slides = slides_of(REPORT).slides
    (slide,) = (own for own in slides if own.shapes.title.text == PART.statement)
    assert slide.part in [own.target_part for own in slides[2].part.rels.values()]
    (chart,) = (shape.chart for shape in slide.shapes if shape.has_chart)
    assert [(own.name, *own.values) for own in chart.series] == list(zip(TONES, (2, 0, 0, 1)))
    sheet = openpyxl.load_workbook(io.BytesIO(chart.part.chart_workbook.xlsx_part.blob)).active
    assert [cell.value for cell in sheet[2]] == [f"{ODD}: 3 of 4", 2, 0, 0, 1]
    assert sheet["A2"].data_type == "s"


def test_what_is_too_much_for_a_slide_goes_on_to_the_next_and_is_never_lost():
    words = [f"word{n}" for n in range(1500)]
    bars = [Bar(f"bar{n}", (n,), str(n)) for n in range(40)]
    quotes = [Quote(f"quote{n} " + "and so on " * 12, "P1") for n in range(15)]
    part = Part(
        "Long", "very " * 150, [], Chart("People", bars, 40), None, quotes, [" ".join(words)]
    )
    rows = Part("Rows", table=Table(["a", "b"], [[f"row{n}", "1"] for n in range(40)]))
    made = slides_of(
        replace(REPORT, findings=[part], sections=[Section("themes", "T", [part, rows])])
    )
    shapes = [shape for slide in made.slides for shape in slide.shapes]
    assert {*words, *(f"quote{n}" for n in range(15))} <= set(
        " ".join(map(text_on, made.slides)).split()
    )
    assert sum(len(own.chart.plots[0].categories) for own in shapes if own.has_chart) == 40
    assert sum(len(own.table.rows) - 1 for own in shapes if own.has_table) == 41
    assert all(own.top + own.height <= made.slide_height for own in shapes)
    assert max(len(text_on(slide)) for slide in made.slides) < 3200


@pytest.mark.parametrize("name", ["brand.pptx", "brand.potx"])
def test_a_template_gives_its_look_and_none_of_its_content(tmp_path, name):
    old = pptx.Presentation()
    old.core_properties.author = old.core_properties.subject = "Secretive"
    slide = old.slides.add_slide(old.slide_layouts[0])
    slide.shapes.title.text = slide.notes_slide.notes_text_frame.text = "Secretive"
    old.slide_master.shapes[0].name = "Brand"
    data = io.BytesIO()
    old.save(data)
    kind = b"template.main" if name.endswith("potx") else b"presentation.main"
    packed = common.repacked(
        data.getvalue(), lambda _, own: own.replace(b"presentation.main", kind)
    )
    (tmp_path / name).write_bytes(packed)
    data = deck.deck(REPORT, template.template_of(Project.at(tmp_path), name))
    made = pptx.Presentation(io.BytesIO(data))
    assert made.slide_width == Pt(720) and made.slide_master.shapes[0].name == "Brand"
    assert made.slides[1].slide_layout.name == "Title Only" and "Secretive" not in text_of(data)
    assert all(s.left + s.width <= made.slide_width for own in made.slides for s in own.shapes)


def test_the_body_of_a_slide_keeps_to_the_masters_own_text_area():
    brand = pptx.Presentation()
    text = brand.slide_master.placeholders[1]
    text.height = Pt(400) - text.top  # above a band of artwork
    made = slides_of(REPORT, template.Template(brand))
    drawn = [
        own for slide in list(made.slides)[1:] for own in slide.shapes if not own.is_placeholder
    ]
    assert max(own.top + own.height for own in drawn) <= Pt(401)


def test_a_bad_template_is_named(tmp_path):
    (tmp_path / "bad.pptx").write_text("no")
    (tmp_path / "word.pptx").write_bytes(word.document(REPORT))
    for name, cause in [
        ("bad.pptx", "damaged"),
        ("word.pptx", "not a .pptx"),
        ("no.pptx", "copy it"),
        ("../x.pptx", "outside"),
    ]:
        with pytest.raises(InputError, match=f"{name}.*{cause}"):
            template.template_of(Project.at(tmp_path), name)


def test_an_export_has_people_as_0_and_1_and_is_never_read_back(cli, buses, tmp_path):
    out = tmp_path / "out"
    result = cli(buses, "--headless", "--out", out)
    findings = html.parse(out / "report.html").xpath("//*[@id='findings']//li/text()")
    assert findings and all(finding.strip() in result.out for finding in findings)
    assert cli(buses, "--headless").out in result.out
    book = openpyxl.load_workbook(out / "tables.xlsx")
    headings, *rows = next(own for own in book if "people-coded" in own.title).values
    people = {row[0]: dict(zip(headings, row)) for row in rows}
    assert [people[own]["category.Journey/Lateness"] for own in ("P0", "P1")] == [1, 0]
    assert len(people) == 20 and people["P0"]["attributes.area"] == "village"
    assert (out / "people.csv").read_bytes().startswith(b"\xef\xbb\xbfid,")
    for name in ("report.html", "report.docx", "report.pptx", "people-coded.csv", "themes.csv"):
        shutil.copy(out / name, buses)
    assert "20 respondents" in cli(buses, "--headless").out


def test_a_wide_survey_gives_tens_of_files_and_says_what_was_not_compared(
    cli, make_project, tmp_path
):
    chance, words = (
        random.Random(0),
        ["the", "bus", "was", "late", "and", "my", "fare", "is", "high"],
    )
    rows = [["id", *(f"Rate {n}" for n in range(30)), "Why?"]]
    for n in range(24):
        ratings = chance.choices(["Agree", "Disagree"], k=30)
        rows.append([f"R{n}", *ratings, " ".join(chance.choices(words, k=8))])
    root = make_project({"s.csv": "\n".join(map(",".join, rows))})
    result = cli(root, "--headless", "--out", tmp_path / "out")
    assert len(list((tmp_path / "out").iterdir())) < 100
    assert "not compared by rate 10, rate 11" in result.err and "report.toml" in result.err
    (root / "report.toml").write_text('attributes = ["Rate 29"]')
    assert "not compared" not in cli(root, "--headless", "--out", tmp_path / "out").err
    assert {own.name for own in (tmp_path / "out").glob("compare-*-word.csv")} == {
        "compare-rate-29-word.csv"
    }
