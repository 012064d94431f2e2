"""Which stages a correction runs again, and that a stage added to the order is kept right."""

import random

import numpy as np
import pytest

from acamrit_pipeline.stages import order
from acamrit_pipeline.text.tables import DOCUMENT, TURN, Tokens
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.correcting.editor import Editor

TALK = """\
I: How is the pushchair on the bus?
R: The handle is not very good. It wobbles.
I: [laughs]
R: We sold the cot.
I: And the kettle?
R: My sister has the toaster now.
"""


def row_of(corpus, word):
    return np.flatnonzero(corpus.text.tokens.word.isin({word}))[:1]


@pytest.fixture
def add_stage(monkeypatch):
    def add(column, run, needs, **options):
        stage = order.Stage(column, run, needs, (column,), **options)
        monkeypatch.setitem(Tokens.__annotations__, column, "Ints")
        monkeypatch.setattr(order, "STAGES", (*order.STAGES, stage))

    return add


def mark_nouns(tokens, _):
    tokens.is_noun = tokens.pos.test(lambda tag: tag.startswith("N"))


def nouns_in_last_turn(tokens):
    turn = tokens.numbers(TURN)
    before = np.roll(np.bincount(turn, tokens.is_noun), 1)
    before[tokens.boundary[tokens.starts(TURN)] == DOCUMENT] = 0
    return before[turn].astype(np.uint8)


def count_asked(tokens, _):
    tokens.asked = nouns_in_last_turn(tokens)


def test_a_new_stage_is_stored_and_runs_again_after_a_correction(add_stage, make_corpus):
    add_stage("is_noun", mark_nouns, ("pos",))
    corpus = make_corpus({"a.txt": TALK})
    editor, row = Editor(corpus, "ann"), row_of(corpus, "pushchair")
    assert corpus.text.tokens.is_noun[row]
    editor.set(row, {"pos": "JJ"})
    assert not corpus.text.tokens.is_noun[row]
    assert not Corpus.open(corpus.project).text.tokens.is_noun[row]
    editor.undo()
    assert corpus.text.tokens.is_noun[row]


def test_a_stage_that_looks_at_the_turn_before_is_kept_right(add_stage, make_corpus):
    add_stage("is_noun", mark_nouns, ("pos",))
    add_stage("asked", count_asked, ("boundary", "is_noun"), turns_before=1)
    corpus = make_corpus({"a.txt": TALK, "b.txt": TALK.replace("kettle", "lamp")})
    editor, chance = Editor(corpus, "ann"), random.Random(1)

    def check(tokens):
        assert tokens.asked.tolist() == nouns_in_last_turn(tokens).tolist()

    for step in range(24):
        if step in (5, 14):
            word = {5: "pushchair", 14: "toaster"}[step]
            editor.split(int(row_of(corpus, word)[0]), f"{word[:4]} {word[4:]}")
        elif step % 4 == 3:
            editor.undo()
        else:
            row = chance.randrange(len(corpus.text.tokens))
            editor.set(np.array([row]), {"pos": "JJ" if corpus.text.tokens.is_noun[row] else "NN1"})
        check(corpus.text.tokens)
    (corpus.project.store / "overlay.msgpack").unlink()
    check(Corpus.open(corpus.project).text.tokens)


def test_a_stage_that_sees_the_document_keeps_what_a_correction_does_not_alter(
    add_stage, make_corpus
):
    def number_nouns(tokens, _):
        is_noun = tokens.pos.test(lambda tag: tag.startswith("N"))
        tokens.noun_number = np.where(is_noun, np.cumsum(is_noun), 0)

    add_stage("noun_number", number_nouns, ("pos",), sees_document=True)
    corpus = make_corpus({"a.txt": TALK})
    sister, toaster = row_of(corpus, "sister"), row_of(corpus, "toaster")
    Editor(corpus, "ann").set(toaster, {"pos": "JJ"})
    assert corpus.text.tokens.noun_number[sister] == 6
    assert corpus.text.tokens.noun_number[toaster] == 0


@pytest.mark.parametrize(
    ("word", "settings", "stages"),
    [
        ("pushchair", {"pos": "JJ"}, {"NPEXT", "NAMES", "SEMTAG", "MATRIX", "GENESIS", "OPINIONS"}),
        ("pushchair", {"lemma": "pram"}, {"SEMTAG", "MATRIX", "GENESIS", "OPINIONS"}),
        ("pushchair", {"sem": "L3"}, {"MATRIX", "GENESIS", "OPINIONS"}),
        ("very", {"link": ""}, set()),
        ("it", {"antecedent": ""}, set()),
    ],
)
def test_a_correction_runs_exactly_the_stages_whose_needs_changed(
    make_corpus, monkeypatch, word, settings, stages
):
    corpus = make_corpus({"a.txt": TALK})
    ran = set()

    def watched(stage):
        def run(tokens, lexicon):
            ran.add(stage.name)
            assert len(tokens.starts(TURN)) == 1
            stage.run(tokens, lexicon)

        return stage._replace(run=run)

    monkeypatch.setattr(order, "STAGES", tuple(map(watched, order.STAGES)))
    Editor(corpus, "ann").set(row_of(corpus, word), settings)
    assert corpus.overlay.patch.cells
    assert ran == stages
