import pytest

from acamrit_pipeline.readers.formats.documents.pdf_footnotes import without_footnotes
from tests.pipeline.readers.reading import read, said

NOTE = "The line closed in 1961."


@pytest.mark.parametrize(
    ("pointer", "note"),
    [
        ('<sup><a href="#n">1</a></sup>', f'<ol class="footnotes"><li>{NOTE}</li></ol>'),
        ('<a href="#_ftn1" name="_ftnref1">[1]</a>', f"<div id=ftn1><p>{NOTE}</p></div>"),
        ('<a id="ftnt_ref1">[1]</a>', f'<p><a href="#ftnt_ref1" id="ftnt1">[1]</a>{NOTE}</p>'),
    ],
)
def test_a_web_pages_footnotes_are_not_talk(pointer, note):
    page = f"<html><p>I: How?</p><p>R: By tram{pointer} mostly.</p>{note}</html>"
    assert said(read(page, "a.html"))[1:] == [("R", "By tram mostly.")]


def test_small_numbered_text_at_the_foot_of_a_pdfs_page_is_not_talk():
    body = [("I: How did you go there?\nR: By tram", 12), ("1", 7), (" mostly.\n", 12)]
    found = without_footnotes([*body, ("1", 6), (f" {NOTE}\n", 10), ("Page 2", 12)])
    assert found == "I: How did you go there?\nR: By tram mostly.\n\nPage 2"
    assert without_footnotes([*body, (f"1 {NOTE}", 12)]) is None
