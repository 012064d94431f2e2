"""Small studies, of invented people, in the layouts of survey tools and of tables of turns."""

import tomllib
from pathlib import Path

import pytest

from tests.pipeline.readers.reading import read, roles

STUDIES = Path(__file__).parent / "studies"
RIGHT = tomllib.loads((STUDIES / "right.toml").read_text())


@pytest.mark.parametrize("study", RIGHT)
def test_a_study_is_read_right_as_it_comes(study):
    transcripts = [read(file.read_bytes(), file.name) for file in (STUDIES / study).iterdir()]
    speakers = [own for each in transcripts for own in each.speakers if own.role == "respondent"]
    turns = [turn for transcript in transcripts for turn in roles(transcript)]
    names = {name for speaker in speakers for name in speaker.attributes}
    found = {
        "respondents": len({speaker.declared_id or id(speaker) for speaker in speakers}),
        "words": sum(len(text.split()) for role, text in turns if role == "respondent"),
        "attributes": [name for name in RIGHT[study]["attributes"] if name in names],
        "questions": len({text for role, text in turns if role == "interviewer"}),
    }
    assert {key: found[key] for key in RIGHT[study]} == RIGHT[study]
