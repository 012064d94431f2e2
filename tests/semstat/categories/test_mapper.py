import numpy as np
import pytest

from acamrit_pipeline.errors import InputError
from acamrit_pipeline.project.folder import Project
from acamrit_pipeline.stages.tokeniser import tokenise
from acamrit_pipeline.text.columns import Labels
from acamrit_tui.semstat.categories import Mapper, read_map
from acamrit_tui.semstat.categories.mentions import by_row, with_children

# word, lemma, tag, place in an idiom, and n for negated or N for a negator
TAGGED = """
prices price I1.3 0 -; are be A3+ 0 -; not not Z6 0 N; cheap cheap I1.3- 0 n; . . - 0 -;
it it Z8 0 -; costs cost I1.3+ 1 -; a a I1.3+ 2 -; bomb bomb I1.3+ 3 -; . . - 0 -;
battery battery O3 0 -; life life L1+ 0 -; and and Z5 0 -; battery battery O3 0 -;
best good A5.1+++ 0 -
"""


@pytest.fixture
def mapped(make_project):
    word, lemma, sem, idiom, marks = zip(*map(str.split, TAGGED.split(";")))
    tokens = tokenise([" ".join(word)]).tokens
    tokens.lemma, tokens.sem = Labels.of(lemma), Labels.of([tag.lstrip("-") for tag in sem])
    tokens.idiom, tokens.negated = np.array(idiom, np.uint8), np.array(marks) == "n"
    tokens.link = Labels.of(["negation" * (mark == "N") for mark in marks])

    def apply(source):
        category_map = read_map(Project.at(make_project({"categories.toml": source})))
        own = Mapper(category_map).apply(tokens, 0, len(tokens))

        def gathered(name):
            children = [gathered(child) for child in own if child.rpartition("/")[0] == name]
            return with_children(own[name], children, name in category_map.poles, tokens)

        found = {
            name: [" ".join(word[start:stop]) for start, stop, _ in zip(*mentions)]
            for name, mentions in by_row({name: gathered(name) for name in own}).items()
        }
        return {name: hits for name, hits in found.items() if hits}

    return apply


def test_a_field_takes_an_idiom_once_and_a_negated_use_is_a_mention(mapped):
    assert mapped('[P]\nsem = ["I1.*"]') == {"P": ["prices", "cheap", "costs a bomb"]}


@pytest.mark.parametrize(
    ("rule", "row"),
    [
        ('words = "cheap"', "P"),
        ("""queries = '"cheap" | [sem="A5"] zebra'""", "P"),
        ('sem = "I1.3-"', "not P"),
        ('sem = "Cheap"\nwords = "cheap"', "not P"),
        ("queries = '{Cheap}'", "not P"),
        ("""queries = '[sem="I1.*-.*"]'""", "not P"),
        ('pole = true\nwords = "cheap"', "not P"),
    ],
)
def test_a_negated_use_is_apart_only_for_a_pole(mapped, rule, row):
    assert mapped(f"[P]\n{rule}") == {row: ["cheap"]}


def test_a_deeper_field_wins_and_a_parent_has_its_childrens_hits(mapped):
    found = mapped('[Money]\nsem = "I"\n[P.High]\nsem = "Expensive"\n[P.Low]\nsem = "I*-"')
    assert found == {
        "Money": ["prices"],
        "not P/Low": ["cheap"],
        "P": ["cheap", "costs a bomb"],
        "P/High": ["costs a bomb"],
    }


def test_a_phrase_beats_a_word_and_a_word_beats_a_wildcard_and_a_field(mapped):
    source = """
        [Field]\nsem = ["O3", "L1"]
        [Wild]\nwords = ["batt*", "pri*"]
        [Word]\nwords = ["Battery"]
        ["Word/Phrase"]\nwords = ["battery life"]
    """
    assert mapped(source) == {
        "Wild": ["prices"],
        "Word": ["battery life", "battery"],
        "Word/Phrase": ["battery life"],
    }


def test_words_take_any_inflection_and_forms_do_not(mapped):
    assert mapped('[A]\nwords = ["good"]\n[B]\nforms = ["price"]') == {"A": ["best"]}


def test_equal_rules_share_a_token_and_a_parent_counts_it_once(mapped):
    found = mapped(
        '[P]\nwords = ["price", "price"]\n[P.A]\nwords = "price"\n[P.B]\nwords = "price"'
    )
    assert found == dict.fromkeys(["P", "P/A", "P/B"], ["prices"])  # noqa: RUF024


def test_a_word_in_an_idiom_takes_it_from_its_field_and_counts_once(mapped):
    assert mapped('[A]\nsem = "I1.3+"\n[B]\nwords = ["cost", "bomb"]') == {"B": ["costs"]}


@pytest.mark.parametrize("exclusion", ["battery life", "battery {Alive}", '[lemma="battery"] life'])
def test_an_exclusion_frees_tokens_for_other_categories(mapped, exclusion):
    found = mapped(f"[A]\nexcept = ['{exclusion}']\n[A.B]\nwords = 'battery'\n[C]\nsem = 'O3'")
    assert found == {"A": ["battery"], "A/B": ["battery"], "C": ["battery"]}


def test_a_field_can_be_excluded(mapped):
    assert mapped('[P]\nsem = "I1.3"\nexcept = ["I1.3+", "I1.3-"]') == {"P": ["prices"]}


@pytest.mark.parametrize("rule", ['words = "not cheap"', """queries = '[sem="not Cheap"]'"""])
def test_a_rule_that_names_the_negation_is_not_negated(mapped, rule):
    assert list(mapped(f"[Dear]\n{rule}")) == ["Dear"]


def test_no_rules_map_nothing(mapped):
    assert mapped("") == mapped("[Empty]") == mapped("[A]\nwords = 'zebra'") == {}


@pytest.mark.parametrize(
    ("source", "line", "cause"),
    [
        ('[A]\nsem = "O2"\n[B]\nsem = [\n"O2",\n"O22",\n]', 6, "no semantic field"),
        ('# wrds\n[A]\nwrds = ["a"]', 3, "no list is called 'wrds'"),
        ("[A]\n\nqueries = ['[pos=']", 3, "bad query at position 6"),
        ("[A]\nqueries = ['[category=\"B\"]']", 2, "cannot test category"),
        ("[A]\nwords = [1]", 2, "texts in quotes"),
        ('[A]\nwords = ["*"]', 2, "no word"),
        ('words = ["a"]', 1, "heading"),
        ('\n["A//B"]', 2, "empty name"),
        ("[A]\nwords = [a]", 2, "not valid TOML"),
        ('[A]\npole = "yes"', 2, "true or false"),
        ("version = 2", 1, "upgrade"),
        ('extends = "../other"', 1, "the only map"),
    ],
)
def test_a_fault_is_named_by_its_line(mapped, source, line, cause):
    with pytest.raises(InputError) as error:
        mapped(source)
    assert (error.value.file, error.value.line) == ("categories.toml", line)
    assert cause in error.value.cause
