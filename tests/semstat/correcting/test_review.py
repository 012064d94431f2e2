"""Queues and the quality check."""

import numpy as np
import pytest

from acamrit_pipeline.text.columns import Labels
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.correcting import quality, queues


def test_doubt_is_weighted_by_frequency():
    words = Labels.of(["rare", *["common"] * 100])
    confidence = np.array([60, 100, 70, *[99] * 98], np.uint8)
    order = queues.by_doubt(words, confidence)
    assert (order[:2].tolist(), order[-1]) == ([2, 0], 1)


def test_unknown_words_go_by_frequency_and_settled_ones_are_skipped(study):
    project = study("<q> A qwib?\n<r> I saw a blorp. I saw a zorble. I fed the zorble.\n")
    queue = queues.build(project.corpus, Scope(), "Unknown words")
    assert project.tokens.word[queue.rows].tolist() == ["zorble", "zorble", "blorp"]
    project.editor.set(project.rows("zorble"), {"sem": "L2"})
    assert (queue.next_open(project.tokens, 0), queue.next_open(project.tokens, 3)) == (2, None)


@pytest.mark.parametrize("title", queues.KINDS)
def test_a_queue_may_be_empty(study, title):
    project = study("<q> Anything else?\n<r> [nods]\n")
    assert not len(queues.build(project.corpus, Scope(), title).rows)


def test_the_seed_picks_the_block(study):
    project = study("".join(f"<q> Well?\n<r> I saw {n} cats.\n" for n in range(300)))
    firsts = []
    for seed in (1, 2, 1):
        quality.draw(project.editor, seed)
        sentences = quality.block(project.corpus).sentences
        assert project.tokens.word[sentences.starts].tolist() == ["i"] * 100
        firsts.append(sentences.starts[0])
    assert firsts[0] == firsts[2] != firsts[1]


def test_error_rates_count_only_reviewed_sentences(study):
    project = study("<r> The dog ate my dinner. The cat ate the fish. The cow ate the grass.\n")
    assert quality.listing(project.corpus) is None
    quality.draw(project.editor, 1)
    project.set("dog", sem="L3")
    project.set("cow", sem="L3")
    project.editor.accept(project.rows("cat"), "sem")
    assert quality.listing(project.corpus) is None
    quality.mark_reviewed(project.editor, 0)
    quality.mark_reviewed(project.editor, 1)
    (project.root / "a.txt").write_text("<r> Hello. " + (project.root / "a.txt").read_text()[4:])
    rows = {row["layer"]: row for row in quality.listing(project.reopen().corpus)}
    sem = rows["semantic tag"]
    assert (sem["checked"], sem["errors"], sem["rate"]) == (10, 1, 10)
    assert (round(sem["low"], 1), round(sem["high"], 1)) == (1.8, 40.4)
    assert (rows["part of speech"]["errors"], rows["antecedent"]["rate"]) == (0, None)
