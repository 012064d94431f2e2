from collections import Counter

import pytest

from acamrit_pipeline.errors import UsageError
from acamrit_tui.semstat.categories.coding import coding_of
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.decisions import BOUNDS, HIDE, Decision
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.correcting.editor import Editor
from acamrit_tui.semstat.passages.coding import code
from acamrit_tui.semstat.passages.suggestions import Order, Queue
from acamrit_tui.semstat.passages.themes import adopt, compare, table, themes_of
from tests.semstat.passages.answers import ANSWERS, SUBJECTS, numbers_of, survey

ASIDES = [
    *["Hello, can you hear me?", "Thanks for your time, bye.", "Did not answer"] * 4,
    *["La comida es muy buena pero el precio es alto.", "El servicio es muy lento."] * 4,
]
HOBBY = "".join(
    f"<q> What else?\n<r> My {kind} pigeons race home to the loft.\n"
    for kind in ("young", "grey", "prize", "oldest", "fastest", "tame", "white", "best")
)


@pytest.fixture
def corpus(make_corpus):
    return make_corpus(survey([*ANSWERS, *ASIDES]) | {"hobby.txt": HOBBY})


def theme_of(themes, subject):
    shared = [len(set(themes.members(n)) & set(numbers_of(subject))) for n in range(len(themes))]
    return shared.index(max(shared))


def test_each_subject_becomes_a_theme_labelled_in_its_own_words(corpus):
    themes = themes_of(corpus)
    assert len({theme_of(themes, subject) for subject in SUBJECTS}) == len(themes) == 4
    for subject, answers in SUBJECTS.items():
        theme, said = theme_of(themes, subject), " ".join(answers).lower()
        assert len(set(themes.members(theme)) & set(numbers_of(subject))) >= 4
        assert themes.labels[theme] in said and themes.words[theme][0] in said
    assert themes.labels[theme_of(themes, "parking")] == "car park"


def test_small_talk_another_language_and_a_hobby_horse_have_no_theme(corpus):
    rows = list(themes_of(corpus).each())
    assert {row["text"] for row in rows} <= set(ANSWERS)
    assert max(Counter(row["passage"] for row in rows).values()) <= 2


def test_a_row_has_people_tone_and_typical_passages_from_different_people(make_corpus):
    pairs = [f"{a}\n<q> What else?\n<r> {b}" for a, b in zip(ANSWERS[::2], ANSWERS[1::2])]
    themes = themes_of(make_corpus(survey(pairs)), count=4)
    theme = theme_of(themes, "staff")
    row = list(themes.listing())[theme]
    assert row["people"] == 4 < row["passages"] and row["share"] == 25
    assert row["positive"] > row["negative"] and len(row["typical"]) == 3
    assert len(set(themes.passages.person[themes.typical(theme)])) == 3


def test_a_count_or_a_scope_overrides(corpus):
    assert len(themes_of(corpus, count=2)) == 2
    halved = themes_of(corpus, Scope.of(["half=1"]))
    assert {row["text"] for row in halved.each()} <= set(ANSWERS[1::2]) and len(halved)
    assert "too little text for 50" in themes_of(corpus, count=50).listing().notes[-1]
    with pytest.raises(UsageError, match="from 1"):
        themes_of(corpus, count=0)


def test_they_are_the_same_each_time_and_kept_until_the_text_changes(corpus, monkeypatch):
    before = list(themes_of(corpus).each())
    for path in corpus.project.store.glob("derived-*"):
        path.unlink()
    assert list(themes_of(Corpus.open(corpus.project)).each()) == before
    with monkeypatch.context() as patch:
        patch.delattr(table, "find")
        assert list(themes_of(Corpus.open(corpus.project)).each()) == before
    passages, parking = themes_of(corpus).passages, numbers_of("parking")
    hiding = [Decision(HIDE, passages.starts[n], passages.stops[n]) for n in parking]
    Editor(corpus).decide(hiding, "hid")
    assert "car" not in str(list(themes_of(corpus).listing()))


def test_trimming_a_passage_keeps_the_themes_and_gives_each_piece_its_own(corpus, monkeypatch):
    before = themes_of(corpus)
    theme = before.named("car park")
    members, start = before.members(theme), before.passages.starts[before.members(theme)[0]]
    monkeypatch.delattr(table, "find")
    Editor(corpus).decide([Decision(BOUNDS, start, start + 2, value="yes")], "trimmed")
    for after in themes_of(corpus), themes_of(Corpus.open(corpus.project)):
        assert (after.labels, after.words) == (before.labels, before.words)
        assert after.members(theme).tolist() == [members[0], *(members + 1)]


def test_answers_that_only_praise_are_one_theme(make_corpus):
    praise = ["Excellent.", "Very satisfied.", "First class.", "Brilliant job.", "Very pleased."]
    themes = themes_of(make_corpus(survey([*ANSWERS, *praise * 8])))
    assert len({row["theme"] for row in themes.each() if row["text"] in praise}) <= 1
    assert "car park" in themes.labels


def test_a_compound_about_time_is_a_label_and_a_title_keeps_its_capitals(make_corpus):
    waits = [f"The waiting time was {how}." for how in ("awful", "too long", "absurd", "poor")]
    films = [f"{how} Toy Story." for how in ("I loved", "We watched", "They showed", "Kids like")]
    labels = themes_of(make_corpus(survey([*ANSWERS, "Toy Story!", *waits * 2, *films * 2]))).labels
    assert {"waiting time", "Toy Story"} <= set(labels)


def test_an_answer_by_pronoun_is_about_what_the_interviewer_named(make_corpus):
    files = {}
    for n in range(8):
        said = [own[(n + step) % 8] for own in SUBJECTS.values() for step in range(2)]
        talk = "".join(f"<q> What else?\n<r> {answer}\n" for answer in said)
        files[f"P{n}.txt"] = talk + "<q> And the food?\n<r> Oh, it was just terrible.\n"
    rows = list(themes_of(make_corpus(files), count=4).each())
    [food] = {row["theme"] for row in rows if row["text"] == "The food was cold."}
    assert sum(row["theme"] == food and "terrible" in row["text"] for row in rows) == 8


def test_a_subject_in_a_third_of_the_answers_is_the_first_theme(make_corpus):
    ways = ("was kind", "drove too fast", "helped me in", "was late", "chatted", "got lost")
    drivers = [f"{whose} driver {way}." for whose in ("The", "My", "Our", "A") for way in ways]
    first, *_ = themes_of(make_corpus(survey([*ANSWERS, *drivers] * 2))).listing()
    assert first["theme"] == "driver" and first["people"] > len(drivers)


def test_adopting_is_one_action_that_respects_decisions_and_leaves_the_rest_to_check(corpus):
    editor, themes = Editor(corpus), themes_of(corpus)
    theme = themes.named("Car Park")
    refused, *others = themes.members(theme).tolist()
    code(editor, "Car park", no=[refused])
    adopt(editor, themes, theme)
    assert coding_of(corpus).members("Car park").tolist() == others
    waiting = Queue(corpus, Scope(), "Car park", Order.DOUBTFUL).upcoming(99)
    assert sorted(offer.number for offer in waiting) == others
    editor.undo()
    assert not len(coding_of(corpus).members("Car park"))


def test_only_a_real_difference_between_questions_is_marked(make_corpus):
    liked = [*SUBJECTS["staff"] * 2, *SUBJECTS["food"][::2]]
    disliked = [*SUBJECTS["parking"] * 2, *SUBJECTS["food"][1::2]]
    rows = "".join(f'P{n},"{a}","{b}"\n' for n, (a, b) in enumerate(zip(liked, disliked)))
    corpus = make_corpus({"survey.csv": f"id,What do you like?,What do you dislike?\n{rows}"})
    themes = themes_of(corpus, count=3)
    comparison = compare(corpus, themes, ["question"])
    found = {row["theme"]: row for row in comparison.listing()}
    liking, disliking = found["car park"]["people"].values()
    assert liking == 0 and found["car park"]["significant"]
    assert not list(found.values())[-1]["significant"] and "food" in list(found)[-1]
    behind = comparison.members(themes.named("car park"), 1)
    assert len(behind) == disliking


@pytest.mark.parametrize("text", ["<q> Anyone?\n", "<r> Yes.\n", "<r> Der Bus ist nicht gut.\n"])
def test_a_project_with_nothing_to_go_on_says_so(make_corpus, text):
    themes = themes_of(make_corpus({"a.txt": text}))
    assert not list(themes.each()) and "No themes" in themes.listing().notes[0]


def test_one_interview_still_has_themes(make_corpus):
    talk = "".join(f"<q> What else?\n<r> {answer}\n" for answer in ANSWERS)
    assert "car park" in themes_of(make_corpus({"a.txt": talk})).labels
