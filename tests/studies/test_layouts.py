"""A study is read right if each respondent is one person, with their own words and no others."""

from collections import Counter

import numpy as np
import pytest

from tests.studies.layouts import LAYOUTS
from tests.studies.talk import Study, words_in


def respondents_words(corpus):
    text, people = corpus.text, corpus.people
    speakers = np.repeat(text.turn_speakers, text.turns.length).tolist()
    said = {}
    for speaker, form in zip(speakers, text.tokens.form.tolist()):
        if people.is_respondent[speaker]:
            said.setdefault(people.at_speaker(speaker).id, Counter()).update(words_in(form))
    return said


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_study_is_read_right(layout, make_corpus):
    layout(study := Study())
    corpus = make_corpus(study.files)
    found = respondents_words(corpus)
    wanted, got = (sum(own.values(), Counter()) for own in (study.said, found))
    assert (dict(got - wanted), dict(wanted - got)) == ({}, {}), "words gained, words lost"
    assert sum(person.role == "respondent" for person in corpus.people.all) == len(study.said)
    assert all(words in found.values() for words in study.said.values())
