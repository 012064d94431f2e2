import random
from collections import Counter

import numpy as np
import pytest
from scipy.sparse import csr_array

from acamrit_pipeline.errors import UsageError
from acamrit_tui.semstat.corpus.groups import groups
from acamrit_tui.semstat.corpus.questions import questions_of
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.counting.pairing import paired
from acamrit_tui.semstat.profiles.compare import compare
from acamrit_tui.semstat.profiles.profile import ProfileSpec, profile
from acamrit_tui.semstat.search.query import find
from acamrit_tui.semstat.stats import significance
from tools.measure.significance import samples_of

ASKED = ["What do you like most?", "What do you dislike most?", "Any advice, and why or why not?"]
BY_WORD = ProfileSpec(("word",), grammar=True)


def survey(seed, raw=False):
    """Files, and the words of each answer. The first person skips the second question."""
    draw, words = (
        random.Random(seed),
        ["bus", "fare", "driver", "seat", "late", "kind", "the", "was"],
    )
    said = [[draw.choices(words, k=draw.choice([0, 5, 9])) for _ in ASKED] for _ in range(14)]
    said[0] = [words, [], words]
    lines = [] if raw else [",".join(["id", "sex", *(f'"{own}"' for own in ASKED)])]
    for n, answers in enumerate(said):
        cells = list(map(" ".join, answers))
        if raw:
            lines.append(f"<person id=P{n} sex={'fm'[n % 2]}>")
            lines += [f"<q> {asked}\n<r> {cell}" for asked, cell in zip(ASKED, cells) if cell]
        else:
            lines.append(",".join([f"P{n}", "fm"[n % 2], *cells]))
    return {"a.txt" if raw else "a.csv": "\n".join(lines)}, said


@pytest.mark.parametrize(("seed", "raw"), [(0, False), (1, True), (2, False)])
def test_counts_by_question_are_right_and_add_up(make_corpus, seed, raw):
    files, said = survey(seed, raw)
    corpus = make_corpus(files)
    assert questions_of(corpus).wordings == ASKED
    compared = compare(corpus, Scope(), ["question"], BY_WORD)
    for number, group in enumerate(compared.groups):
        wanted = Counter(word for answers in said for word in answers[number])
        scope = Scope((group.condition,))
        own = profile(corpus, scope, BY_WORD)
        assert {row["item"]: row["count"] for row in own.listing()} == wanted
        assert {row["item"]: row["counts"][group.name] for row in compared.listing()} == wanted
        assert own.people == group.people == sum(bool(answers[number]) for answers in said)
        assert len(find(corpus, "bus", scope)) == len(compared.hits("bus", group)) == wanted["bus"]
    crossed = groups(corpus, Scope(), ["question,sex"]).groups
    assert sum(group.words for group in crossed) == profile(corpus, Scope(), BY_WORD).words


@pytest.mark.parametrize(
    ("where", "numbers"),
    [
        (["question=2"], [2]),
        (["Question = Q2"], [2]),
        (["question=like most"], [1]),
        (["question=any advice, and why or why not?"], [3]),
        ([f"question={ASKED[2]}", "question=dislike"], [2, 3]),
        (["question=1,3"], [1, 3]),
        (["question=2-3", "question != advice"], [2]),
        (["question < 2 or question = none"], [1]),
        (["gripes"], [2]),
    ],
)
def test_a_question_is_named_by_number_or_wording(make_corpus, where, numbers):
    files, said = survey(0)
    corpus = make_corpus(files | {"acamrit.toml": '[subcorpora]\ngripes = "question = 2"'})
    wanted = sum(len(answers[number - 1]) for answers in said for number in numbers)
    assert Scope.of(where).words(corpus) == wanted


@pytest.mark.parametrize(("value", "cause"), [("most", "several"), ("4", "no question is")])
def test_a_doubtful_question_is_refused_with_the_choices(make_corpus, value, cause):
    with pytest.raises(UsageError, match=f"{cause}.*Q2 What do you dislike"):
        Scope.of([f"question={value}"]).words(make_corpus(survey(0)[0]))


def test_the_interviewers_words_go_with_their_question(make_corpus):
    corpus = make_corpus(survey(0, raw=True)[0])
    found = (find(corpus, "dislike", Scope((f"question={n}", "sex=f"), True)) for n in (1, 2))
    assert [bool(len(hits)) for hits in found] == [False, True]


def chances(counts, words, pair):
    """The p of each item, where the first half of the rows are the people of the second."""
    group, person = np.divmod(np.arange(len(words)), len(words) // 2)
    samples = samples_of(counts, words, group, False)
    if pair:
        weights = significance.weights(words, words > 0)
        samples = paired(samples, csr_array(counts.T * weights), weights * words, person, group)
    return significance.between_groups(samples).p


def test_the_test_holds_when_people_say_a_thing_to_only_one_of_two_questions():
    draw, words = np.random.default_rng(0), np.full(60, 300)
    side, amount = draw.integers(2, size=(30, 2000)), draw.poisson(8, (30, 2000))
    counts = np.r_[amount * side, amount * (1 - side)]
    assert (chances(counts, words, pair=False) < 0.05).mean() > 0.1
    assert 0.03 < (chances(counts, words, pair=True) < 0.05).mean() < 0.065


def test_pairing_finds_more_among_people_with_habits():
    draw, words = np.random.default_rng(0), np.full(60, 300)
    habits = draw.gamma(1, 10, (30, 2000))
    same, more = (np.r_[draw.poisson(habits), draw.poisson(habits * own)] for own in (1, 1.4))
    assert (chances(same, words, pair=True) < 0.05).mean() < 0.06
    found = [(chances(more, words, pair) < 0.05).mean() for pair in (False, True)]
    assert found[0] < 0.2 and found[1] > 0.8
