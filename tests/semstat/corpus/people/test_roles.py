"""Roles and names as a whole project shows them."""

import pytest

from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.correcting.identity import separate_person


def plain(asker, answerer, thing):
    return (
        f"{asker}: How did you find the {thing}?\n{answerer}: I thought my {thing} was very dear.\n"
        f"{asker}: Would you use it again?\n{answerer}: I think that I would try the {thing} once."
    )


def vague(first, second, thing):
    return f"{first}: The {thing} is always so late.\n{second}: The {thing} is always so full."


def cast(corpus):
    return {person.id: person.role[0] for person in corpus.people.all}


def test_short_forms_of_a_host_are_one_person_across_files(make_corpus):
    files = {"a.txt": plain("Jo Marsh", "Ann Lee", "bus"), "b.txt": vague("JM", "Eve Cox", "tram")}
    files["c.txt"] = plain("Marsh", "Al Day", "ferry")
    assert cast(make_corpus(files)) == {
        "Jo Marsh": "i",
        "Ann Lee": "r",
        "Eve Cox": "r",
        "Al Day": "r",
    }


def test_a_file_that_is_clear_keeps_its_own_roles(make_corpus):
    files = {f"{n}.txt": plain("Tom", "R", n) for n in ("bus", "tram", "ferry")}
    found = cast(make_corpus({**files, "x.txt": plain("Interviewer", "Tom", "taxi")}))
    assert (found["Tom"], found["x: Tom"]) == ("i", "r")


def test_colleagues_who_meet_again_and_again_have_no_interviewer(make_corpus):
    teams = ["Al Day,Bo Eng,Cy Fox", "Bo Eng,Cy Fox,Al Day", "Cy Fox,Al Day,Di Gow"] * 2
    files = {
        f"{n}.txt": "\n".join(f"{who}: Item {n} is still not done." for who in team.split(","))
        for n, team in enumerate(teams)
    }
    assert set(cast(make_corpus(files)).values()) == {"r"}


def test_those_whom_a_corpus_calls_speakers_stay_so_however_many_they_meet(make_corpus):
    chat = "@Begin\n@Participants:\tPS001 Ann Adult, {0} Adult\n"
    chat += "*PS001:\thow are you ?\n*{0}:\tI am well .\n@End"
    files = {f"{n}.cha": chat.format(f"PS10{n}") for n in range(5)}
    assert set(cast(make_corpus(files)).values()) == {"r"}


@pytest.mark.parametrize(
    ("labels", "people"),
    [
        (["ANN LEE", "Lee", "AL", "Ann (F, 34)"], 1),
        (["Participant 1", "P1", "P 01"], 1),
        (["Respondent", "Interviewee", "R"], 1),
        (["Margaret", "Margaret", "Margaret", "Margret"], 1),
        (["Julia", "Julia", "Julia", "Julie"], 2),
        (["Ann", "Ann B", "Ann", "Ann B"], 2),
        (["John (1)", "John (2)"], 2),
        (["Mr Lee", "Mrs Lee"], 2),
        (["Ann Lee", "Ann Cox", "Ann"], 3),
    ],
)
def test_which_labels_are_one_person(make_corpus, labels, people):
    talk = "\n".join(f"I: And then?\n{label}: It was late again." for label in labels)
    assert list(cast(make_corpus({"a.txt": talk})).values()).count("r") == people


def test_a_guessed_merge_can_be_undone_and_a_role_for_one_label_holds_for_all(make_corpus):
    talk = "I: Why?\nAnn Lee: Tea.\nI: And?\nLee: Cake."
    corpus = make_corpus({"a.txt": talk})
    separate_person(corpus, corpus.people.all[1])
    assert len(Corpus.open(corpus.project).people.all) == 3
    corpus = make_corpus({"a.txt": talk, "acamrit.toml": "[roles]\nLee = 'interviewer'"})
    assert cast(corpus)["Ann Lee"] == "i"


def test_a_word_after_which_files_count_up_marks_an_id(make_corpus):
    files = {f"{name}.txt": plain("I", "R", name) for name in ("bus_01", "bus_02", "Ann 3")}
    corpus = make_corpus({**files, "respondents.csv": "id,age\n1,20\n2,30\n3,40"})
    assert corpus.people.unmatched()[0] == ["Ann 3"]


def test_one_who_says_little_beside_narrator_after_narrator_is_of_the_crew(make_corpus):
    def interview(narrator, thing):
        turns = (plain("Interviewer", narrator, f"{thing} {n}") for n in range(5))
        return "Al Day: Rolling.\n" + "\n".join(turns)

    files = {"a.txt": interview("Ann Lee", "bus"), "b.txt": interview("Eve Cox", "tram")}
    assert cast(make_corpus(files))["Al Day"] == "i"
