"""The habits of deposited transcripts: long headers, coded turns, colours and several askers."""

import pytest

from tests.pipeline.readers.reading import docx, read, roles, xlsx

THINGS = ("bus", "train", "tram", "ferry", "taxi", "plane")
PAIRS = [(f"How do you like the {it}?", f"I find my {it} slow and dear.") for it in THINGS]
ANSWERS = [answer for _, answer in PAIRS]


def talk(asker="I", answerer="R"):
    return "".join(f"{asker}: {question}\n{answerer}: {answer}\n" for question, answer in PAIRS)


def answers(transcript):
    return [
        own
        for role, text in roles(transcript)
        if role == "respondent"
        for own in text.split("\n")
        if own
    ]


def respondents(transcript):
    return [speaker for speaker in transcript.speakers if speaker.role == "respondent"]


def coloured(text, properties):
    return f"<w:p><w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r></w:p>"


SAME_ANSWERS = {
    "fields": "IDI CODE: K1\nNAME OF MODERATOR: Grace A.\nNOTE TAKER: Al O.\nAGE: 31\n" + talk(),
    "sections": talk().replace("I: How", "SECTION B: TRAVEL\nI: How"),
    "capitals": talk().replace("I: How", "EVIDENCE OF JO LEE\nON BEHALF OF ACME\nI: How"),
    "key": "Key: R = researcher, N = nurse\n" + talk("R", "N1"),
    "author": talk("Author", "Developer A"),
    "coded turns": "".join(f"Q{n}\tChair: {q}\nAnn: {a}\n" for n, (q, a) in enumerate(PAIRS)),
    "wrapped note": talk() + "(Whereupon, at noon, the\nhearing was closed.)",
    "notes": talk() + "Reflective notes after interview\nI felt that it went well.",
    "caption": "Expert 3\n" + "".join(f"{q}\n{a}\n" for q, a in PAIRS),
    "dashes": "".join(f"- {q}\n- {a}\n" for q, a in PAIRS).replace(PAIRS[3][0], "The ferry, then."),
    "chat": talk("1/3/21, 09:00 - Jo Lee", "1/3/21, 9:01 PM - Ann"),
    "seconds": talk("[0.00s -> 2.50s] SPEAKER_00", "start=2.5s stop=4.0s SPEAKER_01"),
    "actions": talk() + "<clicks on a link>",
    "brackets": talk("(I)", "(P5)").replace(":", ""),
    "student": talk("Student", "Nurse"),
    "questions in capitals": "".join(f"{q.upper()}\n{a}\n" for q, a in PAIRS),
    "XML": '<?xml version="1.0"?><talk>'
    + "".join(f'<t speaker="Jo">{q}</t><t speaker="Ann">{a}</t>' for q, a in PAIRS)
    + "</talk>",
    "long label": talk("[NAME OF RESEARCHER]", "Head of Sales"),
    "stops": talk("F", "S1").replace(":", "."),
    "prompts": "".join(f"{n}. {q}\nPlease explain:\n{a}\n" for n, (q, a) in enumerate(PAIRS, 1)),
    "bars": "".join(f"A|{q}|qy\nB|{a}|sd\n" for q, a in PAIRS),
}


@pytest.mark.parametrize("habit", SAME_ANSWERS)
def test_only_the_answers_are_counted(habit):
    transcript = read(SAME_ANSWERS[habit])
    assert [own for own in answers(transcript) if own[0] != "["] == ANSWERS
    assert len(respondents(transcript)) == 1


@pytest.mark.parametrize(("asked", "said"), [('<w:color w:val="0050C8"/>', ""), ("", "<w:i/>")])
def test_the_look_that_asks_is_the_interviewers(asked, said):
    pairs = [*PAIRS, ("Now for the rest.", "I have no more to say.")]
    blocks = [
        own for q, a in pairs for own in (coloured(q, asked), coloured(a, said), coloured(a, said))
    ]
    assert answers(read(docx(*blocks), "a.docx")) == [a for _, a in pairs for _ in "12"]


def test_a_group_may_have_two_who_ask():
    text = "".join(
        f"{('Kate', 'Rob')[n % 2]}: {q}\nAnn: {a}\nBen: {a}\n" for n, (q, a) in enumerate(PAIRS)
    )
    assert [own.label for own in respondents(read(text))] == ["Ann", "Ben"]


@pytest.mark.parametrize(
    "title", ["Farmer {} (male)", "B.{0} Interview with Tester {1}", "Company {1}", "FILE: {0}.wav"]
)
def test_numbered_cases_are_read_apart(title):
    text = "".join(f"{title.format(n, letter)}\n{talk()}" for n, letter in enumerate("ABC", 1))
    assert len(respondents(read(text))) == 3


def test_fields_above_a_sheet_describe_its_respondent():
    rows = [["Participant", "P1"], ["Age", 31], [], ["Question", "Answer"], *PAIRS]
    transcript = read(xlsx(One=rows), "a.xlsx")
    assert answers(transcript) == ANSWERS
    assert [own.attributes["age"] for own in respondents(transcript)] == ["31"]


def test_a_grid_may_have_numbers_before_its_questions_and_notes_after_its_people():
    rows = [[n, q, *(f"{a} I am P{who}." for who in "123"), ""] for n, (q, a) in enumerate(PAIRS)]
    transcript = read(xlsx(One=[["No", "Question", "P1", "P2", "P3", "Notes"], *rows]), "a.xlsx")
    assert [own.label for own in respondents(transcript)] == ["P1", "P2", "P3"]


def test_a_blank_id_is_the_one_above_where_a_row_is_one_answer():
    rows = [
        [who * (not n), q, f"{a} {who}"] for who in ("E1", "E2") for n, (q, a) in enumerate(PAIRS)
    ]
    transcript = read(xlsx(One=[["Interviewee", "Question", "Answer"], *rows]), "a.xlsx")
    assert [own.label for own in respondents(transcript)] == ["E1", "E2"]
