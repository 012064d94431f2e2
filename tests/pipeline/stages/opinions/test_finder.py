import random

from acamrit_pipeline.stages import semtag
from acamrit_pipeline.stages.annotate import Annotator
from acamrit_pipeline.text.tables import OPINION_SUBJECT, OPINION_WORDS
from acamrit_pipeline.text.transcript import Speaker, Transcript, Turn

COLUMNS = ("opinion", "opinion_link", "tone")


def tagged(*documents):
    transcripts = [
        Transcript(f"{n}.txt", "typed", [Speaker("R")], [Turn(0, text)])
        for n, text in enumerate(documents)
    ]
    return Annotator(semtag.load_lexicon()).annotate(transcripts).tokens


def test_a_subject_and_its_words_point_to_each_other():
    tokens = tagged("The waiting room was, um, too small.")
    marks = dict(
        zip(tokens.word.tolist(), zip(tokens.opinion.tolist(), tokens.opinion_link.tolist()))
    )
    assert {word: mark for word, mark in marks.items() if mark[0]} == {
        "waiting": (-OPINION_SUBJECT, 0),
        "room": (-OPINION_SUBJECT, 6),
        "too": (-OPINION_WORDS, 0),
        "small": (-OPINION_WORDS, -6),
    }
    assert tokens.tone[0] < -80 and not tokens.tone[1:].any()


def test_results_do_not_depend_on_the_batch_and_every_link_ends_at_a_mark():
    draw = random.Random(0)
    text = "the food staff it was not very good awful love too and but um , . ? I slow need"
    words = text.split()
    documents = [" ".join(draw.choices(words, k=draw.choice([1, 5, 30, 200]))) for _ in range(60)]
    together, parts = tagged(*documents), [tagged(*documents[:1]), tagged(*documents[1:])]
    for name in COLUMNS:
        apart = [value for part in parts for value in part.column(name).tolist()]
        assert together.column(name).tolist() == apart
    [rows] = together.opinion_link.nonzero()
    ends = rows + together.opinion_link[rows]
    sizes = abs(together.opinion[rows]) + abs(together.opinion[ends])
    assert len(rows) > 50 and set(sizes.tolist()) == {OPINION_SUBJECT + OPINION_WORDS}


def test_text_with_nothing_to_read_has_no_marks():
    for text in ("", "um", "?"):
        assert not tagged(text).opinion.any()
