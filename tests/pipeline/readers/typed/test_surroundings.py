"""What stands round and between the turns of a typed transcript, and is nobody's answer."""

import random

import pytest

from tests.pipeline.readers.reading import read, roles
from tests.studies.layouts import LAYOUTS
from tests.studies.talk import Study

TALK = "Marsh: Where were you born?\nLee: In Leeds.\n{}Marsh: What did you do?\nLee: I wove."


def answers(text, name="a.txt"):
    said = " ".join(text for role, text in roles(read(text, name)) if role == "respondent")
    return " ".join(said.split())


@pytest.mark.parametrize(
    "between",
    [
        "Reasons for leaving",
        "EARLY LIFE",
        "Task 2: Find the price.",
        "-----END OF TAPE ONE, SIDE ONE-----",
        "Question 2\nWhy was that?",
        "3. And what about your school?",
        "Transcriber's note: the tape is faint here.",
        "Note: participant hesitated",
        "*Lee points at a photograph*",
    ],
)
def test_between_turns(between):
    assert answers(TALK.format(between + "\n")) == "In Leeds. I wove."


@pytest.mark.parametrize("more", ["Mostly", "And in York", "It was cold", "Price: too high."])
def test_a_last_word_is_still_talk(more):
    assert answers(TALK.format(more + "\n")) == f"In Leeds. {more} I wove."


@pytest.mark.parametrize(
    "front",
    [
        "Lee: An Interview by the Town Archive\nFor study only.\nInterviewer: Jo Marsh\nDate: 1991",
        "INTERVIEW CONDUCTED BY\nBILL HART\nand\nJO MARSH",
        "Present: Marsh (moderator), Lee",
        "Abstract: A weaver recalls the war.\nInterviewed by: Jo Marsh\nPlace: Leeds",
    ],
)
def test_a_header_names_the_interviewer(front):
    marsh, _ = (transcript := read(f"{front}\n{TALK.format('')}")).speakers
    assert marsh.reason == "named as such above the talk" and len(transcript.turns) == 4


def test_a_running_head_with_a_colon_is_no_speaker():
    page = (
        "Marsh: And then?\nLee: We\nmoved\nagain\nRef: X12 Town Museum Page {} of 9\nthat year.\n"
    )
    assert answers("".join(map(page.format, (1, 2, 3)))) == " ".join(
        ["We moved again that year."] * 3
    )


def test_a_long_note_in_brackets_is_one_mark():
    text = answers(f"I: Why?\nR: Tea. [Editor's note: {'a long story ' * 30}] Cake.")
    assert text.startswith("Tea. [Editor's") and text.endswith("] Cake.") and len(text) < 210


def test_a_name_that_is_a_word_still_speaks_in_a_group():
    transcript = read("Mod: Who are you?\nAnn: I'm Ann.\nRaj: I drive.\nEve: I'm retired.")
    assert [speaker.label for speaker in transcript.speakers] == ["Mod", "Ann", "Raj", "Eve"]


def test_sittings_of_one_interview_stay_together():
    text = f"Interview 1\n{TALK.format('')}\nInterview 2\n{TALK.format('')}"
    assert [speaker.label for speaker in read(text).speakers] == ["Marsh", "Lee"]


def test_a_filled_in_guide_is_no_paperwork():
    questions = ["Where do you live?", "What do you do?", "Why do you do it?", "Do you like it?"]
    assert not read("\n".join(questions), "Interview guide.txt").turns
    filled = "\n".join(f"{asked}\nI really could not say." for asked in questions)
    assert answers(filled, "Interview guide P1.txt").count("could not say") == 4


def test_lines_in_any_order_are_read_into_whole_turns():
    lines = []
    for layout in LAYOUTS:
        layout(study := Study())
        texts = [own for own in study.files.values() if isinstance(own, str) and "-->" not in own]
        lines += [line for text in texts[:1] for line in text.split("\n") if line.strip()]
    lines += [
        "Interview 2",
        "Participant ID: P2",
        "Question 1",
        "Name:",
        "(a)",
        "[]",
        "# ",
        "A:",
        "1",
    ]
    shuffler = random.Random(1)
    for _ in range(300):
        pool = shuffler.sample(lines, 6) + lines[-9:]
        transcript = read("\n".join(shuffler.choices(pool, k=shuffler.randint(1, 14))))
        assert {turn.speaker for turn in transcript.turns} == set(range(len(transcript.speakers)))
        assert all(speaker.label and speaker.reason for speaker in transcript.speakers)
