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


ASKED = [("Interviewer", "Why so?"), ("Respondent", "It was late."), ("Interviewer", "And then?")]
ASKED += [("Respondent", "I walked.")]


def test_a_style_passes_on_its_look_and_its_list():
    styles = (
        '<w:style w:styleId="a"><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>'
        '<w:style w:styleId="b"><w:basedOn w:val="a"/></w:style>'
        '<w:style w:styleId="c"><w:rPr><w:vanish/></w:rPr></w:style>'
        '<w:style w:styleId="berschrift1"><w:name w:val="heading 1"/></w:style>'
    )
    numbering = (
        '<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:lvlText w:val="Q%1."/></w:lvl>'
        '</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
    )
    blocks = [paragraph("Why so?", "b"), "It was late.", paragraph("Not this.", "c")]
    blocks += [paragraph("Going home", "berschrift1"), paragraph("And then?", "b"), "I walked."]
    transcript = read(docx(*blocks, styles=styles, numbering=numbering), "a.docx")
    assert [text for _, text in said(transcript)] == [text for _, text in ASKED]


def test_a_text_box_is_read_once_and_blacked_out_text_is_a_mark():
    box = f"<w:drawing><w:txbxContent>{paragraph('I: Why?')}</w:txbxContent></w:drawing>"
    both = f"<w:Choice>{box}</w:Choice><w:Fallback>{box}</w:Fallback>"
    black = '<w:r><w:rPr><w:highlight w:val="black"/></w:rPr><w:t>Zed</w:t></w:r>'
    file = docx(
        f"<w:p><w:r><w:AlternateContent>{both}</w:AlternateContent></w:r></w:p>",
        f"<w:p><w:r><w:t>R: Ask</w:t></w:r>{black}</w:p>",
    )
    assert said(read(file, "a.docx")) == [("I", "Why?"), ("R", "Ask [redacted]")]


def test_an_rtf_text_box():
    body = r"I: Why?\par{\shp{\*\shpinst{\sp{\sn a}{\sv 1}}{\shptxt R: Late.\par}}{\shprslt x}}"
    assert said(read(r"{\rtf1 " + body + "}", "a.rtf")) == [("I", "Why?"), ("R", "Late.")]


def test_opendocument_styles():
    xml = (
        '<d><style name="b"><text-properties font-weight="bold"/></style>'
        '<style name="x"><text-properties display="none"/></style><body>'
        '<p style-name="b">Why so?</p><p>It was <span style-name="x">not </span>late.</p>'
        '<p><span style-name="b">And then?</span><frame><text-box><p>I walked.</p></text-box>'
        "</frame></p></body></d>"
    )
    assert said(read(zipped({"content.xml": xml}), "a.odt")) == ASKED


def test_a_column_with_no_heading_beside_the_talk_is_a_doubt_that_the_settings_settle():
    file = docx(table(*((who, text, "Good to quote") for who, text in ASKED)))
    assert said(read(file, "a.docx")) == ASKED
    assert [doubt.subject for doubt in read(file, "a.docx").doubts] == ["column 3"]
    assert not read(file, "a.docx", {"column 3": "ignore"}).doubts


@pytest.mark.parametrize(
    "body",
    [
        "<p><b>Why so?</b><p>It was\n <del>not </del>late.<p class=q>And then?<p>I walked.",
        "<ol><li>Why so?</ol>It was late.<i hidden>No.</i><ol><li>And then?</ol><div>I walked.",
        "<table>" + "".join(f"<tr><th>{who}<td>{text}" for who, text in ASKED) + "</table>",
        "<pre>" + "\n".join(map(": ".join, ASKED)) + "</pre>",
        "<br>".join(map(": ".join, ASKED)),
    ],
    ids=["bold", "numbered", "table", "preformatted", "breaks"],
)
def test_html(body):
    top = "<title>Buses</title><style>.q{font-style:italic}</style><nav>Home</nav>"
    page = f"{top}<script>a = 'R: No.'</script><div>{body}</div><footer>Our terms.</footer>"
    assert said(read(page, "a.html")) == ASKED


def test_a_web_page_nested_past_the_limit_is_refused():
    with pytest.raises(InputError, match="limit of 256"):
        read("<div>" * 300 + "R: Late.", "a.html")
