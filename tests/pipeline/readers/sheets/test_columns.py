"""Each column's use: as its values show it, as it is doubted, and as the settings give it."""

import csv
import io
import random

import pytest

from acamrit_pipeline.errors import InputError
from tests.pipeline.readers.reading import notes, read, roles, said, xlsx

THINGS = ["bus", "driver", "fare", "seat", "stop", "app", "route", "queue", "ticket", "timetable"]
FAULTS = ["too dear", "always late", "very dirty", "not for me", "much better now", "hard to find"]
ANSWERS = [f"The {thing} is {fault}" for fault in FAULTS for thing in THINGS]
OPTIONS = ["I have no car of my own", "It is cheap, or so they say", "It stops at the door"]
TALK = ["How was the bus?", "It was late again.", "Why was that?", "There were works on the road."]


def sheet(*rows, columns=None):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return read(text.getvalue(), "a.csv", columns)


def questions(transcript):
    return list(dict.fromkeys(text for role, text in roles(transcript) if role == "interviewer"))


def answers(transcript):
    return [text for role, text in roles(transcript) if role == "respondent"]


def respondents(transcript):
    return [speaker for speaker in transcript.speakers if speaker.role == "respondent"]


def doubts(transcript):
    return [(doubt.subject, doubt.guess) for doubt in transcript.doubts]


@pytest.mark.parametrize("joint", [", ", ";", "|"])
def test_combinations_of_a_few_options_are_closed_even_with_some_written_in(joint):
    chance = random.Random(joint)
    ticked = [joint.join(chance.sample(OPTIONS, chance.randint(1, 3))) for _ in ANSWERS]
    ticked[7] += f"{joint}my bike was stolen from outside the house"
    transcript = sheet(("x1", "x2"), *zip(ticked, ANSWERS))
    assert (answers(transcript), doubts(transcript)) == (ANSWERS, [])
    assert respondents(transcript)[0].attributes == {"x1": ticked[0]}


def test_answers_that_are_mostly_no_are_still_open():
    cells = ["No", "None", "no"] * 20 + ANSWERS[:6]
    assert answers(sheet(("id", "q9"), *enumerate(cells))) == cells


def test_a_close_call_is_a_doubt_until_the_settings_decide_it():
    rows = [("Why do you ride?", "Anything else?"), *zip(OPTIONS * 20, ANSWERS)]
    guessed = sheet(*rows)
    assert doubts(guessed) == [("Why do you ride?", "attribute")]
    assert guessed.doubts[0].sample == tuple(OPTIONS)
    for use, asked in [("talk", 2), ("attribute", 1), ("ignore", 1)]:
        told = sheet(*rows, columns={"why do you ride": use})
        assert (len(questions(told)), doubts(told)) == (asked, [])
        assert bool(respondents(told)[0].attributes) == (use == "attribute")


def test_a_follow_up_has_the_wording_of_its_question():
    header = ("Do you like the bus?", "Why?", "Do you like the tram?", "Why?")
    transcript = sheet(header, *(("Yes", a, "No", b) for a, b in zip(ANSWERS, ANSWERS[30:])))
    assert questions(transcript) == ["Do you like the bus? - Why?", "Do you like the tram? - Why?"]


def test_notes_and_cleaned_copies_are_not_talk():
    rows = [(text, text.lower(), f"Seems upset about {text[4:]}") for text in ANSWERS]
    assert answers(sheet(("said", "clean", "jm"), *rows)) == ANSWERS


def test_a_row_that_is_repeated_for_a_second_code_counts_once():
    rows = [("R1", ANSWERS[0], "Cost"), ("R1", ANSWERS[0], "Bus"), ("R2", ANSWERS[1], "Cost")]
    assert answers(sheet(("id", "comment", "theme"), *rows)) == ANSWERS[:2]


def test_where_a_row_is_an_answer_a_closed_question_is_still_an_attribute():
    asked = [(f"P{n}", "Age?", 20 + n) for n in range(5)]
    asked += [(f"P{n}", "Why?", ANSWERS[n]) for n in range(5)]
    transcript = sheet(("id", "question", "answer"), *asked)
    assert answers(transcript) == ANSWERS[:5]
    assert respondents(transcript)[1].attributes == {"age?": "21"}


def test_a_grid_with_a_column_for_each_person():
    transcript = sheet(("", "P1", "P2"), ("Why?", *ANSWERS[:2]), ("What else?", *ANSWERS[20:22]))
    assert said(transcript)[2:4] == [("Question", "What else?"), ("P1", ANSWERS[20])]


@pytest.mark.parametrize(
    ("heading", "labels"), [("condition", "AB"), ("role", ("teacher", "pupil")), ("x", "MF")]
)
def test_a_column_that_alternates_in_a_survey_holds_no_speakers(heading, labels):
    chosen = list(labels) * 30 if heading != "role" else random.Random(1).choices(labels, k=60)
    transcript = sheet((heading, "text"), *zip(chosen, ANSWERS))
    assert (transcript.format, len(respondents(transcript))) == ("survey", 60)


def turns(interviews=3):
    return [(k, f"site {k}", n, n % 2, TALK[n]) for k in range(interviews) for n in range(4)]


def test_a_table_of_turns_is_known_by_its_values_alone():
    transcript = sheet("abcde", *turns())
    assert [own.attributes for own in respondents(transcript)] == [
        {"b": f"site {k}"} for k in range(3)
    ]
    assert answers(transcript) == TALK[1::2] * 3


def test_the_settings_give_a_table_of_turns_its_columns():
    uses = {"a": "ignore", "b": "id", "d": "speaker", "e": "talk"}
    transcript = sheet("abcde", *turns(), columns=uses)
    found = [(own.declared_id, own.attributes) for own in respondents(transcript)]
    assert (found, doubts(transcript)) == ([(f"site {k}", {}) for k in range(3)], [])
    assert sheet("abcde", *turns(), columns={"d": "attribute"}).format != "table of turns"


def test_the_topics_of_one_interview_do_not_part_it():
    rows = [(topic, "IR"[n % 2], TALK[n]) for topic in ("Bus", "Tram") for n in range(4)]
    assert len(respondents(sheet(("topic", "speaker", "text"), *rows))) == 1


def test_a_turn_that_several_people_coded_counts_once():
    rows = [("IR"[n % 2], TALK[n % 4], coder) for n in range(8) for coder in "ab"]
    assert answers(sheet(("speaker", "text", "annotator_id"), *rows)) == TALK[1::2] * 2


@pytest.mark.parametrize(
    "rows",
    [
        [("Interviewer", "Participant"), TALK[:2], TALK[2:]],
        [("Question", "Answer", "Comments"), (*TALK[:2], "Good to quote"), (*TALK[2:], "")],
        [("line", "text"), *((n, f"{'IR'[n % 2]}: {text}") for n, text in enumerate(TALK))],
        [("id", "dialogue"), (7, "Doctor: {}\nPatient: {} Doctor: {}\nPatient: {}".format(*TALK))],
    ],
    ids=["a column each", "question and answer", "labels in cells", "an interview in a cell"],
)
def test_turns_that_have_no_column_of_speakers(rows):
    transcript = sheet(*rows)
    assert (answers(transcript), len(respondents(transcript))) == (TALK[1::2], 1)


def test_a_sheet_that_repeats_answers_or_is_about_the_study_is_left_out():
    book = xlsx(
        Codebook=[["code", "meaning"], *([n, f"Use this when {a}"] for n, a in enumerate(ANSWERS))],
        All=[["Why?"], *([answer] for answer in ANSWERS[:6])],
        Best=[["Why?"], *([answer] for answer in ANSWERS[:2])],
        Late=[["Why?"], *([answer] for answer in ANSWERS[6:8])],
    )
    transcript = read(book, "a.xlsx")
    assert answers(transcript) == ANSWERS[:8]
    assert len({speaker.label for speaker in respondents(transcript)}) == 8
    assert "“Best”, which repeats" in notes(transcript, "left out")


def test_a_sheet_of_people_describes_those_in_another():
    book = xlsx(
        People=[["id", "age"], ["P1", 34], ["P2", 51]],
        Talk=[["speaker", "text"], *zip(["I", "P1", "I", "P2"], TALK)],
    )
    assert [own.attributes["age"] for own in respondents(read(book, "a.xlsx"))] == ["34", "51"]


def test_a_paragraph_in_a_cell_is_no_unclosed_quotation_mark():
    assert answers(read('id,Why?\n1,"Late,dear\nand,slow."\n', "a.csv")) == ["Late,dear\nand,slow."]
    with pytest.raises(InputError, match="line 2"):
        read('id,a,b,Why?\n1,1,1,"Late\n2,2,2,It is 5"\n', "a.csv")


def test_tiers_exported_as_text_need_no_roles_for_names():
    rows = [("Jo", 1, TALK[0]), ("JO", 5, TALK[2]), ("Ann", 3, TALK[1]), ("Ann", 7, TALK[3])]
    lines = (f"{who}\t\t00:00:0{at}.000\t00:00:0{at + 1}.000\t{text}\n" for who, at, text in rows)
    assert said(read("Plot 4\n\n" + "".join(lines))) == list(zip(["Jo", "Ann"] * 2, TALK))
