"""Ways of typing and exporting in which one side is easily taken for the other."""

import pytest

from acamrit_pipeline.errors import InputError
from tests.pipeline.readers.reading import docx, notes, read, roles

ASKED, SAID = "How do you travel?", "By bus, as it is cheap."
EXCHANGE = [("interviewer", ASKED), ("respondent", SAID)]
CUES = ("00:00:01.000 --> 00:00:02.000", "00:00:03.000 --> 00:00:04.000")


@pytest.mark.parametrize(
    "layout",
    [
        "[Interviewer] {}\n[Ann] {}",
        "Interviewer – {}\nAnn – {}",
        "Interviewer\n{}\n\nAnn\n{}",
        "0:04 - Jane Smith (Acme)\n{}\n\n0:11 - Ann Lee\n{}",
        "0:04 | Jane\n{}\n\n0:11 | Ann\n{}",
        "Speaker 1 [00:00:04] {}\n\nSpeaker 2 [00:00:11] {}",
        "Key:\nI = Interviewer\nR = Respondent\n\nI: {}\nR: {}",
        "I: Interviewer\nR: Respondent\n\nI: {}\nR: {}",
        "I: {}\nIV: {}",
        "R: {}\nI: {}",
        "Researcher: {}\nI: {}",
        "Q1. {}\n{}",
        "1. {}\n{}",
        "**{}**\n\n{}",
        f'WEBVTT\n\n1 "Jane" (42)\n{CUES[0]}\n{{}}\n\n2 "Ann" (7)\n{CUES[1]}\n{{}}',
        f"WEBVTT\n\n{CUES[0]}\n(Jane Smith)\n{{}}\n\n{CUES[1]}\n(Ann Lee)\n{{}}",
    ],
)
def test_a_question_and_its_answer_are_told_apart(layout):
    assert roles(read(layout.format(ASKED, SAID))) == EXCHANGE


def test_questions_in_bold_are_the_interviewers():
    def run(text, face):
        return f"<w:p><w:r><w:rPr>{face}</w:rPr><w:t>{text}</w:t></w:r></w:p>"

    transcript = read(docx(run(ASKED, "<w:b/>"), run(SAID, '<w:b w:val="0"/>')), "a.docx")
    assert roles(transcript) == EXCHANGE
    assert "only the questions are marked" in notes(transcript, "guessed")


def test_a_one_word_answer_is_not_a_label():
    transcript = read("Interviewer\nWhere?\nLeeds\nInterviewer\nAnd now?\nYork")
    assert [text for role, text in roles(transcript) if role == "respondent"] == ["Leeds", "York"]


def test_one_stressed_question_does_not_make_a_monologue_an_interview():
    transcript = read("I waited.\n\n**Where was it?**\n\nIt came at last, and it was full.")
    assert [role for role, _ in roles(transcript)] == ["respondent"]


@pytest.mark.parametrize(
    ("text", "kind", "message"),
    [
        ("Interviewer: Why?\nInterviewer: And?", "warning", "only an interviewer speaks"),
        ("I: Why?\nR: Cheap.\nInterview 2\nI: Why?\nR: Near.", "guessed", "2 interviews"),
    ],
)
def test_doubt_about_who_speaks_is_reported(text, kind, message):
    assert message in notes(read(text), kind)


@pytest.mark.parametrize(
    "sheet",
    [
        "Use?,,Why?\nBus,Train,Open-Ended Response\nBus,,Cheap\n,Train,Fast",
        "Age,Use?,,Why?\nResponse,Bus,Train,Open-Ended Response\n30,Bus,,Cheap\n50,,Train,Fast",
        "id,Why?\nWave 1,\n,Open-Ended Response\n7,Cheap\n9,Fast",
        "id,Why?\n1.14501E+11,Cheap\n1.14501E+11,Fast",
        "id,wave,Why?\n7,1,Cheap\n7,2,Fast",
        "Time,Age,Feedback\n10:01,30,Cheap\n10:02,50,Fast",
        "Details,,Topics\nTimestamp,Age,Why?\n10:01,30,Cheap\n10:02,50,Fast",
        "id,What is the main reason for your score?\n7,Cheap\n9,Fast",
    ],
)
def test_each_row_of_a_survey_keeps_its_own_speaker(sheet):
    transcript = read(sheet, "a.csv")
    answers = [t for t in transcript.turns if transcript.speakers[t.speaker].role == "respondent"]
    assert [turn.text for turn in answers] == ["Cheap", "Fast"]
    assert answers[0].speaker != answers[1].speaker
    assert not any("E+" in speaker.declared_id for speaker in transcript.speakers)


def test_questions_with_no_labels_raise_a_doubt():
    (doubt,) = read("Why? It is cheap. And? It is near.").doubts
    assert "no speaker labels" in doubt.message and doubt.sample == ("Why?", "And?")


def test_options_parted_from_their_question_are_refused():
    with pytest.raises(InputError, match=r"line 2.*under no question"):
        read(",Use?,Why?\nTrain,Bus,Open-Ended Response\nTrain,,Fast", "a.csv")
