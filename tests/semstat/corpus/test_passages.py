import random

import numpy as np
import pytest

from acamrit_pipeline.errors import UsageError
from acamrit_tui.semstat.corpus.decisions import BOUNDS, Decision
from acamrit_tui.semstat.corpus.passages import passages_of
from acamrit_tui.semstat.correcting.editor import Editor

TALK = """Interviewer: Now I want to leave the trains and talk for a while about the local buses.
Ann: Mm-hm.
Interviewer: What are they like?
Ann: They are late. [laughs]
Interviewer: Okay, I see.
Ann: And they are dirty.
Interviewer: Do you use them?
Ann: Yeah.
Interviewer: Why?
Ann: I have no car. My secret is here. I walk too.
"""


def read(corpus):
    passages = passages_of(corpus)
    return [(passages.asked(n), passages.text(n)) for n in range(len(passages))]


def by_id(corpus):
    passages = passages_of(corpus)
    return {passages.id(n): passages.text(n) for n in range(len(passages))}


def test_a_listener_ends_neither_an_answer_nor_a_question(make_corpus):
    (asked, said), *others = read(make_corpus({"a.txt": TALK}))
    assert asked.startswith("Now I want") and asked.endswith("local buses. What are they like?")
    assert said == "They are late. [laughs] And they are dirty."
    assert others[0] == ("Do you use them?", "Yeah.")


def test_every_cell_of_a_survey_is_an_answer(make_corpus):
    rows = [f"R{n},The drivers are kind {n},The fares are far too high {n}" for n in range(9)]
    sheet = "\n".join(["id,What do you like?,What do you dislike?", *rows, "R9,ok,um"])
    assert read(make_corpus({"s.csv": sheet}))[-2:] == [
        ("What do you like?", "ok"),
        ("What do you dislike?", "um"),
    ]


def test_hidden_text_is_in_no_passage_and_changes_no_other(make_corpus):
    before = by_id(make_corpus({"a.txt": TALK}))
    settings = 'version = 1\nhide = ["My secret is here.", "What are they like?"]\n'
    corpus = make_corpus({"acamrit.toml": settings})
    assert read(corpus)[0][0].endswith("local buses.")
    after = by_id(corpus)
    assert list(after.values())[2:] == ["I have no car.", "I walk too."]
    assert list(after)[:2] == list(before)[:2]


def test_an_id_outlives_other_changes_and_never_means_other_words(make_corpus):
    before = by_id(make_corpus({"b.txt": TALK}))
    edited = "Interviewer: Who are you?\nAnn: A nurse.\n" + TALK.replace("dirty", "clean")
    corpus = make_corpus({"a.txt": TALK.replace("Ann", "Bob"), "b.txt": edited})
    after, (changed, *kept) = by_id(corpus), before
    assert len(after) == 7
    assert [after[own] for own in kept] == [before[own] for own in kept]
    assert passages_of(corpus).text(passages_of(corpus).find(kept[0].upper())) == "Yeah."
    with pytest.raises(UsageError, match="no passage has the ID"):
        passages_of(corpus).find(changed)


def test_an_id_does_not_pass_to_a_twin(make_corpus):
    twin = "<q> Why?\n<r> Because.\n"
    before = by_id(make_corpus({"a.txt": twin * 2}))
    assert len(before) == 2
    assert not before.keys() & by_id(make_corpus({"a.txt": twin})).keys()


def random_talk(draw):
    words = ["bus", "late", "and", "kind", "fare", "high", "the", "was", "driver"]
    turns = []
    for _ in range(40):
        sizes = draw.choices([1, 4, 12, 30, 70, 200], [4, 8, 8, 3, 1, 1], k=draw.randint(1, 8))
        said = " ".join(" ".join(draw.choices(words, k=size)).capitalize() + "." for size in sizes)
        turns.append(draw.choice(["<q> Mm-hm.", "<q> And why?", f"<r> {said}", f"<r> {said}"]))
    return "\n".join(turns)


@pytest.mark.parametrize("seed", range(3))
def test_passages_cover_each_answer_once_however_they_are_stretched(make_corpus, seed):
    draw = random.Random(seed)
    corpus = make_corpus({f"{n}.txt": random_talk(draw) for n in range(3)})
    text = corpus.text
    answering = np.repeat(corpus.people.is_respondent[text.turn_speakers], text.turns.length)
    sizes = [len(said.split()) for _, said in read(corpus)]
    assert max(sizes) <= 70 and np.median(sizes) > 25
    for _ in range(4):
        passages = passages_of(corpus)
        rows, numbers = passages.rows(np.arange(len(passages)))
        assert rows.tolist() == np.flatnonzero(answering).tolist()
        found = passages.of_tokens(np.arange(len(text.tokens)))
        assert (found[rows] == numbers).all() and (found[~answering] == -1).all()
        assert (passages.find_all(passages.ids(np.arange(len(passages)))) >= 0).all()
        start = draw.randrange(text.documents.tokens[0] - 100)
        Editor(corpus).decide([Decision(BOUNDS, start, start + draw.randint(1, 99))], "stretch")
