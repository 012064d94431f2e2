"""Each kind of correction, and what depends on it."""

import random
from contextlib import suppress

import numpy as np
import pytest

from acamrit_pipeline.errors import AcamritError, UsageError
from acamrit_pipeline.text.tables import SENTENCE, source_of
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.correcting import candidates, entries, history, queues

TALK = (
    "<q> How was the bus?\n"
    "<r> The seats are not good. The driver was [laughs] friendly.\n"
    "<r> I read a book about the icecream van. He kicked the bucket.\n"
    "<q> And then?\n<r> It was late.\n"
)


@pytest.fixture
def project(study):
    return study(TALK)


def test_a_new_part_of_speech_brings_a_new_sense_and_lemma(project):
    noun = project.get("book", "sem")
    project.editor.accept(project.rows("book"), "sem")
    project.set("book", pos="VV0")
    project.set("seats", pos="NP1")
    assert project.get("book", "sem") != noun
    assert (project.get("book", "c5"), project.get("seats", "lemma")) == ("VVB", "Seats")


def test_a_new_lemma_brings_a_new_sense(study):
    project = study("<r> I like my zorbles.\n")
    project.set("zorbles", lemma="dog")
    assert project.get("zorbles", "sem").startswith("L2")


def test_a_corrected_sense_outlasts_a_new_part_of_speech(project):
    old = project.get("book", "sem")
    project.set("book", sem="L3")
    assert [c.tag for c in candidates.candidates(project.corpus, project.row("book"), "sem")][
        :2
    ] == ["L3", old]
    project.set("book", pos="VV0")
    assert project.get("book", "sem") == "L3"


def test_an_idiom_has_one_tag_and_can_be_undone(project):
    project.set("bucket", sem="L3")
    assert project.get("kicked", "sem") == "L3"
    project.editor.undo()
    project.set("kicked", idiom="")
    assert not project.tokens.idiom[project.row("kicked") :][:3].any()
    assert project.get("bucket", "sem").startswith("O2")


def test_negation_follows_links_and_idioms(project):
    assert project.get("good", "negated")
    project.set("not", link="")
    assert not project.tokens.negated.any()
    project.editor.point(project.row("not"), "link", project.row("friendly"), "negation")
    assert project.get("friendly", "negated")
    project.editor.undo(), project.editor.undo()
    project.editor.make_idiom([project.row("not"), project.row("good")], "A5.1-")
    assert (project.get("good", "sem"), project.get("good", "negated")) == ("A5.1-", False)
    assert project.get("not", "idiom_name") == "not good"


def test_a_link_stays_in_its_turn(project):
    with pytest.raises(UsageError, match="same turn"):
        project.editor.point(project.row("late"), "link", project.row("bus"), "adjective")


def test_an_antecedent_keeps_its_noun_when_tokens_between_are_split(project):
    project.editor.point(project.row("it"), "antecedent", project.row("bus"))
    project.editor.split(project.row("icecream"), "ice cream")
    for own in (project, project.colleague("bob")):
        assert own.row("it") + own.get("it", "antecedent") == own.row("bus")


def test_splitting_and_joining_keep_the_source_and_the_counts(project):
    source, words = source_of(project.tokens), project.corpus.people.all[1].words
    project.set("van", sem="L3")
    project.editor.split(project.row("icecream"), "ice cream")
    project.set("cream", sem="F2")
    assert project.corpus.people.all[1].words == words + 1
    assert [project.get(word, "sem") for word in ("cream", "van")] == ["F2", "L3"]
    project.editor.join(project.row("cream"))
    assert project.get("cream van", "form") == "cream van"
    assert history.listing(project.corpus, unplaced=True).size == 2
    project.editor.split(project.row("cream van"), "cream van")
    assert project.get("van", "sem") == "L3"
    assert source_of(project.reopen().tokens) == source


def test_what_cannot_be_split_or_joined(project):
    with pytest.raises(UsageError, match="change nothing else"):
        project.editor.split(project.row("icecream"), "iced cream")
    with pytest.raises(UsageError, match="mark"):
        project.editor.join(project.row("friendly") - 1)
    with pytest.raises(UsageError, match="last token"):
        project.editor.join(project.row("?"))
    assert not project.journal.exists()


def test_sentences_are_split_and_joined(project):
    project.editor.toggle_sentence(project.row("he"))
    project.editor.toggle_sentence(project.row("about"))
    assert (project.get("he", "boundary"), project.get("about", "boundary")) == (0, SENTENCE)


def test_undo_and_redo_last_across_restarts(project):
    old = project.get("book", "sem")
    project.set("book", sem="L3")
    project.set("book", sem="L2")
    for step, sem in (("undo", "L3"), ("undo", old), ("redo", "L3")):
        getattr(project.reopen().editor, step)()
        assert project.get("book", "sem") == sem
    project.set("van", sem="L1")
    with pytest.raises(AcamritError, match="nothing to redo"):
        project.editor.redo()


def test_analysts_see_each_other_clash_and_undo_their_own(project):
    bob = project.colleague("bob")
    project.set("book", sem="L3")
    assert "Clash on “book”, sem: bob's L2 replaces ann's L3" in bob.set("book", sem="L2")
    assert project.get("book", "sem") == "L3"
    assert any("Clash" in message for message in project.editor.poll())
    assert (project.get("book", "sem"), project.editor.poll()) == ("L2", [])
    assert queues.build(project.corpus, Scope(), "Clashes").rows.tolist() == [project.row("book")]
    assert [row["state"][:5] for row in history.listing(project.corpus)] == ["clash"] * 2
    project.editor.undo()
    assert project.get("book", "sem") == "L2"
    assert not len(queues.build(project.corpus, Scope(), "Clashes").rows)


def test_all_like_it_and_the_lexicon(study):
    project = study("<q> A zorble?\n<r> I have a zorble. My zorble is old. That zorble is new.\n")
    project.set("zorble", 3, sem="L2")
    project.set("zorble", 1, sem="L3")
    row = project.row("zorble", 1)
    rows = candidates.alike(project.corpus, Scope(), row, "sem")
    assert rows.tolist() == project.rows("zorble")[1:3].tolist()
    project.editor.set(rows, {"sem": "L3"}, lexicon=entries.entry_at(project.tokens, row))
    (project.root / "b.txt").write_text("<r> We lost the zorble.\n")
    assert ("b.txt", 0) in project.reopen().marked("zorble")
    project.editor.undo()
    assert project.reopen().marked("zorble") == [("a.txt", 1)]


@pytest.mark.parametrize("seed", range(3))
def test_live_changes_equal_those_worked_out_afresh_and_undo_restores(project, seed):
    rng, editor, original = random.Random(seed), project.editor, project.everything()
    for _ in range(14):
        row = rng.randrange(len(project.tokens) - 3)
        rows, form = np.array([row]), project.tokens.form.at(row)
        call, *arguments = rng.choice(
            [
                (editor.set, rows, {"sem": "E2+"}),
                (editor.set, rows, {"pos": rng.choice(["JJ", "NN1", "VV0"])}),
                (editor.set, rows, {"lemma": "cat", "idiom": ""}),
                (editor.make_idiom, [row, row + 2], "A5.1+"),
                (editor.point, row, "link", row + 1, "negation"),
                (editor.point, row + 3, "antecedent", row),
                (editor.split, row, f"{form[:1]} {form[1:]}"),
                (editor.join, row),
                (editor.toggle_sentence, row),
                (editor.undo,),
            ]
        )
        with suppress(AcamritError):
            call(*arguments)
        live = project.everything()
    assert project.colleague("bob").everything() == live
    (project.root / ".acamrit/overlay.msgpack").unlink()
    assert project.colleague("bob").everything() == live
    with suppress(AcamritError):
        while editor.undo():
            pass
    assert project.everything() == original
