import stat

import numpy as np
import pytest

from acamrit_pipeline.errors import UsageError
from acamrit_pipeline.stages.vectors import Vectors
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.decisions import BOUNDS, Decision
from acamrit_tui.semstat.corpus.passages import passages_of
from acamrit_tui.semstat.correcting.editor import Editor
from acamrit_tui.semstat.passages.similarity import like_passage, like_text
from acamrit_tui.semstat.passages.similarity.meanings import meanings_of
from tests.semstat.passages.answers import ANSWERS, numbers_of, survey


@pytest.fixture
def corpus(make_corpus):
    return make_corpus(survey())


def test_a_text_finds_passages_that_share_no_word_with_it(corpus):
    found = like_text(corpus, "too costly")
    assert sorted(found.numbers) == list(range(len(ANSWERS)))
    assert (np.diff(found.likeness) <= 1e-6).all()
    assert ANSWERS.index("I can't afford it.") in found.numbers[:8]
    assert set(found.numbers[:5]) <= set(numbers_of("price"))


def test_a_misspelt_word_is_understood(corpus):
    assert set(like_text(corpus, "expensvie").numbers[:3]) <= set(numbers_of("price"))


def test_a_name_with_no_vector_is_found_by_its_spelling(make_corpus):
    corpus = make_corpus(survey([*ANSWERS, "I always go to the one run by Xqzvwk on my way home."]))
    assert like_text(corpus, "Xqzvwk").numbers[0] == len(ANSWERS)


def test_a_passage_finds_others_like_it_among_those_allowed(corpus):
    own, barred, *_ = numbers_of("parking")[1:]
    found = like_passage(corpus, own, among=np.arange(len(ANSWERS)) != barred).numbers
    assert set(found[:4]) <= set(numbers_of("parking"))
    assert set(range(len(ANSWERS))) - set(found) == {own, barred}


@pytest.mark.parametrize("typed", ["", " ?! ", "word " * 2000])
def test_a_search_for_nothing_or_too_much_is_refused(corpus, typed):
    with pytest.raises(UsageError):
        like_text(corpus, typed)


def test_vectors_are_kept_as_privately_as_the_store_and_made_again_if_damaged(corpus, monkeypatch):
    values, store = meanings_of(corpus).values, corpus.project.store
    kept = store / "derived-vectors.msgpack"
    modes = {stat.S_IMODE(path.stat().st_mode) for path in (kept, *store.glob("segment-*"))}
    assert len(modes) == 1
    with monkeypatch.context() as patch:
        patch.delattr(Vectors, "of_runs")
        assert (meanings_of(Corpus.open(corpus.project)).values == values).all()
    kept.write_bytes(kept.read_bytes()[:-200] + bytes(200))
    assert (meanings_of(Corpus.open(corpus.project)).values == values).all()


def test_trimming_a_passage_changes_no_other_vector(corpus):
    before, start = meanings_of(corpus).values, passages_of(corpus).starts[3]
    Editor(corpus).decide([Decision(BOUNDS, start, start + 2)], "trimmed")
    after = meanings_of(corpus).values
    assert (np.delete(after, [3, 4], axis=0) == np.delete(before, 3, axis=0)).all()
    assert (after[3] != before[3]).any()


def test_a_project_with_no_passage_has_nothing_to_find(make_corpus):
    corpus = make_corpus({"a.txt": "<q> Is anybody there?\n"})
    assert not len(like_text(corpus, "price").numbers)
