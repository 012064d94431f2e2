"""A table of participants under another name than `respondents`."""

import pytest

from acamrit_tui.semstat.corpus.doubts import doubts
from tests.pipeline.readers.reading import docx, table

TALK = {
    f"P{n}/audio.txt": f"I: How was it?\nR: I thought that my {thing} was late."
    for n, thing in enumerate(("bus", "tram", "train"), 1)
}
ROWS = [["Code", "Age", "Role"], ["P01", "34", "Nurse"], ["P02", "51", "GP"], ["P03", "29", "GP"]]


def lines(rows):
    return "\n".join(map(",".join, rows))


@pytest.mark.parametrize(
    "files",
    [
        {"data/demographics.csv": lines(ROWS)},
        {"table 1.docx": docx(table(*ROWS))},
        {"ages.csv": lines(row[:2] for row in ROWS), "jobs.csv": lines(row[::2] for row in ROWS)},
    ],
)
def test_it_is_found_by_its_rows(make_corpus, files):
    people = make_corpus(TALK | files).people
    found = {own.id: people.attributes_of(own) for own in people.all if own.role == "respondent"}
    assert len(found) == 3 and found["P02"] == {"age": "51", "job role": "GP"}


@pytest.mark.parametrize(
    "files",
    [
        {"items.csv": "no,mean\n1,3.4\n2,2.2\n3,4.0"},
        {"ratings.csv": "id,score\nP1,3\nP1,4\nP2,1\nP3,2"},
        {"people.csv": lines(ROWS), "acamrit.toml": 'skip = ["people.csv"]'},
    ],
)
def test_other_tables_give_no_attributes(make_corpus, files):
    numbered = {name.replace("/audio", ""): text for name, text in TALK.items()}
    assert make_corpus(numbered | files).people.attributes == {}


def test_a_file_for_each_side_of_a_talk_is_a_doubt(make_corpus):
    files = {"1_doctor.txt": "Speaker: Where is it?", "1_patient.txt": "Speaker: In my knee."}
    assert [doubt.cases[0].file for doubt in doubts(make_corpus(files))] == ["1_doctor.txt"]


def test_one_persons_numbered_files_are_theirs(make_corpus):
    names = ["P1 part 1.txt", "P1 part 2.txt", "P2_T1.txt"]
    people = make_corpus(dict(zip(names, TALK.values()))).people
    assert [own.id for own in people.all if own.role == "respondent"] == ["P1", "P2_T1"]
