import pytest

from acamrit_pipeline.errors import InputError
from tests.pipeline.readers.reading import docx, notes, paragraph, pdf, read, said, table, zipped

TALK = [("Ann Lee", "It was late."), ("Bob", "Mine too."), ("Ann Lee", "Again.")]


@pytest.mark.parametrize(
    "blocks",
    [
        [paragraph("Buses", "Title"), *(f"{who}: {text}" for who, text in TALK)],
        [
            *("Buses-20260105_100000-Meeting Recording", "January 5, 2026, 10:00AM", "32m 5s"),
            "\nAnn Lee started transcription",
            *(f"\n{who}   0:0{i}\n{text}" for i, (who, text) in enumerate(TALK)),
            "\nAnn Lee stopped transcription",
        ],
        [f"0:0:{i}.90 --> 0:0:{i + 1}.480\n{who}\n{text}" for i, (who, text) in enumerate(TALK)],
        [
            *("📝 Notes", "Invited ann@example.org", paragraph("Summary", "Heading3")),
            *("Ann dislikes it", "Ann Lee: Send the form.", "📖 Transcript", "Jan 5, 2026"),
            *("Buses - Transcript", paragraph("00:00:11", "Heading3")),
            *(f"{who}: {text}" for who, text in TALK),
            "Transcription ended after 00:31:02",
        ],
        [table(*TALK)],
        [table(("Date", "5 May 2024"), ("Place", "Leeds")), table(("Speaker", "Text"), *TALK)],
        [table(*((str(i), f"00:0{i}", f"{who}:", text, "") for i, (who, text) in enumerate(TALK)))],
    ],
    ids=["typed", "Teams", "older Teams", "Meet", "table", "two tables", "timed table"],
)
def test_word_layouts(blocks):
    assert said(read(docx(*blocks), "a.docx")) == TALK


def test_tracked_changes_are_read_as_accepted():
    xml = (
        "<w:p><w:r><w:t>R: It was "
        "</w:t></w:r><w:del><w:r><w:delText>early</w:delText></w:r></w:del>"
        "<w:ins><w:r><w:t>late</w:t></w:r></w:ins></w:p>"
    )
    assert said(read(docx(xml), "a.docx")) == [("R", "It was late")]


def test_opendocument():
    xml = (
        '<o:document-content xmlns:o="o" xmlns:t="t"><o:body><o:text><t:h>Buses</t:h>'
        "<t:p><t:span>I:</t:span><t:tab/>Why?</t:p><t:p>R:<t:s/>It was<o:annotation><t:p>No</t:p>"
        "</o:annotation> late.</t:p></o:text></o:body></o:document-content>"
    )
    transcript = read(zipped({"content.xml": xml}), "a.odt")
    assert said(transcript) == [("I", "Why?"), ("R", "It was late.")]


@pytest.mark.parametrize(
    "body",
    [
        r"{\b I:} Why?\par R: A caf\'e9 \u-10179?\u-8704?\par",
        r"\trowd I\cell Why?\cell\row\trowd R\cell A caf\'e9 \u-10179?\u-8704?\cell\row",
    ],
)
def test_rtf(body):
    assert said(read(r"{\rtf1\ansi " + body + "}", "a.rtf")) == [("I", "Why?"), ("R", "A café 😀")]


def test_a_pdf_loses_its_running_heads_and_page_numbers():
    pages = [
        ["Acme Research", "I: Why?", "R: It was", "1"],
        ["Acme Research", "late.", "Page 2 of 2"],
    ]
    transcript = read(pdf(*pages), "a.pdf")
    assert said(transcript) == [("I", "Why?"), ("R", "It was\nlate.")]
    assert not notes(transcript, "warning")


def test_a_pdf_with_no_text_says_what_to_do():
    with pytest.raises(InputError, match="OCR"):
        read(pdf([]), "a.pdf")
