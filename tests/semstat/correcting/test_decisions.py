"""Decisions about stretches of text, in the journal."""

from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.decisions import CODE, NO, TONE, YES, Decision, in_force
from acamrit_tui.semstat.correcting.editor import Editor

TALK = "<q> How was the bus?\n<r> The fare is too high.\n<q> Mm.\n<r> And it was late again.\n"


def standing(corpus, kind=CODE):
    found = in_force(corpus, kind)
    columns = found.starts, found.stops, found.subjects, found.values, found.notes
    return list(zip(*(column.tolist() for column in columns)))


def test_the_latest_decision_stands_until_it_is_undone(make_corpus):
    corpus = make_corpus({"a.txt": TALK})
    editor = Editor(corpus, "ann")
    editor.decide([Decision(CODE, 5, 19, "Cost"), Decision(CODE, 5, 19, "Time")], "coded")
    editor.decide([Decision(CODE, 5, 19, "Cost", NO, "on reflection")], "rejected")
    expected = [(5, 19, "Time", YES, ""), (5, 19, "Cost", NO, "on reflection")]
    assert standing(corpus) == standing(Corpus.open(corpus.project)) == expected
    editor.decide([Decision(CODE, 5, 19, "Time", "")], "undecided")
    assert standing(corpus) == expected[1:]
    editor.undo()
    editor.undo()
    assert standing(corpus) == [(5, 19, "Cost", YES, ""), (5, 19, "Time", YES, "")]


def test_a_decision_discards_only_what_rests_on_its_kind(make_corpus):
    corpus = make_corpus({"a.txt": TALK})
    kinds = {"tags": [], "codes": [CODE], "tones": [TONE]}

    def results():
        return [corpus.cached(key, object, decisions=own) for key, own in kinds.items()]

    before = results()
    Editor(corpus).decide([Decision(CODE, 5, 11, "Cost")], "coded")
    assert [old is new for old, new in zip(before, results())] == [True, False, True]
