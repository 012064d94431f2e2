import pytest

from acamrit_pipeline.errors import InputError
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.correcting.identity import merge_people, separate_person, swap_role


def interview(name, interviewer="Interviewer"):
    return (
        f"{interviewer}: How was it?\n{name}: It was fine.\n{interviewer}: Why?\n{name}: The tea.\n"
    )


def respondents(corpus):
    people = corpus.people
    return {p.id: people.attributes_of(p) for p in people.all if p.role == "respondent"}


def test_two_johns_stay_two_and_a_full_name_is_one(make_corpus):
    names = {"a": "John", "b": "John", "c": "Ann Lee", "d": "ANN LEE", "e": "R", "f": "R"}
    corpus = make_corpus({f"{file}.txt": interview(name) for file, name in names.items()})
    assert list(respondents(corpus)) == ["a: John", "b: John", "Ann Lee", "e", "f"]


def test_ids_and_values_match_whatever_their_case_spacing_or_zeros(make_corpus):
    sheet = "id,age,region\nr7, 34 ,north east\nR08,34,North East\nR09,,North  East\nR10,50,South\n"
    files = {f"{n}.txt": f"<person id=R0{n}>\n<r> Tea." for n in (6, 7, 8, 9)}
    corpus = make_corpus({**files, "respondents.csv": sheet})
    assert respondents(corpus) == {
        "R06": {},
        "r7": {"age": "34", "region": "North East"},
        "R08": {"age": "34", "region": "North East"},
        "R09": {"region": "North East"},
    }
    assert corpus.people.unmatched() == (["R06"], ["R10 (line 5)"])


@pytest.mark.parametrize(
    ("file", "label", "sheet"),
    [
        ("P3.txt", "R", "id,sex\nP3,f\nP4,m"),
        ("Interview with P03 final.txt", "R1", "id,sex\nP3,f\nR1,m"),
        ("x.txt", "P3", "id,sex\nP3,f\nP4,m"),
        ("x.txt", "Ann Lee", "name,sex\nann lee,f\nAnn Cox,m"),
        ("wave 1/x.txt", "John", "name,file,sex\nJohn,x.docx,f\nJohn,y.docx,m"),
        ("Ann_Lee.txt", "Speaker 2", "name,sex\nAnn Lee,f\nAnn Cox,m"),
    ],
)
def test_the_sheet_joins_by_id_name_or_file(make_corpus, file, label, sheet):
    corpus = make_corpus({file: interview(label), "respondents.csv": sheet})
    assert list(respondents(corpus).values()) == [{"sex": "f"}]


def test_a_date_in_a_file_name_is_no_id(make_corpus):
    corpus = make_corpus({"2026-03-07.txt": interview("R"), "respondents.csv": "id,sex\n7,f\n8,m"})
    assert list(respondents(corpus).values()) == [{}]


def test_rows_that_disagree_about_a_person_are_refused(make_corpus):
    corpus = make_corpus({"R7.txt": "Tea.", "respondents.csv": "id,age\nR07,34\nr7,43"})
    with pytest.raises(InputError, match="line 3: r7 is on line 2 too, with another age"):
        respondents(corpus)


def test_roles_and_merges_are_saved_and_can_be_undone(make_corpus):
    corpus = make_corpus({"a.txt": interview("John"), "b.txt": interview("Jon")})
    _, john, _, jon = corpus.people.all
    merge_people(corpus, jon, john)
    corpus = Corpus.open(corpus.project)
    assert list(respondents(corpus)) == ["a: John"]
    separate_person(corpus, corpus.people.all[1])
    swap_role(corpus, corpus.people.all[0])
    assert list(respondents(Corpus.open(corpus.project))) == ["a: Interviewer", "a: John", "b: Jon"]


def test_an_alias_names_a_person_in_every_file(make_corpus):
    settings = "[aliases]\nJon = 'John Hay'\nJH = 'John Hay'"
    corpus = make_corpus(
        {"a.txt": interview("Jon"), "b.txt": interview("JH"), "acamrit.toml": settings}
    )
    assert list(respondents(corpus)) == ["John Hay"]


def test_a_name_is_found_surname_first_and_a_device_is_no_full_name(make_corpus):
    names = {"a": "Lee, Ann", "b": "Ann Lee", "c": "Bo's iPhone", "d": "Bo's iPhone"}
    corpus = make_corpus({f"{file}.txt": interview(name) for file, name in names.items()})
    assert list(respondents(corpus)) == ["Lee, Ann", "c: Bo's iPhone", "d: Bo's iPhone"]


def test_a_row_is_found_past_dates_versions_and_missing_spaces(make_corpus):
    files = ["2024-03-01 Interview 5.txt", "int04_v2.txt", "AnnLee.txt"]
    sheet = 'id,name\n1,Al Bo\n2,Cy Dee\n4,Di Eve\n5,Ed Fay\n6,"Lee, Ann"\n'
    corpus = make_corpus({**dict.fromkeys(files, interview("R")), "respondents.csv": sheet})
    assert set(respondents(corpus)) == {"4", "5", "6"}


def test_a_role_that_matches_no_label_is_reported(cli, make_corpus):
    settings = '[roles]\njudy = "interviewer"\n"old.txt: Ann" = "interviewer"\n'
    corpus = make_corpus({"a.txt": interview("Ann", "Judy"), "acamrit.toml": settings})
    result = cli("people", corpus.project.root)
    assert "acamrit.toml: no speaker has the label: old.txt: Ann\n" in result.err
