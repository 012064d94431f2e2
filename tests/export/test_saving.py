import csv
import json
import os
import re
import shutil
import subprocess

import openpyxl
import pytest
from lxml import html

from acamrit_tui.export.saving import save_listing
from acamrit_tui.semstat.search import quotes
from acamrit_tui.semstat.search.concordance import Concordance
from acamrit_tui.semstat.search.query import find
from tests.export.privacy.conftest import text_of

MARKUP = "</blockquote x><script defer x>with(document)title=1</script x>"
FILES = {
    "Zoë Quill.txt": "Judith Okafor: How is the tea, Zoë?\n"
    "Zoë Quill: Well Judith, the tea is not good.\n"
    "Judith Okafor: Why?\nZoë Quill: I told Will Price that I will not pay the price. "
    f"{MARKUP} is tea.\n",
    "wave 1/Priyanka.txt": "I: And you, Priyanka?\n"
    "R: My name is priyanka and I like tea, at p@home.org.\n",
    "interview 3.txt": "I: And you?\nWill Price: I will say the price of tea is a good price.\n",
    "respondents.csv": "name,email,region,interviewer\nZoë Quill,z@home.org,=1+1,Judith\n"
    "Will Price,w@home.org,<b>south</b>,Tarquin\nBartholomew Gone,b@home.org,x,Tarquin\n",
    "acamrit.toml": 'export = ["region"]',
}
NAMES = re.compile(
    "zoë|quill|judith|okafor|priyanka|tarquin|bartholomew|home.org|(?-i:Will P)", re.I
)


@pytest.fixture
def corpus(make_corpus):
    corpus = make_corpus(FILES)
    quotes.set_marked(corpus, find(corpus, "tea"), True)
    return corpus


def texts_in(folder):
    return {own.name: own.name + text_of(own.read_bytes()) for own in folder.glob("[!.]*")}


def test_exports_name_nobody_unless_asked(cli, corpus, tmp_path):
    assert cli(corpus.project.root, "--headless", "--out", tmp_path / "out").status == 0
    texts = texts_in(tmp_path / "out")
    assert {
        "report.html",
        "report.docx",
        "report.pptx",
        "tables.xlsx",
        "quotes.csv",
        "profile-word.json",
    } <= texts.keys()
    assert {name: NAMES.findall(text) for name, text in texts.items() if NAMES.search(text)} == {}
    cli(corpus.project.root, "--headless", "--out", tmp_path / "out", "--real-names")
    assert "Zoë Quill" in (tmp_path / "out/quotes.csv").read_text()


def test_the_analyst_can_see_who_each_pseudonym_is(cli, corpus):
    rows = cli("people", corpus.project.root, "--pseudonyms", "--format", "json").rows
    assert {row["id"]: row["pseudonym"] for row in rows}["Will Price"] == "Respondent 3"


def test_the_same_project_gives_the_same_bytes_and_is_never_read_back(cli, corpus, tmp_path):
    root = corpus.project.root
    cli(root, "--headless", "--out", root / "out")
    first = {path.name: path.read_bytes() for path in (root / "out").iterdir()}
    shutil.rmtree(root / ".acamrit")
    assert "3 files" in cli(root, "--headless", "--out", root / "out").out
    assert {path.name: path.read_bytes() for path in (root / "out").iterdir()} == first


def test_tables_are_those_that_the_commands_print(cli, corpus, tmp_path):
    cli(corpus.project.root, "--headless", "--out", tmp_path / "out")
    printed = cli("profile", corpus.project.root, "--format", "json").rows
    saved = json.loads((tmp_path / "out/profile-sem.json").read_text())
    unmasked = {"words": None}  # an export masks the words of each field
    assert [row | unmasked for row in saved] == [row | unmasked for row in printed]


def test_no_cell_is_a_formula(cli, corpus, tmp_path):
    cli(corpus.project.root, "--headless", "--out", tmp_path / "out")
    cells = [c for s in openpyxl.load_workbook(tmp_path / "out/tables.xlsx") for r in s for c in r]
    assert {cell.data_type for cell in cells if cell.value == "=1+1"} == {"s"}
    assert "'=1+1" in [
        cell for row in csv.reader((tmp_path / "out/scheme.csv").open()) for cell in row
    ]


def test_a_later_export_removes_its_own_old_tables_and_no_file_of_the_users(cli, corpus, tmp_path):
    root, out = corpus.project.root, tmp_path / "out"
    cli(root, "--headless", "--out", out)
    (out / "mine.csv").write_text("mine")
    cli("exchange", root, "--export", out / "study.qdpx")
    for name in ("quotes.toml", "edits.jsonl"):
        (root / name).unlink(missing_ok=True)
    cli(root, "--headless", "--out", out)
    assert (out / "mine.csv").exists() and not (out / "quotes.csv").exists()
    assert (out / "study.qdpx").exists() and not (out / "quotes.json").exists()
    (root / "people.csv").write_text("speaker,text\nAnn,I like tea a lot.\n")
    assert "is a file of the project" in cli(root, "--headless", "--out", root).err


def test_one_view_is_saved_under_a_new_name_each_time(corpus):
    listing = Concordance(corpus, find(corpus, "judith"), "Judith").listing()
    first, second = (save_listing(corpus, listing, "csv") for _ in range(2))
    assert first != second and not NAMES.search(first.name + first.read_text())
    assert "the tea is not good" in first.read_text()


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium")
def test_a_browser_shows_the_report_and_runs_nothing_from_a_transcript(cli, corpus, tmp_path):
    cli(corpus.project.root, "--headless", "--out", tmp_path / "out")
    quiet = ["gpu", "quic", "background-networking", "component-update", "sync"]
    flags = ["--headless", "--no-first-run", *(f"--disable-{part}" for part in quiet)]
    flags += [f"--user-data-dir={tmp_path / 'browser'}", *["--no-sandbox"] * (os.geteuid() == 0)]
    command = ["chromium", *flags, "--dump-dom", (tmp_path / "out/report.html").as_uri()]
    page = html.fromstring(subprocess.run(command, capture_output=True, check=True).stdout)
    assert page.findtext(".//title") == "Study"
    assert page.findtext(".//h2") == "Findings"
    assert not page.xpath("//script | //img | //link | //*[@src]")
    assert "<script defer x>" in page.text_content()
    assert page.xpath("//details//li")
