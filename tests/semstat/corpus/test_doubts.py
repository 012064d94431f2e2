import pytest

from acamrit_pipeline import sausage
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.doubts import doubts, fixes, settle

CHAT = "Ann: Did you go?\nBob: No. Did you go?\nAnn: I went for a while.\nBob: I wish I had gone."


def interview(asker, answerer, thing):
    return (
        f"{asker}: How did you find the {thing}?\n{answerer}: I thought my {thing} was very dear.\n"
        f"{asker}: Would you use it again?\n{answerer}: I think that I would try the {thing} once."
    )


def press(corpus, key):
    doubt = doubts(corpus)[0]
    fix = next(fix for fix in fixes(doubt) if fix.key == key.lower())
    settle(corpus, doubt, fix, everywhere=key.isupper())
    sausage.update(corpus.project, jobs=1)
    return Corpus.open(corpus.project)


def asking(corpus):
    voices = zip(corpus.people.voices, corpus.people.is_respondent)
    return [f"{voice.document} {voice.label}" for voice, answers in voices if not answers]


@pytest.fixture
def two_by_tom(make_corpus):
    return make_corpus(
        {"a.txt": interview("Tom", "Ann", "bus"), "b.txt": interview("Tom", "Eve", "tram")}
    )


def test_labelled_interviews_raise_none(cli, make_corpus):
    corpus = make_corpus(
        {"a.txt": interview("I", "R", "bus"), "b.txt": interview("Therapist", "Client", "pill")}
    )
    assert doubts(corpus) == []
    assert cli(corpus.project.root, "--headless").out.startswith("study: 2 files")


def test_a_guess_is_shown_once_with_its_lines_and_heads_the_summary(cli, two_by_tom):
    (doubt,) = doubts(two_by_tom, sampled=1)
    assert len(doubt.cases) == 2 and doubt.cases[0].sample[0] == "Tom: How did you find the bus?"
    first, second, *_ = cli(two_by_tom.project.root, "--headless").out.split("\n")
    assert first.startswith("Check 1 guess") and "Tom is taken for the interviewer" in second


@pytest.mark.parametrize(
    ("key", "interviewers", "left"),
    [
        ("y", ["a.txt Tom", "b.txt Tom"], 1),
        ("Y", ["a.txt Tom", "b.txt Tom"], 0),
        ("r", ["b.txt Tom"], 1),
        ("R", [], 0),
        ("s", ["a.txt Ann", "b.txt Tom"], 1),
        ("S", ["a.txt Ann", "b.txt Eve"], 0),
    ],
)
def test_one_key_settles_a_role_here_or_everywhere(two_by_tom, key, interviewers, left):
    corpus = press(two_by_tom, key)
    assert asking(corpus) == interviewers and len(doubts(corpus)) == left


def test_a_tools_code_is_corrected_only_where_it_was_guessed(make_corpus):
    one, two = "Speaker 1", "Speaker 2"
    files = {"a.txt": interview(one, two, "bus"), "b.txt": interview(two, one, "tram")}
    assert asking(press(make_corpus(files), "S")) == ["a.txt Speaker 2", "b.txt Speaker 2"]


def test_a_file_with_no_interviewer_can_be_given_one(make_corpus):
    corpus = make_corpus({"a.txt": CHAT})
    assert "no interviewer was found" in str(doubts(corpus)[0])
    corpus = press(corpus, "i")
    assert asking(corpus) == ["a.txt Ann"] and doubts(corpus) == []


def test_a_speaker_with_a_handful_of_words_can_be_merged(make_corpus):
    talk = "I: Why?\nR: " + "It was late and cold. " * 30 + "\nRavi: So it was."
    corpus = press(make_corpus({"a.txt": talk + "\nI: And?\nR: No."}), "m")
    assert [person.words for person in corpus.people.all] == [2, 154] and doubts(corpus) == []


def test_a_near_copy_can_be_left_out(make_corpus):
    files = {"P1.txt": interview("I", "R", "bus"), "P1 final.txt": interview("I", "R", "coach")}
    corpus = press(make_corpus(files), "o")
    assert corpus.text.documents.name.tolist() == ["P1 final.txt"] and doubts(corpus) == []


def test_recurring_lines_can_be_counted_after_all(make_corpus):
    footer = "\nI gave my consent to all of it."
    corpus = make_corpus({f"{n}.txt": interview("I", "R", n) + footer for n in ("bus", "tram")})
    assert "consent" not in corpus.text.tokens.word.tolist()
    assert press(corpus, "c").text.tokens.word.tolist().count("consent") == 2


def test_people_with_no_row_are_a_doubt(make_corpus):
    corpus = make_corpus({"P2.txt": interview("I", "R", "bus"), "respondents.csv": "id,age\nP1,30"})
    assert "P2 has no row" in str(doubts(corpus)[0]) and doubts(press(corpus, "y")) == []
