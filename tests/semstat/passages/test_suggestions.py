import numpy as np
import pytest

from acamrit_pipeline.errors import UsageError
from acamrit_tui.semstat.categories.coding import coding_of
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.passages import passages_of
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.correcting.editor import Editor
from acamrit_tui.semstat.passages.coding import UNREAD, code
from acamrit_tui.semstat.passages.suggestions import Order, Queue, accept, listing, probabilities
from acamrit_tui.semstat.passages.suggestions import queue as queue_module
from acamrit_tui.semstat.passages.suggestions.estimates import Sample, estimate
from acamrit_tui.semstat.passages.suggestions.offers import drop
from tests.semstat.passages.answers import ANSWERS, SUBJECTS, numbers_of, survey

PRICE, FOOD = numbers_of("price"), numbers_of("food")


@pytest.fixture
def editor(make_corpus):
    return Editor(make_corpus(survey()))


def offered(editor, name, count, order=Order.LIKELIEST):
    return [offer.number for offer in Queue(editor.corpus, Scope(), name, order).upcoming(count)]


def test_a_name_alone_is_enough_to_start(editor):
    code(editor, "Cost")
    assert set(offered(editor, "cost", 5)) <= set(PRICE)


def test_examples_count_for_more_than_a_name_that_says_nothing(editor):
    code(editor, "Code 7", yes=FOOD[:3])
    assert set(offered(editor, "Code 7", 3)) <= set(FOOD[3:])


def test_rules_teach_and_their_hits_are_checked_in_a_queue_of_their_own(make_corpus):
    rules = {"categories.toml": '[X]\nwords = ["price"]\n'}
    editor = Editor(make_corpus(survey() | rules))
    hits = {number for number in PRICE if "price" in ANSWERS[number]}
    assert set(offered(editor, "X", 3)) <= set(PRICE) - hits
    assert set(offered(editor, "X", 99, Order.DOUBTFUL)) == hits


def test_a_no_lowers_what_is_like_it_until_it_is_undone(editor):
    corpus, (_, full, tiny, *_) = editor.corpus, numbers_of("parking")
    code(editor, "X", yes=[PRICE[1], numbers_of("parking")[3]])
    before = probabilities(corpus, "X")
    code(editor, "X", no=[full])
    after = probabilities(corpus, "X")
    assert after[tiny] / after[PRICE[3]] < 0.8 * before[tiny] / before[PRICE[3]]
    assert np.allclose(probabilities(Corpus.open(corpus.project), "X"), after, atol=1e-4)
    editor.undo()
    assert np.allclose(probabilities(corpus, "X"), before, atol=1e-4)


def test_the_listing_has_every_open_passage_in_scope_likeliest_first(editor):
    code(editor, "Price", yes=[0], no=[8])
    code(editor, "Food")
    rows = list(listing(editor.corpus, Scope.of(["half=0"])))
    chances = [row["probability"] for row in rows]
    assert chances == sorted(chances, reverse=True) and 0 < chances[-1] < chances[0] < 1
    assert {row["text"] for row in rows if row["category"] == "Food"} == set(ANSWERS[::2])
    assert {r["text"] for r in rows if r["category"] == "Price"} == {
        *ANSWERS[2:8:2],
        *ANSWERS[10::2],
    }


def test_in_interviews_each_person_not_in_the_category_gets_a_turn_first(make_corpus):
    said = [SUBJECTS["price"], *(SUBJECTS[name][:5] for name in ("food", "staff"))]
    turns = ("".join(f"<q> What else?\n<r> {answer}\n" for answer in own) for own in said)
    editor = Editor(make_corpus({f"{n}.txt": text for n, text in enumerate(turns)}))
    code(editor, "Price", yes=[1])
    queue, person = Queue(editor.corpus, Scope(), "Price"), passages_of(editor.corpus).person
    first, second, third = queue.upcoming(3)
    assert {person[first.number], person[second.number]} == set(person) - {person[1]}
    assert first.adds_person and not third.adds_person and third.probability > first.probability
    code(editor, "Price", no=[first.number])
    assert [person[offer.number] for offer in queue.upcoming(2)] == [
        person[second.number],
        person[1],
    ]
    assert queue.progress() == "Price: 1 of 3 people, in 1 passage."


def test_a_skipped_passage_goes_to_the_back(editor):
    code(editor, "Price")
    queue = Queue(editor.corpus, Scope(), "Price")
    order = [offer.number for offer in queue.upcoming(99)]
    queue.skip(order[1])
    queue.skip(order[0])
    assert [offer.number for offer in queue.upcoming(99)] == [*order[2:], order[1], order[0]]


def test_accepting_is_one_action_and_is_not_taken_for_checking(editor):
    corpus = editor.corpus
    code(editor, "Price", yes=PRICE[:2])
    least = np.sort(np.delete(probabilities(corpus, "Price"), PRICE[:2]))[-3]
    assert "rough" in accept(editor, Scope(), "price", least)
    added = set(coding_of(corpus).members("Price")) - set(PRICE[:2])
    assert len(added) == 3 and added == set(offered(editor, "Price", 99, Order.DOUBTFUL))
    assert added <= set(offered(editor, "Price", 99, Order.SAMPLE))
    editor.undo()
    assert coding_of(corpus).members("Price").tolist() == PRICE[:2]
    with pytest.raises(UsageError, match="at most 1"):
        accept(editor, Scope(), "Price", 80)


def test_checking_the_sample_gives_an_estimate_and_then_the_truth(editor):
    code(editor, "Price")
    found = []
    while waiting := offered(editor, "Price", 8, Order.SAMPLE):
        code(editor, "Price", yes=set(waiting) & set(PRICE), no=set(waiting) - set(PRICE))
        found.append(Sample(editor.corpus, Scope(), "Price").estimate())
    assert found[:2] == [None, None]
    assert found[2].checked == 24 and found[2].low <= 0.25 <= found[2].high > found[2].low
    assert found[3] == (0.25, 0.25, 0.25, 32, 32)


@pytest.mark.parametrize("share", [0.02, 0.3])
def test_the_interval_covers_the_truth_even_when_most_yeses_were_found_first(share):
    random, covered = np.random.default_rng(0), []
    for _ in range(200):
        truth = random.permutation(np.arange(1000) < 1000 * share)
        settled = (np.arange(1000) < 60) | (truth & (random.random(1000) < 0.6))
        found = estimate(truth & settled, ~truth & settled)
        covered.append(found.low <= share <= found.high and found.high - found.low < 0.3)
    assert np.mean(covered) >= 0.93


def test_the_unread_queue_settles_each_person_before_it_adds_passages(make_corpus):
    said = [SUBJECTS["price"][:3], [SUBJECTS["food"][0], SUBJECTS["price"][3]]]
    turns = ("".join(f"<q> What else?\n<r> {answer}\n" for answer in own) for own in said)
    editor = Editor(make_corpus({f"{n}.txt": text for n, text in enumerate(turns)}))
    code(editor, "Price", yes=range(5), note=UNREAD)
    first, second, *_ = offered(editor, "Price", 5, Order.DOUBTFUL)
    assert max(first, second) == 4 and min(first, second) < 3
    code(editor, "Price", yes=[4])
    assert offered(editor, "Price", 1, Order.DOUBTFUL)[0] < 3


def test_a_large_survey_is_asked_about_borderline_answers_until_it_has_noes(editor, monkeypatch):
    monkeypatch.setattr(queue_module, "_PEOPLE_OF_A_LARGE_SURVEY", len(ANSWERS))
    code(editor, "Price", yes=PRICE[:5])
    queue = Queue(editor.corpus, Scope(), "Price")
    distances = [abs(offer.probability - 0.5) for offer in queue.upcoming(99)]
    assert queue.seeks_the_edge() and np.diff(distances).min() > -1e-6
    code(editor, "Price", no=FOOD[:5])
    assert np.diff([offer.probability for offer in queue.upcoming(99)]).max() < 1e-6


def test_dropping_takes_back_only_unlikely_yeses_that_nobody_read(editor):
    code(editor, "Price", yes=[*PRICE[2:], FOOD[0]], note=UNREAD)
    code(editor, "Price", yes=[*PRICE[:2], numbers_of("parking")[1]])
    chances, before = probabilities(editor.corpus, "Price"), coding_of(editor.corpus).yes("Price")
    assert "1 unread passage " in drop(editor, Scope(), "price", chances[PRICE[2:]].min())
    coding = coding_of(editor.corpus)
    assert set(before) - set(coding.members("Price")) == {FOOD[0]} and not len(coding.no("Price"))
    drop(editor, Scope(), "Price", 1)
    assert len(coding_of(editor.corpus).members("Price")) == 3
