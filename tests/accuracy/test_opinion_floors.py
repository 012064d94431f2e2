"""A floor under opinions and tone, on the invented answers in opinions.txt."""

from pathlib import Path

import numpy as np

from acamrit_tui.semstat.passages.opinions import opinions_of
from acamrit_tui.semstat.passages.tone import signs
from tools import score
from tools.train.opinions import markup

SAMPLE = list(markup.read(Path(__file__).with_name("opinions.txt")))


def wanted(number, sentence):
    sides = {mark.group: mark.kind for mark in sentence.marks if mark.kind != markup.SUBJECT}
    return {
        (number, sentence.text[mark.start : mark.stop].split()[-1].lower(), sides[mark.group])
        for mark in sentence.marks
        if mark.kind == markup.SUBJECT
    }


def test_opinions_and_tones_are_above_their_floors(make_corpus):
    answers = "".join(f"<person id=P{n}>\n<r> {own.text}\n" for n, own in enumerate(SAMPLE))
    corpus = make_corpus({"answers.txt": answers})
    found = opinions_of(corpus)
    heads = [wording.split()[-1].lower() for wording in found.wording.tolist()]
    sides = np.where(found.polarity > 0, markup.PRAISE, markup.BLAME).tolist()
    matches = score.Matches()
    matches.add(
        set().union(*(wanted(n, own) for n, own in enumerate(SAMPLE))),
        set(zip(found.passage.tolist(), heads, sides)),
    )
    assert matches.f1 >= 80

    tones = np.array([own.tone for own in SAMPLE])
    is_plain = np.isin(tones, (-1, 0, 1))
    assert np.mean(signs(corpus)[is_plain] == tones[is_plain]) >= 0.8
