import pytest

from acamrit_pipeline.errors import InputError
from tests.pipeline.readers.reading import read, roles, said


def test_a_header_may_be_quoted_in_any_case_and_over_lines():
    text = (
        "<PERSON age=59 sex = 'f' Region=\"North West\" job=\n"
        "Origin=Midlands/Central>\n<Q>Why?<r>So."
    )
    transcript = read(text)
    assert transcript.speakers[0].attributes == {
        "age": "59",
        "sex": "f",
        "region": "North West",
        "origin": "Midlands/Central",
    }
    assert roles(transcript) == [("interviewer", "Why?"), ("respondent", "So.")]


def test_each_person_is_a_respondent_and_only_ids_are_declared():
    text = "<person id=R005>\n<r>One.\n<person age=3>\n<r>Two.</r>\n<person>\n<r>Three.\n"
    transcript = read(text + "<person id=R005>\n<r>Four.")
    assert [speaker.declared_id for speaker in transcript.speakers] == ["R005", "", ""]
    assert [(turn.speaker, turn.line) for turn in transcript.turns] == [
        (0, 2),
        (1, 4),
        (2, 6),
        (0, 8),
    ]


def test_entities_stay_and_other_tags_become_marks():
    transcript = read("<r> A caf&eacute; <pause dur=2> <!-- check --><unclear>nearby</unclear>")
    assert said(transcript) == [("Respondent", "A caf&eacute; [pause dur=2] nearby")]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("\n<person age=59\n<q> Why?", 2),
        ("<person age=59\nregion=North West>\n<r> So.", 2),
        ('<person region="North>\n<r> So.', 1),
        ("<person age=5 age=6>\n<r> So.", 1),
        ("<r> So.\n<persn age=5>\n<r> So.", 2),
        ("person age=5>\n<r> So.", 1),
        ("<person age>\n<r> So.", 1),
        ("<person age=59 sex=f", 1),
    ],
)
def test_a_malformed_header_is_refused_by_line(text, line):
    with pytest.raises(InputError) as caught:
        read(text)
    assert (caught.value.file, caught.value.line) == ("a.txt", line)


@pytest.mark.parametrize("name", ["a.xml", "a.sgml", "-"])
def test_the_raw_format_is_known_under_any_name(name):
    assert said(read("<person id=R1>\n<r> So.", name)) == [("R1", "So.")]
