"""Dialogue data sets, however their JSON nests the turns."""

import json

import pytest

from acamrit_pipeline.errors import InputError
from tests.pipeline.readers.reading import read, roles, xlsx

TALKS = {
    name: [
        ("assistant", "How was the bus for you?"),
        ("user", f"I found it {name} on the whole."),
        ("assistant", "Why do you say so?"),
        ("user", f"My driver was {name} as well."),
    ]
    for name in ("slow", "kind")
}
ANSWERS = [text for turns in TALKS.values() for who, text in turns if who == "user"]
BRIEF = [{"role": "system", "content": "You ask people about the buses that they take."}]


def as_objects(turns):
    return [{"role": who, "content": text} for who, text in turns]


LAYOUTS = {
    "messages": [{"messages": BRIEF + as_objects(own)} for own in TALKS.values()],
    "by name": {name: {"log": as_objects(own)} for name, own in TALKS.items()},
    "lists by name": {name: as_objects(own) for name, own in TALKS.items()},
    "wrapped": {"version": 1, "data": [{"turns": as_objects(own)} for own in TALKS.values()]},
    "lists of lists": [as_objects(own) for own in TALKS.values()],
    "columns": [dict(zip(("speaker", "utt"), zip(*own))) for own in TALKS.values()],
    "labelled": [{"lines": [": ".join(turn) for turn in own]} for own in TALKS.values()],
    "pairs": [{"turns": own} for own in TALKS.values()],
    "flat": [
        {"conversation_id": name, "speaker": who, "text": text}
        for name, own in TALKS.items()
        for who, text in own
    ],
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_conversation_has_its_own_people(layout):
    transcript = read(json.dumps(LAYOUTS[layout]), "a.json")
    assert [text for role, text in roles(transcript) if role == "respondent"] == ANSWERS
    assert len(transcript.speakers) == 4


def test_json_may_have_a_value_on_each_line():
    lines = [json.dumps(own) for own in LAYOUTS["messages"]]
    assert len(read("\n".join(lines), "a.jsonl").turns) == 8
    with pytest.raises(InputError, match="3"):
        read("\n".join([*lines, "{oops"]), "a.jsonl")


def test_answers_are_a_survey_but_a_programs_messages_are_not():
    rows = [{"id": f"r{n}", "comment": text} for n, text in enumerate(ANSWERS)]
    assert read(json.dumps(rows), "a.json").format == "survey"
    rows = [{"id": f"r{n}", "comment": f"The file {n} was not found."} for n in range(4)]
    assert not read(json.dumps(rows), "a.json").turns


@pytest.mark.parametrize("written", [json.dumps, repr])
def test_a_cell_may_have_a_list_of_messages(written):
    rows = [[name, written(BRIEF + as_objects(own))] for name, own in TALKS.items()]
    transcript = read(xlsx(Chats=[["id", "messages"], *rows]), "a.xlsx")
    assert [text for role, text in roles(transcript) if role == "respondent"] == ANSWERS


def test_each_row_may_have_questions_of_its_own():
    rows = [[f"p{n}", *(text for _, text in own)] for n, own in enumerate(TALKS.values(), 1)]
    headings = ["id", "question_1", "answer_1", "question_2", "answer_2"]
    said = [text for _, text in roles(read(xlsx(Chats=[headings, *rows]), "a.xlsx"))]
    assert said == [text for own in TALKS.values() for _, text in own]
