import docx
import pytest

from acamrit_pipeline.errors import InputError
from acamrit_tui.semstat.corpus.questions.guide import read_guide

QUESTIONS = [
    "What do you do in a typical week, and how has that changed since you joined the team?",
    "Describe the last trip that you made.",
    "Is there anything else?",
]
NUMBERED = f"""DISCUSSION GUIDE
Thank the participant, and get consent to record.

Warm-up (5 min)
1. What do you do in a typical week, and how has that
   changed since you joined the team? [keep it short]
   a. Who with?
   - Where?
Main part
2) {QUESTIONS[1]}
Probes:
- What went wrong?
Q3: {QUESTIONS[2]}
"""
SECTIONS = "1. Warm-up\n  - {}\n    - Who with?\n2. Main part\n  - {}\n  - {}".format(*QUESTIONS)
DECIMAL = "1 Warm-up\n1.1 {}\nProbe: who with?\n2 Main part\n2.1 {}\n2.2 {}".format(*QUESTIONS)


@pytest.mark.parametrize("source", ["\n".join(QUESTIONS), NUMBERED, SECTIONS, DECIMAL])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_text_guide_gives_its_questions_alone(tmp_path, source, encoding):
    (path := tmp_path / "guide.txt").write_text(source, encoding, newline="\r\n")
    assert read_guide(path).wordings == QUESTIONS


def test_a_word_guide_loses_its_headings_and_probes(tmp_path):
    document = docx.Document()
    document.add_heading("What we want to know about them")
    for question in QUESTIONS:
        document.add_paragraph(question, "List Number")
        document.add_paragraph("Why was that?", "List Bullet 2")
    document.save(path := tmp_path / "guide.docx")
    guide = read_guide(path)
    assert (guide.wordings, len(guide.left_out)) == (QUESTIONS, 4)


def test_a_list_of_topics_is_a_guide_too(tmp_path):
    (path := tmp_path / "guide.txt").write_text("# Topics\n- Daily routine\n- Cost of travel\n")
    assert read_guide(path).wordings == ["Daily routine", "Cost of travel"]


@pytest.mark.parametrize(
    ("name", "cause"), [("g.txt", "no question"), ("g.docx", "docx"), ("g.pdf", "save it as")]
)
def test_what_is_no_guide_is_refused(tmp_path, name, cause):
    (path := tmp_path / name).write_text("\n")
    with pytest.raises(InputError, match=cause):
        read_guide(path)
