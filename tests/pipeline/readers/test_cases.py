"""Small files, of invented people, that were once read wrongly."""

import re
import shutil
from pathlib import Path

import pytest

from acamrit_pipeline.errors import InputError
from acamrit_pipeline.readers.shared.marks import MARK
from tests.pipeline.readers.reading import notes, read, roles, said

CASES = Path(__file__).parent / "cases"


def transcripts(case):
    files = (file for file in sorted((CASES / case).iterdir()) if file.suffix != ".toml")
    return [read(file.read_bytes(), file.name) for file in files]


def words(transcript, role="respondent"):
    text = " ".join(text for own, text in roles(transcript) if own == role)
    return re.findall(r"[\w’£]+", MARK.sub("", text).lower())


def respondents(transcript):
    return [speaker for speaker in transcript.speakers if speaker.role == "respondent"]


@pytest.mark.parametrize(
    ("case", "people", "counted", "not_counted"),
    [
        ("analyst-notes", 1, "late friendly", "angry contradicts control kindness"),
        ("mixed-encoding", 1, "don’t can’t café £5", "â"),
        ("surveymonkey-boxes", 4, "fares", ""),
        ("one-sheet", 5, "cheap winter", ""),
        ("word-textbox", 1, "traffic", "why"),
        ("word-hidden", 1, "traffic", "secretword quill"),
        ("word-placeholder", 1, "late", "click"),
        ("rtf-table", 1, "second", "ann interviewer"),
        ("pdf-table", 1, "dirty before", "ann today say"),
        ("pdf-no-editing", 1, "dirty", "today"),
        ("qualtrics", 3, "dirty", "test york chrome"),
        ("dash-srt", 1, "waited ages", "i1 b an8"),
        ("deepgram-json", 1, "dirty", "today"),
        ("aws-json", 1, "dirty", "today"),
        ("rev-json", 1, "dirty", "today"),
        ("elevenlabs-json", 1, "dirty", "today"),
        ("assembly-json", 1, "dirty today", ""),
        ("chat-replacement", 1, "driver rude bad", "wude b"),
        ("tei-choice", 1, "doctor late cold yes", "great dr old"),
        ("turn-table", 6, "friends", "demonstration thanks"),
        ("turn-table-title", 8, "diary", "film worries"),
        ("redaction", 1, "banks", "xx xxx xxxx xxxxx"),
        ("closed-question", 30, "trees", "specify cycle"),
        ("elan-tabs", 1, "six spring", "00 ann rent"),
        ("tracked-rtf", 1, "late road", "quill secretword andlate footnote coder http"),
        ("hidden-text", 1, "late friendly", "early hidden husband"),
    ],
)
def test_what_the_respondents_say(case, people, counted, not_counted):
    for transcript in transcripts(case):
        assert len(respondents(transcript)) == people
        assert set(counted.split()) <= set(words(transcript))
        assert not set(not_counted.split()) & set(words(transcript))


@pytest.mark.parametrize(
    ("case", "asked", "answered"),
    [
        ("word-autonumber", 20, 26),
        ("word-autolabel", 20, 26),
        ("word-strong", 20, 26),
        ("analyst-notes", 7, 9),
        ("highlighted-vtt", 0, 5),
        ("maus-textgrid", 0, 3),
        ("elan-tabs", 11, 9),
    ],
)
def test_how_much_each_side_says(case, asked, answered):
    for transcript in transcripts(case):
        assert (len(words(transcript, "interviewer")), len(words(transcript))) == (asked, answered)


def test_a_quotation_mark_that_swallows_rows_is_refused_by_line():
    with pytest.raises(InputError, match="line 2: a quotation mark"):
        transcripts("stray-quote")


def test_a_tick_box_is_not_filed_under_the_open_question_before_it():
    first, _ = respondents(*transcripts("surveymonkey-reversed"))
    assert first.attributes == {"train": "Train", "which do you use?": "Bus", "age": "30"}


def test_every_box_of_an_open_question_is_an_answer():
    assert words(*transcripts("surveymonkey-boxes")).count("fares") == 4


def test_a_closed_question_is_an_attribute_however_long_its_options():
    travel = respondents(*transcripts("closed-question"))[0].attributes
    assert travel["how do you usually get to work?"] == "I walk or cycle all the way from my home"


def test_tiers_are_put_in_the_order_of_their_times():
    assert [who for who, _ in said(*transcripts("elan-tabs"))] == ["Interviewer", "Ann"] * 2


def test_what_is_left_out_is_counted_and_never_quoted():
    rtf, word = (notes(transcript, "left out") for transcript in transcripts("hidden-text"))
    assert rtf == "deleted text: 1 word hidden text: 1 word"
    assert word == "text that is struck out: 5 words hidden text: 3 words"


def test_a_redaction_shows_as_a_mark():
    assert "and we sell [XXXX XXX XXXXX XX XXXXXX] to" in transcripts("redaction")[0].turns[1].text


@pytest.mark.parametrize("case", ["turn-table", "turn-table-roles"])
def test_each_interview_in_a_table_has_its_own_people(case, cli, tmp_path):
    folder = shutil.copytree(CASES / case, tmp_path / case)
    people = cli("people", folder, "--format=json").rows
    clients = [person for person in people if person["role"] == "respondent"]
    assert [person["attributes"]["quality"] for person in clients] == ["low", "high"] * 3
    assert all("client" in person["id"] for person in clients)
