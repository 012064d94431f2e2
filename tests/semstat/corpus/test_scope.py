import numpy as np
import pytest

from acamrit_pipeline.errors import UsageError
from acamrit_pipeline.text.tables import source_of
from acamrit_tui.semstat.corpus.hits import Hits
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.corpus.status import size_of

HEADERS = {
    "a": 'sex=f age=20 band=18-24 place="Bath and Wells" kids=2,4',
    "b": "sex=m age=34 band=25-34 place=York kids=24",
    "c": "sex=F age=70 band=65+ place=York",
    "d": "place=Hull",
}


@pytest.fixture
def corpus(make_corpus):
    files = {f"{n}.txt": f"<person id={n} {h}>\n<q> Well?\n<r> Tea." for n, h in HEADERS.items()}
    settings = "[subcorpora]\nyoung = 'age < 40'\nloop = 'not loop'"
    return make_corpus({**files, "acamrit.toml": settings})


def chosen(corpus, scope):
    return "".join(corpus.people.at_speaker(n).id for n in np.flatnonzero(scope.speakers(corpus)))


@pytest.mark.parametrize(
    ("condition", "people"),
    [
        ("SEX=F", "ac"),
        ("sex != f", "b"),
        ("not sex = f", "b"),
        ("sex=unknown", "d"),
        ("age=18-34", "ab"),
        ("age >= 34 and sex = m or place = hull", "bd"),
        ("age=65+", "c"),
        ("band=18-34", "ab"),
        ("band > 24", "bc"),
        ("place=York, Hull", "bcd"),
        ("place=Bath and Wells", "a"),
        ('place="Bath and Wells" or not (young)', "ac"),
        ("kids=2,4", "a"),
        ("document=b.txt", "b"),
    ],
)
def test_conditions(corpus, condition, people):
    assert chosen(corpus, Scope((condition,))) == people


@pytest.mark.parametrize(
    ("condition", "message"),
    [
        ("colour=red", "no attribute is called 'colour'"),
        ("sex=x", "nobody's sex is 'x'"),
        ("(sex=f", "expected “\\)”"),
        ("sex=f and", "expected an attribute, at the end"),
        ("place > 3", "needs numbers"),
        ("loop", "defined by itself"),
        ("old", "no subcorpus"),
    ],
)
def test_bad_conditions_are_explained(corpus, condition, message):
    with pytest.raises(UsageError, match=message):
        Scope((condition,)).speakers(corpus)


def test_questions_are_those_put_to_the_subcorpus(corpus):
    assert size_of(corpus, Scope(("sex=m",))) == "1 person, 1 word"
    assert size_of(corpus, Scope(("sex=m",), questions=True)) == "2 people, 2 words"


def test_a_hidden_passage_is_not_counted(make_corpus):
    talk = "<person>\n<r> I do consent.\n<q> Sure?\n<r> Yes, go ahead. I like tea."
    settings = "hide = ['I do consent ... go ahead.', 'b.txt: like', 'not there']"
    corpus = make_corpus({"a.txt": talk, "b.txt": talk, "acamrit.toml": settings})
    tokens = corpus.text.tokens
    kept = Scope().keep(corpus, Hits.of_tokens(np.arange(len(tokens))))
    assert source_of(tokens.take(kept.starts)) == " I like tea. I tea."
    assert size_of(corpus, Scope()) == "2 people, 5 words"
