"""Corrections stay on their words, or on none."""

import random
import shutil

import pytest

from acamrit_tui.semstat.correcting import history

KETTLE = "<r> The kettle leaks all over the floor.\n"
BEFORE, AFTER = "<q> What went wrong at home last week?\n", "<q> And did you take it back?\n"
TALK = BEFORE + KETTLE + AFTER + "<r> No, I could not find the receipt anywhere in the house.\n"
PAIRS = [f"<q> Do you ever use number {n} in town?\n<r> Yes.\n" for n in range(40)]


def after_change(study, old, new, word, nth=0):
    project = study(old)
    project.set(word, nth, sem="L3")
    (project.root / "a.txt").write_text(new)
    found = [n for _, n in project.reopen().marked(word)]
    assert history.listing(project.corpus, unplaced=True).size == 1 - len(found)
    return found


@pytest.mark.parametrize(
    "new",
    [
        "<q> Hello there.\n<r> Hello, my kettle is on.\n" + TALK,
        TALK.replace("<r> The", "<r> Oh dear. The").replace("floor.", "floor. Awful."),
        TALK.replace("The kettle", "Well, the  kettle"),
        KETTLE,
        TALK.replace("<q>", "Interviewer:").replace("<r>", "Respondent:"),
    ],
)
def test_survives_edits_elsewhere(study, new):
    assert after_change(study, TALK, new, "kettle") == [new.count("kettle") - 1]


@pytest.mark.parametrize(
    "new",
    [TALK.replace(KETTLE, ""), TALK.replace(KETTLE, "<r> We bought a new kettle on Monday.\n")],
)
def test_is_kept_but_not_applied_when_its_sentence_goes(study, new):
    assert after_change(study, TALK, new, "kettle") == []


def test_comes_back_with_its_text(study):
    project = study(TALK)
    project.set("kettle", sem="L3")
    for text, found in ((TALK.replace(KETTLE, ""), []), (TALK, [("a.txt", 0)])):
        (project.root / "a.txt").write_text(text)
        assert project.reopen().marked("kettle") == found


@pytest.mark.parametrize(
    ("pairs", "found"),
    [
        (["<q> Ready?\n<r> Yes.\n", *PAIRS], [21]),
        (PAIRS[1:], [19]),
        ([*PAIRS[:20], "<q> Still there?\n<r> Yes.\n", *PAIRS[20:]], [21]),
        ([*PAIRS[:20], PAIRS[20].replace("town", "the city"), *PAIRS[21:]], [20]),
        (PAIRS[:20] + PAIRS[21:], []),
        ([*PAIRS[:20], PAIRS[20].replace("Yes", "No"), *PAIRS[21:]], []),
        ([*PAIRS[:20], *PAIRS[21:], "<q> Done?\n<r> Yes.\n"], []),
    ],
)
def test_forty_answers_of_yes(study, pairs, found):
    assert after_change(study, "".join(PAIRS), "".join(pairs), "yes", 20) == found


@pytest.mark.parametrize("nth", [0, 20, 39])
def test_forty_identical_turns_running(study, nth):
    run = "<r> Yes.\n" * 40
    project = study(BEFORE + run)
    project.set("yes", nth, sem="L3")
    cases = [(AFTER + BEFORE + run, [nth]), (BEFORE + run[9:], []), (BEFORE + run + run[:9], [])]
    for text, found in cases:
        (project.root / "a.txt").write_text(text)
        assert [n for _, n in project.reopen().marked("yes")] == found


@pytest.mark.parametrize("nth", [0, 1])
def test_a_short_answer_survives_edits_close_by_on_both_sides(study, nth):
    talk = "<q> Is it cheap?\n<r> Yes.\n<q> Is it quick?\n<r> Yes.\n"
    assert after_change(study, talk, BEFORE + talk + AFTER, "yes", nth) == [nth]


def test_files_renamed_copied_swapped_and_deleted(study):
    other = TALK + "<r> That is all.\n"
    project = study({"a.txt": TALK, "b.txt": other, "twin.txt": TALK})
    project.set("kettle", sem="L3")

    def files_become(**files):
        for path in project.root.glob("*.txt"):
            path.unlink()
        for name, text in files.items():
            (project.root / f"{name}.txt").write_text(text)
        return [file for file, _ in project.reopen().marked("kettle")]

    changed = TALK + "<r> Goodbye.\n"
    assert files_become(a=TALK, b=other, twin=TALK, copy=TALK) == ["a.txt"]
    assert files_become(a=changed, b=other, twin=TALK, copy=TALK) == ["a.txt"]
    assert files_become(z=TALK, b=other, twin=TALK) == ["z.txt"]
    assert files_become(a=other, b=TALK, twin=TALK) == ["b.txt"]
    assert files_become(b=other, twin=TALK) == []
    assert files_become(b=other, renamed=TALK) == []
    assert files_become(b=other, z=changed) == ["z.txt"]
    assert files_become(c=other) == []
    assert files_become(new=BEFORE + KETTLE + "<r> I have nothing else at all to add.\n" * 3) == []


def test_survives_the_store_being_deleted_and_a_new_lexicon(study):
    project = study(TALK)
    project.set("kettle", sem="L3")
    project.set("floor", pos="VV0")
    shutil.rmtree(project.root / ".acamrit")
    (project.root / "lexicon").mkdir()
    (project.root / "lexicon/own.tsv").write_text("kettle\tNOUN\tF2\nfloor\tVERB\tK5.1\n")
    project.reopen()
    assert (project.get("kettle", "sem"), project.get("floor", "sem")) == ("L3", "K5.1")


def test_a_respondent_who_leaves_a_survey_takes_their_correction(study):
    rows = [f"{n},It is far too dear for me.\n" for n in range(1, 6)]
    header = "id,What do you think of the price?\n"
    project = study({"s.csv": header + "".join(rows)})
    project.set("dear", 2, sem="L3")
    for kept, found in ((rows[1:], [1]), (rows[:2] + rows[3:], [])):
        (project.root / "s.csv").write_text(header + "".join(kept))
        assert [n for _, n in project.reopen().marked("dear")] == found


@pytest.mark.parametrize("seed", range(3))
def test_no_insertion_or_deletion_moves_a_correction_to_another_word(study, seed):
    rng = random.Random(seed)
    answers = ["Yes.", "Yes.", "Oh yes.", "Yes, I think so.", "No."]
    turns = [(n, f"<q> And item {n} then?\n<r> {rng.choice(answers)}\n") for n in range(30)]
    project = study("".join(text for _, text in turns))
    numbers = [n for n, text in turns if "yes" in text.lower()]
    for nth, number in enumerate(numbers):
        project.set("yes", nth, lemma=f"was{number}")
    for added in (30, 31):
        if rng.random() < 0.5:
            del turns[rng.randrange(len(turns))]
        else:
            turns.insert(rng.randrange(len(turns)), (added, f"<q> Item {added}?\n<r> Yes.\n"))
    (project.root / "a.txt").write_text("".join(text for _, text in turns))
    lemmas = project.reopen().tokens.lemma[project.rows("yes")].tolist()
    wanted = [f"was{n}" for n, text in turns if "yes" in text.lower()]
    assert all(lemma in (own, "yes") for lemma, own in zip(lemmas, wanted))
    assert lemmas.count("yes") <= 8
