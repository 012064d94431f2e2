import json

import pytest

from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.passages import passages_of
from acamrit_tui.semstat.corpus.questions import matching, questions_of
from acamrit_tui.semstat.correcting.editor import Editor
from acamrit_tui.semstat.passages.question_tables import set_questions
from tools.measure.questions.labelled import INVENTED, Score, invented, score

GUIDE = [
    "How do you travel to work?",
    "What do you like most about the bus service?",
    "What do you dislike most about the bus service?",
    "How would you rate the cost of tickets?",
]
INTERVIEWS = {
    "a.txt": [
        (0, "Hello, can you hear me okay?", "Yes, loud and clear."),
        (1, "So how do you get to work in the morning?", "On the number nine bus."),
        (1, "How long does that take?", "Forty minutes."),
        (2, "And what do you like about the buses?", "They are warm."),
        (3, "What don't you like about them?", "They are late."),
        (3, "Can you give me an example?", "Monday. I waited an hour."),
        (4, "Um, and ticket prices, are they fair?", "Too expensive for me."),
        (0, "Great, thank you for your time.", "You are welcome."),
    ],
    "b.txt": [
        (1, "Tell me about your journey to work.", "I cycle, or take the bus if it rains."),
        (4, "What about the fares, what do tickets cost?", "Two pounds, which is fine."),
        (2, "What's the best thing about the bus service?", "The friendly drivers."),
        (2, "Why is that?", "They wait for you."),
    ],
    "c.txt": [
        (1, "How do you normally travel to work?", "By bus, every day."),
        (3, "What's the worst thing about the bus service?", "The dirty seats."),
        (4, "And the cost of the tickets?", "I have a pass."),
    ],
}


def project(guide, names=INTERVIEWS):
    files = {
        name: "".join(f"<q> {asked}\n<r> {said}\n" for _, asked, said in INTERVIEWS[name])
        for name in names
    }
    return files | {"acamrit.toml": f"guide = {json.dumps(guide)}"}


@pytest.mark.parametrize("names", [[*INTERVIEWS], ["a.txt"], ["b.txt"], ["c.txt"]])
def test_questions_are_matched_though_reworded_skipped_and_reordered(make_corpus, names):
    wanted = [number for name in names for number, _, _ in INTERVIEWS[name]]
    assert passages_of(make_corpus(project(GUIDE, names))).question.tolist() == wanted


def test_a_guide_for_another_study_matches_nothing(make_corpus):
    guide = ["Which medicines were prescribed?", "Describe the garden of your childhood home."]
    assert not passages_of(make_corpus(project(guide))).question.any()


def test_with_no_guide_the_questions_that_recur_are_found(make_corpus):
    corpus = make_corpus(project([]))
    questions, numbers = questions_of(corpus), passages_of(corpus).question.tolist()
    assert "work" in questions.wordings[0]
    assert numbers[1] == numbers[8] == numbers[12] == 1
    assert numbers[3] == numbers[10] > 1


def test_a_found_question_does_not_name_what_only_some_were_asked_about(make_corpus):
    cities = ["Paris", "New York", "Madrid", "Chicago", "Tokyo", "Berlin"]
    talk = "<q> Do you shop at Tesco?\n<r> Yes.\n<q> Have you ever flown to {} on holiday?\n<r> No."
    corpus = make_corpus({f"{n}.txt": talk.format(city) for n, city in enumerate(cities)})
    wanted = ["Do you shop at Tesco?", "Have you ever flown to … on holiday?"]
    assert questions_of(corpus).wordings == wanted


def test_the_match_is_kept_in_the_store_until_the_guide_changes(make_corpus, monkeypatch):
    wanted = passages_of(make_corpus(project(GUIDE))).question.tolist()
    monkeypatch.setattr(matching, "matched", None)
    assert passages_of(make_corpus({})).question.tolist() == wanted
    monkeypatch.undo()
    assert passages_of(make_corpus(project(GUIDE[:2], []))).question.max() == 2


def test_hidden_words_are_never_a_questions_wording(make_corpus):
    files = {
        f"{n}.txt": "<q> Is Ann your secret boss?\n<r> She is.\n<q> And your pay?\n<r> Low."
        for n in "ab"
    }
    corpus = make_corpus(files | {"acamrit.toml": 'hide = ["Is Ann your secret boss?"]'})
    assert questions_of(corpus).wordings == ["And your pay?"]


def test_a_correction_takes_its_probes_and_follows_its_question_in_the_guide(make_corpus):
    corpus = make_corpus(project(GUIDE, ["a.txt"]))
    set_questions(Editor(corpus), {4: 2, 6: 0})
    assert passages_of(corpus).question.tolist() == [0, 1, 1, 2, 2, 2, 0, 0]
    make_corpus(project(["What is your name?", GUIDE[0], GUIDE[1].replace("bus", "buss")], []))
    assert passages_of(Corpus.open(corpus.project)).question[4] == 3
    make_corpus(project(GUIDE[:1], []))
    assert questions_of(Corpus.open(corpus.project)).lost == 1


def test_the_invented_studies_keep_their_score(tmp_path):
    scores = [score(invented(name, tmp_path / name)) for name in INVENTED]
    assert Score(*map(sum, zip(*scores))).f1 > 0.75
