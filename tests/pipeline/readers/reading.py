"""Short ways to read a fixture and look at the result, and makers of small office files."""

import io
import zipfile
from html import escape

from openpyxl import Workbook

from acamrit_pipeline import readers

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def read(content, name="a.txt", columns=None):
    return readers.read(content.encode() if isinstance(content, str) else content, name, columns)


def said(transcript):
    return [(transcript.speakers[turn.speaker].label, turn.text) for turn in transcript.turns]


def roles(transcript):
    return [(transcript.speakers[turn.speaker].role, turn.text) for turn in transcript.turns]


def notes(transcript, kind):
    return " ".join(note.message for note in transcript.notes if note.kind == kind)


def zipped(parts):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def paragraph(text, style=None):
    runs = "<w:br/>".join(f"<w:t>{escape(part)}</w:t>" for part in text.split("\n"))
    styled = f'<w:pPr><w:pStyle w:val="{style}"/></w:pPr>' if style else ""
    return f"<w:p>{styled}<w:r>{runs}</w:r></w:p>"


def table(*rows):
    cells = ("".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in row) for row in rows)
    return "<w:tbl>" + "".join(f"<w:tr>{row}</w:tr>" for row in cells) + "</w:tbl>"


def docx(*blocks, **parts):
    """A Word file of paragraphs, each given as text or as XML, and of parts such as `styles`."""
    body = "".join(block if block.startswith("<w:") else paragraph(block) for block in blocks)
    xml = f'<w:document xmlns:w="{WORD}"><w:body>{body}</w:body></w:document>'
    rest = {f"word/{name}.xml": f'<w:x xmlns:w="{WORD}">{own}</w:x>' for name, own in parts.items()}
    return zipped({"word/document.xml": xml} | rest)


def xlsx(**sheets):
    book, buffer = Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(buffer)
    return buffer.getvalue()


def pdf(*pages):
    """A PDF with a list of lines for each page."""
    from pypdf import PdfWriter
    from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

    def dictionary(**items):
        names = {k: NameObject(v) if isinstance(v, str) else v for k, v in items.items()}
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in names.items()})

    writer, buffer = PdfWriter(), io.BytesIO()
    font = dictionary(Type="/Font", Subtype="/Type1", BaseFont="/Helvetica")
    for lines in pages:
        page, stream = writer.add_blank_page(600, 800), DecodedStreamObject()
        shown = "".join(f"({line}) Tj 0 -20 Td " for line in lines)
        stream.set_data(f"BT /F1 12 Tf 50 750 Td {shown}ET".encode())
        page[NameObject("/Resources")] = dictionary(Font=dictionary(F1=font))
        page.replace_contents(stream)
    writer.write(buffer)
    return buffer.getvalue()
