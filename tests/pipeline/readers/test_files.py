import random
import subprocess
import sys

import pytest

from acamrit_pipeline import readers
from acamrit_pipeline.errors import InputError
from acamrit_pipeline.readers.shared import containers
from tests.pipeline.readers.reading import docx, notes, read, said, xlsx, zipped
from tools.fuzz.readers import SEEDS, check


def test_which_files_are_read():
    wanted = ["a.txt", "wave 1/B.DOCX", "a.TextGrid"]
    passed_over = [
        "~$a.docx",
        "x/.~lock.a.odt#",
        "._a.txt",
        ".git/a.txt",
        "__MACOSX/a.txt",
        "a.png",
    ]
    assert list(filter(readers.is_transcript, wanted + passed_over)) == wanted
    assert not any(map(readers.why_skipped, [*wanted, *passed_over, "~$a.doc"]))
    assert ".docx" in readers.why_skipped("a.DOC")
    assert "transcribe" in readers.why_skipped("a.m4a")


def test_plain_text_loads_no_format_library():
    code = (
        "import sys; from acamrit_pipeline import readers; readers.read(b'Hello.', '-');"
        "print(*{'lxml', 'openpyxl', 'pypdf', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b""


@pytest.mark.parametrize(
    ("content", "name"),
    [
        ("How to use this folder.", "x/README.md"),
        ('{"name": "x", "version": 1}', "a.json"),
        ("<settings><a>b</a></settings>", "a.xml"),
        ("id,age,job,notes\nR1,34,head of sales,She came late to the interview.", "a.csv"),
        ("Name,User Email,Duration\nAnn Lee,a@example.org,75", "a.csv"),
        ("document\tspeaker\trole\tsentence\tid\tword\tc7\na\tb\tc\t1\t1\tit\tPPH1", "a.tsv"),
        ("item,name,count,people\nA5.1+,It is good to be here,3,1", "a.txt"),
        ("id;role;words\nR1;respondent;4", "a.csv"),
        ("document,speaker,left,match,right\na,R1,it was a,bus,that came late.", "a.csv"),
        ('[{"document": "a", "speaker": "R", "left": "", "match": "a", "right": ""}]', "a.json"),
        ("WEBVTT\n", "a.vtt"),
    ],
)
def test_a_file_that_is_no_transcript_is_left_out_with_the_reason(content, name):
    transcript = read(content, name)
    assert (transcript.turns, transcript.speakers) == ([], [])
    assert "not a transcript" in notes(transcript, "left out")


@pytest.mark.parametrize(
    "suffix", ["txt", "docx", "pdf", "xlsx", "csv", "xml", "json", "cha", "vtt"]
)
@pytest.mark.parametrize(
    "data", [b"", b" \n\n", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"PK\3\4\0\0cut"]
)
def test_empty_binary_and_damaged_files_are_refused_by_name(data, suffix):
    with pytest.raises(InputError, match=f"^a.{suffix}"):
        read(data, f"a.{suffix}")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding):
    assert said(read("£5".encode(encoding))) == [("Respondent", "£5")]
    assert said(read("R: The café’s fine.".encode(encoding))) == [("R", "The café’s fine.")]


@pytest.mark.parametrize(
    ("text", "is_flagged"),
    [
        (
            "Le bus était en retard ce matin et je suis arrivé au bureau très "
            "tard, comme tous les jours.",
            True,
        ),
        ("这辆公共汽车今天早上又晚点了，所以我上班迟到了，真的非常不方便，我很不满意。", True),
        (
            "The bus was late this morning and I got to the office very late, as I "
            "do on most days.",
            False,
        ),
        ("Cheap fares, clean seats, friendly drivers.", False),
    ],
)
def test_text_that_is_not_english_is_flagged(text, is_flagged):
    assert ("English" in notes(read(text), "warning")) == is_flagged


@pytest.mark.parametrize("name", ["a.docx", "a.xlsx"])
def test_an_archive_that_unpacks_past_the_limit_is_refused(name, monkeypatch):
    monkeypatch.setattr(containers, "MAX_UNPACKED_BYTES", 1 << 20)
    with pytest.raises(InputError, match="limit of 1 MB"):
        read(zipped({"word/document.xml": " " * (2 << 20)}), name)


def test_deep_nesting_is_refused():
    with pytest.raises(InputError, match="limit of 256"):
        read("<TEI>" + "<u>" * 300 + "</u>" * 300 + "</TEI>", "a.xml")
    with pytest.raises(InputError, match="limit of 256"):
        read(docx("<w:p>" * 300 + "</w:p>" * 300), "a.docx")
    with pytest.raises(InputError, match="too deeply"):
        read("[" * 100_000, "a.json")


def test_xml_entities_are_never_expanded(tmp_path):
    (other := tmp_path / "other.txt").write_text("elsewhere")
    for entity in ('"inner"', f'SYSTEM "{other.as_uri()}"'):
        with pytest.raises(InputError, match="entities"):
            read(f"<!DOCTYPE TEI [<!ENTITY e {entity}>]><TEI><u>&e;</u></TEI>", "a.xml")


def test_a_dtd_is_never_opened(tmp_path):
    (dtd := tmp_path / "a.dtd").write_text('<!ENTITY eacute "elsewhere">')
    text = f'<!DOCTYPE TEI SYSTEM "{dtd.as_uri()}"><TEI><u>caf&eacute;</u></TEI>'
    assert read(text, "a.xml").turns[0].text == "caf&eacute;"


def test_a_workbook_with_entities_is_refused():
    archive = containers.open_zip(xlsx(A=[["answer"], ["Slow"]]), "a.xlsx", "")
    parts = {name: archive.read(name) for name in archive.namelist()}
    sheet = "xl/worksheets/sheet1.xml"
    parts[sheet] = b'<!DOCTYPE x [<!ENTITY e "x">]>' + parts[sheet]
    with pytest.raises(InputError):
        read(zipped(parts), "a.xlsx")


@pytest.mark.parametrize("name", SEEDS)
def test_a_mangled_file_gives_a_sound_transcript_or_an_input_error(name):
    chance, seed = random.Random(name), SEEDS[name].encode()
    assert check(seed, name)
    for _ in range(150):
        data = bytearray(seed)
        for _ in range(chance.randint(1, 4)):
            at, source = chance.randrange(len(seed)), chance.randrange(len(seed))
            data[at : at + chance.randint(0, 9)] = seed[source : source + chance.randint(0, 9)]
        check(bytes(data), name)
