import pytest

from acamrit_pipeline.errors import UsageError
from acamrit_tui.semstat.corpus.decisions import HIDE, Decision
from acamrit_tui.semstat.corpus.passages import passages_of
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.correcting.editor import Editor
from acamrit_tui.semstat.passages.opinions import (
    each_listing,
    opinions_of,
    set_opinion,
    subject_listing,
)
from acamrit_tui.semstat.passages.tone import Tone, set_tone, signs, tone_of, tones


def study(*answers):
    """A file in which each answer, or pair of question and answer, is another person's."""
    pairs = (("", own) if isinstance(own, str) else own for own in answers)
    return {
        "a.txt": "".join(
            f"<person id=P{n} half={n % 2}>\n"
            + (f"<q> {asked}\n" if asked else "")
            + f"<r> {said}\n"
            for n, (asked, said) in enumerate(pairs)
        )
    }


def said(corpus, passage=None):
    found = opinions_of(corpus)
    found = found if passage is None else found[found.passage == passage]
    return set(zip(found.subject.tolist(), found.polarity.tolist()))


def counts(corpus, scope=None):
    rows = subject_listing(corpus, opinions_of(corpus, scope))
    return {row["subject"]: (row["positive"], row["negative"], row["people"]) for row in rows}


UNDER_QUESTIONS = [
    ("What could be better?", "The staff.", {("staff", -1)}, -1),
    ("What did you like most?", "The staff.", {("staff", 1)}, 1),
    (
        "What didn't you like?",
        "Probably the food and the music.",
        {("food", -1), ("music", -1)},
        -1,
    ),
    ("What do you dislike?", "The adverts that play before every song.", {("adverts", -1)}, -1),
    ("Who met you?", "The staff.", set(), 0),
    ("What did you like or dislike?", "The staff.", set(), 0),
    ("How could we improve?", "The nurses were wonderful.", {("nurses", 1)}, 1),
    ("How could we improve?", "Shorter queues.", {("queues", -1)}, -1),
    ("What do you like about it?", "Shorter queues.", {("queues", 1)}, 1),
    ("How could we improve?", "Nothing.", set(), 1),
    ("How could we improve?", "Nothing great service", {("service", 1)}, 1),
    ("How could we improve?", "Nothing, but the room was dirty.", {("room", -1)}, -1),
    ("What did you enjoy?", "Nothing really.", set(), -1),
    ("How could we improve?", "N/A", set(), 0),
    ("What did you dislike?", "I don't know.", set(), 0),
    ("How was the breakfast?", "It was great.", {("breakfast", 1)}, 1),
    ("What did you think of the website?", "Very confusing.", {("website", -1)}, -1),
    ("Do you like the film Blue Velvet?", "Yes.", {("Blue Velvet", 1)}, 1),
    ("Did you enjoy the concert?", "No, not really.", {("concert", -1)}, -1),
    ("Do you like the film Jaws?", "No, I haven't seen it.", set(), 0),
    ("Would you like a biscuit?", "Yes.", set(), 0),
    ("Is the pain getting better?", "In my legs.", set(), 0),
]


def test_an_answer_takes_its_side_or_its_subject_from_its_question(make_corpus):
    corpus = make_corpus(study(*(case[:2] for case in UNDER_QUESTIONS)))
    found = [
        (*case[:2], said(corpus, n), signs(corpus)[n]) for n, case in enumerate(UNDER_QUESTIONS)
    ]
    assert found == UNDER_QUESTIONS


def test_a_pronoun_stands_for_its_noun_but_never_for_another_respondents(make_corpus):
    corpus = make_corpus(study("We bought a kettle last week. It is useless.", "It is wonderful."))
    assert said(corpus) == {("kettle", -1)}


def test_wordings_of_one_subject_are_grouped_and_people_are_counted_once(make_corpus):
    corpus = make_corpus(
        study(
            "The drivers are friendly. The drivers are polite. One driver was rude.",
            "The bus drivers are helpful.",
            "Our drivers were rude.",
            "The film was boring.",
            "The movie was dull. The movie was awful.",
            "The whole thing was great. That bit was lovely.",
        )
    )
    assert counts(corpus) == {"drivers": (2, 2, 3), "movie": (0, 2, 2)}
    assert counts(corpus, Scope(("half=1",))) == {"drivers": (1, 0, 1), "movie": (0, 1, 1)}
    drivers = opinions_of(corpus).about("Driver")
    assert (drivers.passages(1).tolist(), drivers.passages(-1).tolist()) == ([0, 1], [0, 2])


def test_a_compound_that_several_people_use_stands_apart(make_corpus):
    answers = ["I love horror movies."] * 3 + ["I love zombie movies.", "I hate movies."]
    assert counts(make_corpus(study(*answers))) == {"horror movies": (3, 0, 3), "movies": (1, 1, 2)}


def test_hidden_text_gives_no_opinion_nor_any_subject(make_corpus):
    corpus = make_corpus(study("We bought a kettle last week. It is useless. The tea was nice."))
    Editor(corpus, "ann").decide([Decision(HIDE, 0, 7)], "Hid a passage")
    assert said(corpus) == {("tea", 1)}


def test_an_opinion_is_corrected_removed_added_and_restored(make_corpus):
    corpus = make_corpus(study("The seats were comfortable. The fares are unfair.", "Hello there."))
    editor, found = Editor(corpus, "ann"), {("seats", 1), ("fares", -1)}
    set_opinion(editor, [0], "Seat", "negative")
    assert said(corpus) == {("seats", -1), ("fares", -1)}
    set_opinion(editor, [0], "tickets", "both", instead_of="fares")
    assert said(corpus) == {("seats", -1), ("tickets", 1), ("tickets", -1)}
    editor.undo()
    set_opinion(editor, [1], "fare", "positive")
    assert counts(corpus)["fares"] == (1, 1, 2)
    assert [row["decided"] for row in each_listing(corpus, opinions_of(corpus))] == [0, 1, 1]
    set_opinion(editor, [0], "seats", "none")
    assert said(corpus, 0) == {("fares", -1)}
    set_opinion(editor, [0], "seats", "auto")
    assert said(corpus, 0) == found
    with pytest.raises(UsageError, match="no polarity"):
        set_opinion(editor, [0], "seats", "lukewarm")


def test_the_tone_of_passages_counts_people_and_follows_decisions(make_corpus):
    files = study("The food was lovely.", "The room was filthy.", "We came on Tuesday.")
    files["b.txt"] = (
        "<person id=Q>\n<q> And the view?\n<r> Great view.\n<q> And the beds?\n<r> Terrible beds.\n"
    )
    corpus = make_corpus(files)
    every, editor = passages_of(corpus).in_scope(Scope()), Editor(corpus, "ann")
    assert tone_of(corpus, every) == Tone(positive=1, negative=1, mixed=1, neutral=1)
    set_tone(editor, [0, 3], "negative")
    assert tone_of(corpus, every) == Tone(positive=0, negative=3, mixed=0, neutral=1)
    set_tone(editor, [0], "auto")
    assert tones(corpus)[0] > 0.5 and tones(corpus)[3] == -1
    assert tone_of(corpus, every & False) == Tone(0, 0, 0, 0)


def test_praise_and_blame_in_one_passage_are_mixed_and_not_neutral(make_corpus):
    corpus = make_corpus(study("The view was great. The beds were terrible."))
    assert tone_of(corpus, signs(corpus) == 0) == Tone(0, 0, mixed=1, neutral=0)


@pytest.mark.parametrize("text", ["<q> Is anyone there?\n<r> .\n", "<r> Tuesday.\n"])
def test_a_project_with_no_opinion_says_so(make_corpus, text):
    corpus = make_corpus({"a.txt": f"<person id=A>\n{text}"})
    listing = subject_listing(corpus, opinions_of(corpus))
    assert (list(listing), listing.notes) == ([], ["No opinion with a subject was found."])
    assert not signs(corpus).any()


def test_the_command_lists_opens_and_corrects(make_project, cli):
    folder = make_project(study("The seats weren't very comfortable.", "I love the seats."))

    def rows(*arguments):
        return cli("opinions", folder, *arguments, "--format", "json").rows

    [seats] = rows()
    assert (seats["subject"], seats["positive"], seats["negative"]) == ("seats", 1, 1)
    first, second = rows("--each")
    assert rows("seat") == [first, second]
    assert (first["person"], first["polarity"]) == ("P0", "negative")
    assert first["words"] == "weren't very comfortable"

    at = "--passage", first["passage"]
    assert cli("opinions", folder, "seats", *at, "--set", "positive").status == 0
    assert rows()[0]["positive"] == 2
    cli("opinions", folder, *at, "--tone", "neutral")
    assert cli("passages", folder, "--format", "json").rows[0]["tone"] == 0
    for wrong in (
        at,
        ("--set", "none"),
        (*at, "--set", "none"),
        ("--passage", "x", "--tone", "auto"),
    ):
        assert cli("opinions", folder, *wrong).status == 2
