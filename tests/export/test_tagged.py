import io
import os
from pathlib import Path

import conllu
import numpy as np
import pytest
from lxml import etree

from acamrit_pipeline import readers
from acamrit_pipeline.stages import semtag
from acamrit_pipeline.stages.annotate import Annotator
from acamrit_pipeline.text.columns import Labels
from acamrit_tui.export.tagged import LAYOUTS

GOLDEN = Path(__file__).parent / "golden"
SOURCE = """<person id=R1 age=59 name="A & B">
<q> Café?
<r> Tea isn't good [sighs]. Give it up!
"""
TAGS = """\
NN1 NN1 café F1/H1c - O - 0 0 0
? PUN ? - - O - 0 0 0
NN1 NN1 tea F2 F1 B - 0 0 0
VBZ VBZ be A3+ Z5 O - 0 0 0
XX XX0 not Z6 - O negation 1 0 0
JJ AJ0 good A5.1+ - O adjective -3 0 0
. PUN . - - O - 0 0 0
VV0 VVB-NN1 give T2- - O - 0 1 0
PPH1 PNP it Z8 - B - 0 0 -6
RP AVP up T2- - O - 0 3 0
! PUN ! - - O - 0 0 0"""


def annotate(source):
    return Annotator(semtag.load_lexicon()).annotate([readers.read(source.encode(), "a b.txt")])


@pytest.fixture(scope="module")
def text():
    """The tags are set here, so that retraining a tagger changes no golden file."""
    text = annotate(SOURCE)
    cells = [[cell if cell != "-" else "" for cell in row.split()] for row in TAGS.split("\n")]
    names = "pos c5 lemma sem sem_others phrase link head idiom antecedent"
    for name, values in zip(names.split(), zip(*cells)):
        column = Labels.of(values)
        if name in ("phrase", "head", "idiom", "antecedent"):
            column = column.lookup("OBI".index if name == "phrase" else int, np.int16)
        setattr(text.tokens, name, column)
    text.tokens.name = text.tokens.word.map(lambda word: "place" if word == "café" else "")
    text.tokens.negated = text.tokens.word.isin({"good"})
    text.tokens.pos_confidence = text.tokens.sem_confidence = np.full(len(cells), 90)
    return text


def written(name, text):
    return "".join(LAYOUTS[name].write([text]))


@pytest.mark.parametrize("name", LAYOUTS)
def test_each_layout_is_as_its_golden_file(text, name):
    golden = GOLDEN / f"{name}{LAYOUTS[name].suffix}"
    if os.environ.get("UPDATE_GOLDEN"):
        golden.write_text(written(name, text))
    assert written(name, text) == golden.read_text()


@pytest.mark.parametrize("name", ["conllu", "cwb", "bnc", "tei"])
def test_tagged_text_read_back_has_its_words_and_tags(text, name):
    read = readers.read(written(name, text).encode(), f"back{LAYOUTS[name].suffix}")
    tokens = Annotator(semtag.load_lexicon()).annotate([read]).tokens
    assert tokens.word.tolist() == text.tokens.word.tolist()
    assert tokens.pos.tolist() == text.tokens.pos.tolist()


def test_other_tools_read_awkward_text():
    text = annotate('I: Well?\nR: <b> & "x" ]]> \x1b | = _ # [a<b] 日本')
    words = text.tokens.form.tolist()
    assert [t["form"] for s in conllu.parse(written("conllu", text)) for t in s] == words
    tree = etree.parse(io.BytesIO(written("tei", text).encode()))
    assert [element.text for element in tree.iter("{*}w", "{*}pc")] == words
    assert written("bnc", text).isascii()


def test_a_projects_text_has_its_people_and_corrected_roles(cli, make_project):
    files = {"P1.txt": "I: Well?\nR: Fine.", "respondents.csv": "id,age\nP1,40"}
    assert (
        '<u who="P1" role="respondent" age="40">'
        in cli("tagged", make_project(files), "--format", "cwb").out
    )


def test_a_projects_text_has_no_hidden_words(cli, make_project):
    files = {
        "P1.txt": "I: Well?\nR: Fine.\nI: And?\nR: My boss [whispers] steals. [sobs]\n",
        "acamrit.toml": 'hide = ["My boss ... steals."]',
    }
    root = make_project(files)
    for form in ("tsv", "tei"):
        out = cli("tagged", root, "--format", form).out
        assert "Fine" in out and "[hidden]" in out
        assert [word for word in ("boss", "steal", "whispers", "sobs") if word in out] == []
