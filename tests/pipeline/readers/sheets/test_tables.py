import pytest

from acamrit_pipeline.errors import InputError
from acamrit_pipeline.readers.sheets.respondents import read_respondents
from tests.pipeline.readers.reading import notes, read, roles, said, xlsx


def people(transcript):
    found = (speaker for speaker in transcript.speakers if speaker.role == "respondent")
    return [(speaker.declared_id, speaker.attributes) for speaker in found]


@pytest.mark.parametrize(
    "content",
    [
        'ID,Name,Age,Children\nR07,Ann Lee,34,"2,4"\nR08,,,\n',
        "\ufeffsep=;\r\nWave 1;;;\r\n\r\nid ; name;AGE;children\r\n;;;\r\n"
        "R07;Ann  Lee; 34 ;2,4\r\nR08",
        "Age\tChildren\tFirst name\tSurname\tRespondent ID\n"
        "34.0\t2,4\tAnn\tLee\tR07\nN/A\t\t\t\tR08",
        'Exported:,5 May\nParticipant,name,age,children\nR07,Ann Lee,34,"2,4"\nR08\n',
        'About,,Facts,\nid,name,age,children\n,,(years),\nR07,Ann Lee,34,"2,4"\nR08\nTotal,,2,',
        xlsx(
            Notes=[["Wave 1"]],
            People=[
                ["People"],
                [],
                [None, "id", "name", "age", "children"],
                [None, "R07", "Ann Lee", 34.0, "2,4"],
                [None, "R08"],
            ],
        ),
    ],
    ids=range(6),
)
def test_respondent_sheets_read_alike(content):
    rows = read_respondents(content.encode() if isinstance(content, str) else content, "r")
    assert [row[1:] for row in rows] == [
        ("R07", "Ann Lee", "", {"age": "34", "children": "2,4"}),
        ("R08", "", "", {}),
    ]


def test_the_first_column_is_the_id_unless_a_heading_says_otherwise():
    assert read_respondents(b"key,age\n7,34", "r.csv") == [(2, "7", "", "", {"age": "34"})]
    assert read_respondents(b"age,File\n34,a.txt", "r.csv") == [(2, "", "", "a.txt", {"age": "34"})]


@pytest.mark.parametrize(
    ("text", "line"),
    [("id,kids\nR1,1\nR2,2,4", 3), ('id,job\nR1,"cook\nR2,vet', 2), ("id,Age,age\nR1,1,2", 1)],
)
def test_an_ambiguous_sheet_is_refused_by_line(text, line):
    with pytest.raises(InputError) as caught:
        read_respondents(text.encode(), "r.csv")
    assert caught.value.line == line


@pytest.mark.parametrize("header", ["id,answer\n", "id,What did you think?\n", "id,q1\n", ""])
def test_a_quoted_comma_is_one_answer_and_a_short_row_has_none(header):
    transcript = read(header + '7,"cheap, but loud"\n8\n', "a.csv")
    assert [pair for pair in said(transcript) if pair[0] != "Question"] == [
        ("7", "cheap, but loud")
    ]
    assert "1 of 2" in notes(transcript, "left out")


ROWS = [
    ["Timestamp", "Email", "Age", "How was it?", "How likely are you to return?", "Job"],
    [
        "5/1/2024 10:00",
        "a@example.org",
        34,
        "It was late again.",
        "Not at all likely",
        "head of a school",
    ],
    ["5/1/2024 11:00", "b@example.org", 51, "Fine", "Very likely", "vet"],
]


@pytest.mark.parametrize("name", ["a.csv", "a.tsv", "a.xlsx"])
def test_short_columns_are_attributes_and_questions_are_turns(name):
    text = "\n".join(("," if name == "a.csv" else "\t").join(map(str, row)) for row in ROWS)
    transcript = read(xlsx(Answers=ROWS) if name == "a.xlsx" else text, name)
    assert roles(transcript) == [
        *(("interviewer", "How was it?"), ("respondent", "It was late again.")),
        *(("interviewer", "How was it?"), ("respondent", "Fine")),
    ]
    traits = {"age": "51", "how likely are you to return?": "Very likely", "job": "vet"}
    assert people(transcript)[1] == ("", traits)


@pytest.mark.parametrize(
    "text",
    [
        "id,How was it?\n1,Great\n2,Slow service",
        "participant,age,time,response\nP1,34,10:30,Great\nP2,51,11:30,Slow service",
        "answer\nGreat\nSlow service",
    ],
)
def test_very_short_answers_are_still_a_survey(text):
    transcript = read(text, "a.csv")
    answers = [text for role, text in roles(transcript) if role == "respondent"]
    assert (answers, len(people(transcript))) == (["Great", "Slow service"], 2)


def test_row_numbers_are_not_declared_ids():
    assert people(read("id,comment\n1,Slow\n2,Dear", "a.csv")) == [("", {}), ("", {})]


@pytest.mark.parametrize(
    "text",
    [
        "StartDate,ResponseId,Q1,Q2\nStart Date,Response ID,Age,And the bus?\n"
        + ",".join(
            f'"{{""ImportId"":""{i}""}}"' for i in ("startDate", "_recordId", "QID1", "QID2_TEXT")
        )
        + "\n2024-05-01,R_1a,34,Slow\n",
        "\ufeffV1,V8,Q1,Q2,\nResponseID,StartDate,Age,And the bus?,\nR_1a,2024-05-01,34,Slow.,\n",
        "Respondent ID,Age,,And the bus?\n,20,34,Open-Ended Response\nR_1a,,34,Slow\n",
        "Respondent ID,Age,And the bus?\n,Response,Open-Ended Response\nR_1a,34,Slow\n",
    ],
)
def test_survey_tools_header_rows(text):
    transcript = read(text, "a.csv")
    assert [turn.text.rstrip(".") for turn in transcript.turns] == ["And the bus?", "Slow"]
    assert people(transcript) == [("R_1a", {"age": "34"})]


def test_a_row_an_answer_gives_one_person_an_id():
    text = "id,question,answer\nR7,Bus?,Slow\nR7,Fare?,Dear\nR8,Bus?,Fine"
    assert said(read(text, "a.csv"))[2:4] == [("Question", "Fare?"), ("R7", "Dear")]


@pytest.mark.parametrize(
    ("content", "name"),
    [
        ('Speaker,Start Time,End Time,Text\nI,0:01,0:02,Why?\nR,0:02,0:04,"Late, again."', "a.csv"),
        ("line;who;utterance\n1;Interviewer;Why?\n2;Ann;Late, again.", "a.csv"),
        ("speaker\ttext\nI\tWhy?\nR\tLate, again.", "a.txt"),
        ("Interviewer\tWhy?\nAnn\tLate, again.", "a.tsv"),
        (
            xlsx(
                Talk=[
                    ["Name", "Role", "Text"],
                    ["Jo", "moderator", "Why?"],
                    ["Al", "", "Late, again."],
                ]
            ),
            "a.xlsx",
        ),
    ],
    ids=range(5),
)
def test_a_row_a_turn(content, name):
    assert roles(read(content, name)) == [("interviewer", "Why?"), ("respondent", "Late, again.")]


def test_a_label_is_one_person_only_within_one_interview():
    text = "interview,speaker,text\n1,I,Why?\n1,R,Late.\n2,I,Why?\n2,R,Dear."
    assert [s.label for s in read(text, "a.csv").speakers if s.role == "respondent"] == [
        "R (1)",
        "R (2)",
    ]


def test_a_row_a_timed_word():
    text = (
        "speaker\tutterance\tstart\tend\tword\nme900\t1\t0.5\t1\tit\nme900\t1\t\t\t{@@}\n"
        "me900\t1\t1\t2\t<was>\nme900\t2\t3\t4\tso\nfe901\t3\t4\t5\tyes\n"
    )
    transcript = read(text, "a.tsv")
    assert said(transcript) == [("me900", "it [noise] was"), ("me900", "so"), ("fe901", "yes")]
    assert transcript.timings[:2] == [(0, 0.5, 1, 1), (0, 1, 2, 1)]
    assert people(transcript) == [("me900", {}), ("fe901", {})]
