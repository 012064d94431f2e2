import shutil

import pytest

from acamrit_pipeline.errors import InputError
from acamrit_tui.export.privacy.pseudonyms import FILE, Pseudonyms, forget_absent


def talk(name):
    return f"Jo Marsh: Why?\n{name}: I am {name} and I like tea.\n"


def test_a_pseudonym_keeps_the_users_own_number(make_corpus):
    files = {
        "Interview 11.txt": "Jo Marsh: Why?\nR: Tea.\n",
        "Interview 2 (5 May 2024).txt": talk("Ann Lee"),
        "wave 2/Interview 2.txt": talk("Bob Ray"),
        "R07.txt": "Jo Marsh: Why?\nR: Coffee.\n",
        "Cy Dunn.txt": talk("Cy Dunn"),
    }
    pseudonyms = Pseudonyms(make_corpus(files))
    assert pseudonyms.of_person == {
        "Jo Marsh": "Interviewer 1",
        "Interview 11": "Respondent 11",
        "Ann Lee": "Respondent 2",
        "Bob Ray": "Respondent 2b",
        "R07": "R07",
        "Cy Dunn": "Respondent A",
    }
    assert pseudonyms.of_document["Interview 11.txt"] == "Interview 11.txt"
    assert pseudonyms.of_document["Cy Dunn.txt"] == "file-A"


def test_pseudonyms_outlast_new_files_renames_withdrawals_and_the_store(make_corpus):
    corpus = make_corpus({"meg.txt": talk("Meg Orr"), "zed.txt": talk("Zed Fox")})
    root, before = corpus.project.root, Pseudonyms(corpus)
    shutil.rmtree(corpus.project.store)
    after = Pseudonyms(make_corpus({"abe.txt": talk("Abe Kay")}))
    assert before.of_person.items() < after.of_person.items()
    assert before.of_document.items() < after.of_document.items()
    (root / "zed.txt").rename(root / "aa.txt")
    (root / "meg.txt").unlink()
    forget_absent(make_corpus({}).project)
    assert Pseudonyms(make_corpus({"bea.txt": talk("Bea Low")})).of_person == {
        "Jo Marsh": "Interviewer 1",
        "Zed Fox": "Respondent 2",
        "Abe Kay": "Respondent 3",
        "Bea Low": "Respondent 4",
    }
    assert "Zed" not in (root / FILE).read_text()


def test_a_damaged_list_is_named(make_corpus):
    with pytest.raises(InputError, match=f"{FILE}: is damaged"):
        Pseudonyms(make_corpus({"a.txt": talk("Ann Lee"), FILE: "[]"}))


def test_a_record_number_is_no_code(make_corpus):
    rows = [f"MRN{number},I like the tea and the cake here" for number in (483920, 129004, 771345)]
    corpus = make_corpus({"s.csv": "\n".join(["ID,What do you like here?", *rows])})
    pseudonyms = Pseudonyms(corpus).of_person
    assert [pseudonyms[row[:9]] for row in rows] == ["Respondent 1", "Respondent 2", "Respondent 3"]
