"""Small projects, of invented people, that were once read wrongly."""

import shutil
from pathlib import Path

import pytest


@pytest.fixture
def case(cli, tmp_path):
    class Case:
        def __init__(self, name):
            self.folder = shutil.copytree(Path(__file__).parent / "cases" / name, tmp_path / name)
            self.people = cli("people", self.folder, "--format=json").rows
            self.status = cli("status", self.folder).out

        def who(self, role, key="words"):
            return {row["id"]: row[key] for row in self.people if row["role"] == role}

        def hits(self, query):
            return len(cli("concordance", self.folder, query, "--format=json").rows)

    return Case


def test_only_an_id_in_a_files_name_joins_a_row(case):
    found = case("join-number").who("respondent", "attributes")
    ages = {who: own.get("age") for who, own in found.items()}
    unjoined = dict.fromkeys(["Ann (2)", "Carol 5 May", "Interview 4 part 1"])
    assert ages == {"1": "21", "3": "63", **unjoined}


def test_copies_count_once_and_a_near_copy_is_named(case):
    study = case("duplicate")
    assert study.hits("dear") == 1 and len(study.who("respondent")) == 3
    assert "Ann Lee (1).txt: copy" in study.status and "backup/P02.txt: copy" in study.status
    assert "P02 final.txt: warning: much of its talk is in P02.txt" in study.status


def test_a_point_an_aside_and_an_interjection_are_no_speakers(case):
    study = case("phantom-speakers")
    assert study.who("respondent") == {"backch": 10, "demog: Ann": 9, "lab_note: Ann": 32}
    assert study.hits("dear") == 0


def test_prompts_need_no_question_marks(case):
    assert case("interviewer-counted").who("interviewer") == {"Tom": 11}


def test_interviews_in_one_file_are_read_apart(case):
    found = case("several-interviews").who("respondent", "attributes")
    assert len(found) == 4 and found["P02"] == {"age": "71"}


def test_formats_of_one_recording_count_once(case):
    study = case("whisper-all")
    assert study.who("respondent") == {"ann": 70} and "ann.json is used" in study.status


def test_a_therapist_leads_in_every_file(case):
    found = case("therapist-role").who("respondent", "attributes")
    assert found == {"S1": {"quality": "high"}, "S2": {"quality": "low"}}


def test_status_and_people_agree_about_a_host(case):
    study = case("role-across-files")
    assert list(study.who("interviewer")) == ["Jo Marsh"] and len(study.who("respondent")) == 3
    assert study.status.count("Jo Marsh is taken for the interviewer") == 3


def test_a_header_names_the_interviewer(case):
    study = case("header-names-interviewer")
    assert (study.who("interviewer"), study.who("respondent")) == (
        {"Jo Marsh": 14},
        {"Ann Lee": 22},
    )
    assert study.hits("publish") == 0


def test_a_surname_is_the_full_name(case):
    study = case("full-name-then-surname")
    assert (study.who("interviewer"), study.who("respondent")) == (
        {"JO MARSH": 30},
        {"ANN LEE": 30},
    )


def test_numbered_questions_are_nobodys_answer(case):
    study = case("question-n")
    assert study.hits("packaging") == 0 and len(study.who("respondent")) == 3


def test_an_overlap_is_the_listeners(case):
    study = case("noscribe-overlap")
    assert study.hits("terrible|lovely|S00|pause") == 0
    assert list(study.who("interviewer")) == ["garden: S00"]


def test_t_is_the_teacher(case):
    assert list(case("no-interviewer").who("interviewer")) == ["lesson: T"]
