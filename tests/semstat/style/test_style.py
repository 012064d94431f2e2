"""The style analysis, from transcripts to tables."""

import random

import numpy as np
import pytest

from acamrit_pipeline.errors import AcamritError, UsageError
from acamrit_tui.semstat import style
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.hits import Hits
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.style import (
    features,
    items,
    participants,
    salience,
    sets,
    timing,
    validation,
)
from acamrit_tui.semstat.style.fold import Fold

SHARED = ["I think it was good.", "We went there again.", "It is very big.", "You can see it now."]


def interviews(own, people=8, turns=20):
    """For each group, people who say its own sentence in about half of their turns."""
    chance, files = random.Random(1), {}
    for group, sentence in own.items():
        for number in range(people):
            said = chance.choices([*SHARED, *[sentence] * 4], k=turns)
            header = f"<person id={group}{number} kind={group}>\n<q> And the zebra?\n"
            files[f"{group}{number}.txt"] = header + "".join(f"<r> {line}\n" for line in said)
    return files


def table(result):
    return {row["features"]: row for row in result.listing()}


@pytest.fixture
def pets(make_corpus):
    return make_corpus(interviews({"a": "I like the dog.", "b": "I like the soup."}))


@pytest.fixture(autouse=True)
def less_effort(monkeypatch):
    monkeypatch.setattr(validation, "_EFFORT", [(np.inf, 1, 8, 99)])


def test_groups_that_differ_in_topic_alone(pets):
    shares = []
    result = style.analyse(pets, Scope(), ["kind"], lambda share, _: shares.append(share))
    rows = table(result)
    assert rows["all"]["accuracy"] > 90 and rows["all"]["p"] <= 0.02
    assert rows["all"]["low"] < rows["all"]["accuracy"] <= rows["all"]["high"]
    assert rows["10 most salient words"]["accuracy"] > 90
    assert rows["commonest less topical"]["p"] > 0.05
    assert "by topic" in result.verdict() and "not reliably by manner" in result.verdict()
    assert all(abs(row["shuffled"] - 50) < 6 for row in rows.values() if row["p"])
    assert (rows["overlap"]["accuracy"], rows["overlap"]["note"]) == (None, "needs times")
    assert shares == sorted(shares) and shares[-1] > 0.9
    assert table(style.analyse(pets, Scope(), ["kind"])) == rows


def test_three_groups_that_differ_in_manner_by_the_network(make_corpus):
    corpus = make_corpus(
        interviews({"a": "She did not.", "b": "They will.", "c": "If so, why?"}, 6)
    )
    rows = table(style.analyse(corpus, Scope(), ["kind"], classifier=style.NETWORK))
    assert rows["manner"]["accuracy"] > 90 and rows["manner"]["chance"] == 33.3
    assert abs(rows["all"]["shuffled"] - 33.3) < 7


def test_groups_that_talk_alike(make_corpus):
    corpus = make_corpus(interviews(dict.fromkeys("ab", "Yes.")))
    assert "cannot be reliably told apart" in style.analyse(corpus, Scope(), ["kind"]).verdict()


def test_people_who_all_say_one_thing_score_at_chance(make_corpus):
    files = {f"{n}.txt": f"<person id=p{n} kind=k{n % 2}>\n<r> {'no ' * 30}" for n in range(12)}
    rows = table(style.analyse(make_corpus(files), Scope(), ["kind"])).values()
    assert {(row["accuracy"], row["p"]) for row in rows} == {(50, 1), (None, None)}


def test_salient_items_open_the_uses_of_their_group(pets):
    rows = list(salience.salient_listing(style.measure([pets], Scope(), ["kind"])))
    dog = rows[0]
    assert (dog["group"], dog["item"], dog["rate_in_others"], dog["topical"]) == ("a", "dog", 0, 1)
    assert "zebra" not in {row["item"] for row in rows}
    assert {row["kind"] for row in rows} >= {items.PAIR, items.GRAMMAR, items.WORDNET, items.SEM}
    for row in rows:
        turns = pets.text.turn_of(salience.uses(pets, Scope(), ["kind"], row).starts)
        people = {pets.people.at_speaker(speaker).id for speaker in pets.text.turn_speakers[turns]}
        assert len(people) == row["people"] and {name[0] for name in people} == {row["group"]}


def test_a_word_is_struck_out_and_put_back(pets):
    def manner_words():
        found = style.measure([Corpus.open(pets.project)], Scope(), ["kind"])
        fold = Fold(found, np.arange(16) < 1, np.arange(16))
        return {found.counts[items.WORD].items[n] for n in fold.items(sets.NON_TOPICAL)[1]}

    before = manner_words()
    salience.strike(pets.project, "big")
    assert before - manner_words() == {"big"} and "dog" not in before
    salience.strike(pets.project, "big")
    assert manner_words() == before


def test_nothing_of_a_held_out_person_reaches_training(pets):
    found = style.measure([pets], Scope(), ["kind"])
    held_out, blocks = np.arange(16) % 8 == 0, list(sets.WEIGHTS)

    def training():
        fold = Fold(found, held_out, np.arange(16))
        return [fold.block(name)[: fold.size] for name in blocks]

    before = training()
    for values in [*(own.values for own in found.counts.values()), *found.histograms.values()]:
        values[held_out] += np.arange(values.shape[1]) % 7 * 50
    found.words[held_out] *= 9
    assert all(map(np.array_equal, before, training()))


def test_someone_in_two_groups_is_never_on_both_sides(make_corpus):
    files = interviews({"a": "Yes.", "b": "No."})
    corpus = make_corpus({name: text.replace("id=b", "id=a") for name, text in files.items()})
    people, _ = participants.choose([corpus], Scope(), ["kind"], None)
    folds = list(validation.held_out(people, validation.Design(style.LINEAR, 2, 4, 1, 0)))
    assert len(people.person) == 16 and (np.sum(folds, axis=0) == 2).all()
    assert all(set(people.person[fold]).isdisjoint(people.person[~fold]) for fold in folds)


def test_too_few_speakers_are_refused(pets):
    with pytest.raises(AcamritError, match=r"too few speakers.*500 words or more, and a has 0"):
        style.analyse(pets, Scope(), ["kind"], min_words=500)


def test_a_small_group_is_left_out_and_a_crowd_is_sampled(make_corpus, monkeypatch):
    monkeypatch.setattr(participants, "MOST_PARTICIPANTS", 12)
    files = (
        interviews({"a": "Yes."}, 20) | interviews({"b": "No."}, 6) | interviews({"c": "Oh."}, 2)
    )
    people, (part,) = participants.choose([make_corpus(files)], Scope(), ["kind"], None)
    assert people.groups == ["a", "b"] and np.bincount(people.group).tolist() == [6, 6]
    assert "c has 2" in people.notes[0] and "12 of the 26" in people.notes[1]
    assert all(20 <= count < 27 for count in np.bincount(part.tokens(20)[1]))


def test_projects_are_told_apart_without_words_or_pooled(pets, make_corpus):
    other = make_corpus(interviews({"a": "She did not.", "b": "She did not."}), "other")
    result = style.analyse([pets, other], Scope(), [])
    assert result.features.participants.groups == ["study", "other"]
    assert table(result)["all"]["accuracy"] > 90
    assert not {block for own in result.sets for block in own.blocks} & {items.WORD, sets.COMMON}
    assert participants.choose([pets, other], Scope(), ["kind"], None)[0].groups == ["a", "b"]
    with pytest.raises(UsageError, match="twice"):
        style.analyse([pets, pets], Scope(), [])


def test_timing_tells_slow_speakers_from_quick(make_corpus):
    files = {"respondents.csv": "id,pace\n"}
    for number in range(12):
        pace, name = (0.25, 0.5)[number % 2], f"Ann Lee{'abcdefghijkl'[number]}"
        files["respondents.csv"] += f"{name},{'qs'[number % 2]}\n"
        files[f"{number}.vtt"] = "WEBVTT\n" + "".join(
            f"\n00:{n:02}:00.000 --> 00:{n:02}:{4 * pace:06.3f}\n{name}: It is very big.\n"
            for n in range(8)
        )
    rows = table(style.analyse(make_corpus(files), Scope(), ["pace"]))
    assert rows["word duration"]["accuracy"] == rows["active segments"]["accuracy"] == 100
    assert rows["all"]["accuracy"] == 100 and rows["300 commonest words"]["accuracy"] == 50
    assert rows["overlap"]["note"] == "needs two timed speakers in a file"


def test_active_segments_end_at_a_pause_or_between_very_short_words():
    words = [(0, 0.0, 0.4), (0, 0.69, 1.0), (0, 1.3, 1.4), (0, 1.55, 1.65), (0, 1.65, 1.7)]
    speakers, starts, ends = map(np.array, zip(*words, (1, 0.5, 1.35)))
    found = timing.active_segments(timing.Stretches(speakers, starts, ends, np.ones(6, int)))
    assert found.starts.tolist() == [0, 1.3, 1.55, 0.5] and found.words.tolist() == [2, 1, 2, 1]
    assert timing.overlaps(found) == pytest.approx([0.5, 0.05, 0, 0.55])


@pytest.mark.parametrize(
    ("feature", "match"),
    [
        ("by-passives", "was taken by"),
        ("perfect aspect", "have never seen"),
        ("direct wh-questions", "where is"),
        ("that left out", "think he"),
        ("synthetic negation", "no"),
    ],
)
def test_grammatical_features(make_corpus, feature, match):
    talk = "It was taken by a man. I have never seen it. Where is it? I think he has no money."
    tokens = make_corpus({"a.txt": talk}).text.tokens
    found = {name: items.find(tokens, items.GRAMMAR, name) for name in items.grammar_queries()}
    assert [" ".join(tokens.word[a:b].tolist()) for a, b in zip(*found[feature])] == [match]
    assert len(found) >= 46


def test_hidden_passages_are_not_counted(pets):
    dogs = np.flatnonzero(pets.text.tokens.word.isin({"dog"}))
    pets.cached("hidden", lambda: Hits.of_tokens(dogs), lasting=True)
    assert "dog" not in features.measure([pets], Scope(), ["kind"]).counts[items.WORD].items
