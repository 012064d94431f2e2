"""Decisions about stretches of text, in the journal."""

import pytest

from acamrit_pipeline.anchors.anchors import Anchors
from acamrit_pipeline.errors import AcamritError, UsageError
from acamrit_tui.semstat.corpus import hidden
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.decisions import CODE, HIDE, NO, TONE, YES, Decision, in_force
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.correcting import history
from acamrit_tui.semstat.correcting.editor import Editor
from acamrit_tui.semstat.search.query import find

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


def test_decisions_are_in_the_history_and_each_analyst_undoes_their_own(study):
    ann = study(TALK)
    bob = ann.colleague("bob")
    ann.editor.decide([Decision(CODE, 5, 11, "Cost", YES, "plainly")], "coded")
    said = bob.editor.decide([Decision(CODE, 5, 11, "Cost", NO)], "rejected")
    assert "ann: coded" in said and "Clash on a passage, Cost: bob's no replaces ann's yes" in said
    assert "bob: rejected" in ann.editor.poll() and standing(ann.corpus)[0][3] == NO
    rows = [(r["who"], r["new"], r["note"], r["state"]) for r in history.listing(ann.corpus)]
    assert rows == [
        ("bob", "Cost: no", "", "clash: replaces ann's"),
        ("ann", "Cost: yes", "plainly", "clash: replaced by bob"),
    ]
    bob.editor.undo()
    assert standing(bob.corpus) == [(5, 11, "Cost", YES, "plainly")]
    ann.editor.undo()
    assert standing(ann.corpus) == []
    bob.editor.redo()
    assert standing(ann.reopen().corpus) == [(5, 11, "Cost", NO, "")]


def test_a_stretch_keeps_its_words_when_tokens_are_split_or_its_ends_are_mended(study):
    project = study(TALK.replace("The fare is too high.", "Teh fare is toohigh"))
    project.editor.decide([Decision(CODE, 5, 9, "Cost")], "coded")

    def coded():
        ((start, stop, *_),) = standing(project.corpus)
        return " ".join(project.tokens.form[start:stop].tolist())

    project.editor.split(8, "too high")
    assert coded() == "Teh fare is too high"
    (project.root / "a.txt").write_text("<q> Ready?\n<r> Yes.\n" + TALK)
    project.reopen()
    assert coded().removesuffix(" .") == "The fare is too high"


@pytest.mark.parametrize(("start", "stop"), [(5, 5), (-1, 3), (5, 20), (30, 99)])
def test_a_stretch_must_be_in_one_file(study, start, stop):
    project = study({"a.txt": TALK, "b.txt": TALK.replace("bus", "tram")})
    with pytest.raises(UsageError, match="one file"):
        project.editor.decide([Decision(CODE, 5, 6), Decision(CODE, start, stop)], "coded")
    assert not project.journal.exists()


def test_undo_changes_the_categories_back_unless_they_have_changed_again(study):
    project = study(TALK)
    path = project.root / "categories.toml"
    project.editor.decide([], "renamed", categories=("[Fare]\n", "[Cost]\n"))
    path.write_text("[Cost]\n")
    project.editor.undo()
    assert path.read_text() == "[Fare]\n"
    path.write_text("[Price]\n")
    assert "left as it is" in project.editor.redo() and path.read_text() == "[Price]\n"


def test_a_hidden_passage_is_not_counted_or_exported_and_is_missed_if_lost(study):
    project = study(TALK)
    project.set("fare", sem="L3")
    assert len(find(project.corpus, "fare", Scope())) == 1
    project.editor.decide([Decision(HIDE, 5, 11)], "hid")
    assert len(find(project.corpus, "fare", Scope())) == 0
    assert "fare" not in str(list(history.exportable(project.corpus)))
    (project.root / "a.txt").write_text(TALK.replace("The fare is too high.", "Fares are dear."))
    with pytest.raises(AcamritError, match=r"“The fare is too high\.…” in a\.txt cannot be found"):
        hidden.require_found(project.reopen().corpus)


def test_only_the_work_in_changed_files_is_placed_again(study, monkeypatch):
    files = {f"{name}.txt": TALK.replace("bus", name) for name in ("cab", "ferry", "tram")}
    project = study(files)
    project.editor.set(project.rows("fare"), {"pos": "VV0", "sem": "L3"})
    project.editor.split(project.row("again", 2), "a gain")
    starts = project.rows("fare").tolist()
    project.editor.decide([Decision(CODE, start, start + 5, "Cost") for start in starts], "coded")
    placed, place = [], Anchors.place

    def noting(self, anchors, purposes):
        placed.extend(anchor.voice.source.name for anchor in anchors)
        return place(self, anchors, purposes)

    changes = [
        ("bike.txt", TALK, set()),
        ("ferry.txt", "<r> Hello.\n" + files["ferry.txt"], {"ferry.txt"}),
    ]
    for name, text, changed in changes:
        (project.root / name).write_text(text)
        with monkeypatch.context() as patch:
            patch.setattr(Anchors, "place", noting)
            carried = project.reopen().everything(), standing(project.corpus)
        assert set(placed) == changed and len(carried[1]) == 3
        (project.root / ".acamrit/overlay.msgpack").unlink()
        assert carried == (project.reopen().everything(), standing(project.corpus))
