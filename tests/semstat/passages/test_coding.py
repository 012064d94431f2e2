import random
from collections import Counter

import numpy as np
import pytest

from acamrit_pipeline.errors import AcamritError, InputError, UsageError
from acamrit_tui.semstat.categories.coding import coding_of
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.passages import passages_of
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.correcting.editor import Editor
from acamrit_tui.semstat.passages import bounds, codeframe
from acamrit_tui.semstat.passages.coded_sheet import read_verdicts
from acamrit_tui.semstat.passages.coding import code, record
from acamrit_tui.semstat.profiles import category_tables
from acamrit_tui.semstat.profiles.compare import compare
from acamrit_tui.semstat.profiles.profile import ProfileSpec, profile
from acamrit_tui.semstat.search.query import find

ANSWERS = [
    "The fare is high. I mean it. That is all.",
    "The driver is kind.",
    "I cannot afford it.",
    "No fare, and no driver.",
]
TALK = "".join(f"<person id=P{n}>\n<q> Why?\n<r> {said}\n" for n, said in enumerate(ANSWERS))
MAP = """version = 1

# What it costs
[Price]
words = ["fare"]  # not "fair"

# The people
[Service.Staff]
words = ["driver"]
"""


@pytest.fixture
def editor(make_corpus):
    return Editor(make_corpus({"a.txt": TALK, "categories.toml": MAP}))


def members(editor):
    """Each category's passages, which must be the same when the project is opened again."""
    codings = coding_of(editor.corpus), coding_of(Corpus.open(editor.corpus.project))
    now, later = ({name: own.members(name).tolist() for name in own.names} for own in codings)
    assert now == later
    return now


def written(editor):
    return editor.corpus.project.path("categories.toml").read_text()


def test_a_category_is_its_hits_plus_each_yes_less_each_no(editor):
    code(editor, "price", yes=[2], no=[3], note="in other words")
    assert members(editor)["Price"] == [0, 2]
    assert coding_of(editor.corpus).notes(2) == {"Price": "in other words"}
    code(editor, "Price", undecided=[3])
    assert members(editor)["Price"] == [0, 2, 3]
    editor.undo(), editor.undo()
    assert members(editor)["Price"] == [0, 3]


def test_a_no_for_a_category_holds_for_those_inside_it(editor):
    code(editor, "Service/Staff", yes=[0])
    code(editor, "Service", no=[0, 1])
    assert members(editor) == {"Price": [0, 3], "Service": [3], "Service/Staff": [3]}


@pytest.mark.parametrize(
    "name", ["Food / drink", "Care, food & drink", "A/B", "not applicable", '12.5 "x"', "A/words"]
)
def test_a_new_category_keeps_its_name(editor, name):
    code(editor, name, yes=[1])
    assert members(editor)[name] == [1]
    assert name in coding_of(editor.corpus).map.names


def test_a_spaced_slash_in_the_file_still_parts_levels(make_corpus):
    editor = Editor(make_corpus({"a.txt": TALK, "categories.toml": '["A / B"]'}))
    code(editor, "a / b", yes=[1])
    assert members(editor) == {"A": [1], "A/B": [1]}


def test_decisions_outlast_their_category_in_the_file(editor):
    code(editor, "Cost", yes=[2])
    editor.corpus.project.write("categories.toml", b"")
    assert members(editor) == {"Cost": [2]}


def test_renaming_carries_decisions_and_keeps_the_layout(editor):
    code(editor, "Service/Staff", yes=[0], no=[3])
    codeframe.rename(editor, "Service", "Care / help")
    assert members(editor) == {"Price": [0, 3], "Care / help": [0, 1], "Care / help/Staff": [0, 1]}
    codeframe.rename(editor, "Price", "Cost")
    assert written(editor).startswith(MAP.replace("[Price]", '["Cost"]').split("[Service")[0])
    with pytest.raises(UsageError, match="merge"):
        codeframe.rename(editor, "Staff", "cost")


def test_a_merged_category_has_the_passages_of_both(editor):
    code(editor, "Price", yes=[2], no=[3])
    code(editor, "Service/Staff", no=[0, 1])
    codeframe.merge(editor, "Price", "Staff")
    assert members(editor) == {"Service": [0, 2, 3], "Service/Staff": [0, 2, 3]}


def test_deleting_takes_rules_comments_and_decisions(editor):
    code(editor, "Price", yes=[2])
    codeframe.delete(editor, "Price")
    assert written(editor) == "version = 1\n\n" + MAP[MAP.index("# The people") :]
    code(editor, "Price")
    assert members(editor)["Price"] == []


@pytest.mark.parametrize(
    "change",
    [
        lambda editor: codeframe.delete(editor, "Price"),
        lambda editor: codeframe.rename(editor, "Price", "Cost"),
        lambda editor: codeframe.merge(editor, "Price", "Service"),
        lambda editor: code(editor, "New", yes=[0]),
    ],
)
def test_one_undo_restores_the_rules_and_the_decisions(editor, change):
    code(editor, "Price", yes=[2], no=[3])
    before = members(editor)
    change(editor)
    assert members(editor) != before
    editor.undo()
    assert (members(editor), written(editor)) == (before, MAP)


def test_a_category_of_the_starter_map_can_be_deleted(make_corpus):
    editor = Editor(make_corpus({"a.txt": TALK, "categories.toml": 'extends = "market-research"'}))
    before = members(editor)
    codeframe.delete(editor, "Taste")
    assert members(editor) == {name: own for name, own in before.items() if "Taste" not in name}


def test_a_layout_that_cannot_be_rewritten_is_left_alone(make_corpus):
    editor = Editor(make_corpus({"a.txt": TALK, "categories.toml": '[A]\nB = {words = "fare"}'}))
    with pytest.raises(InputError, match="in an editor"):
        codeframe.delete(editor, "A/B")
    assert members(editor)["A/B"] == [0, 3]


def test_codes_go_with_a_trimmed_or_stretched_passage(editor):
    corpus = editor.corpus
    code(editor, "Firm", yes=[0])
    bounds.reshape(editor, 0, *bounds.moved_edges(corpus, 0, 1, -1))
    assert [passages_of(corpus).text(n) for n in members(editor)["Firm"]] == ["I mean it."]
    bounds.reshape(editor, 1, *bounds.moved_edges(corpus, 1, 0, 1))
    assert passages_of(corpus).text(1) == "I mean it. That is all."
    assert members(editor)["Firm"] == [1] and members(editor)["Price"] == [0, 4]
    with pytest.raises(UsageError, match="beyond its answer"):
        bounds.moved_edges(corpus, 1, 0, 1)


def test_a_sheet_is_one_action(editor, tmp_path):
    ids = passages_of(editor.corpus).ids(np.arange(4))
    sheet = f"Decision;Passage;Category\nYES;{ids[2]};Price\n\nno;{ids[0]};price\n1;{ids[1]};A, b"
    (path := tmp_path / "codes.csv").write_text(sheet, "utf-8-sig")
    record(editor, read_verdicts(editor.corpus, path))
    assert (members(editor)["Price"], members(editor)["A, b"]) == ([2, 3], [1])
    editor.undo()
    assert members(editor)["Price"] == [0, 3]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("bcdfghjkmn,Price,yes", "no passage has the ID"),
        ("{},Price,maybe", "yes or no"),
        ("{},Price", "yes or no"),
        ("{},,yes", "blank"),
        ("{},A//B,yes", "empty name"),
        ("{},Food, drink,yes", "4 cells"),
        ("{},price,no", "line 2 says yes"),
    ],
)
def test_a_bad_row_is_refused_by_its_line(editor, tmp_path, row, cause):
    own = passages_of(editor.corpus).id(1)
    (path := tmp_path / "c.csv").write_text(
        f"passage,category,decision\n{own},Price,yes\n{row.format(own)}\n"
    )
    with pytest.raises(AcamritError, match=f"c.csv, line 3: .*{cause}"):
        read_verdicts(editor.corpus, path)


RULES = {"A": ["bus"], "A/B": ["fare", "bus"], "A/C": ["driver"], "D": ["seat"], "E": []}


@pytest.mark.parametrize("seed", range(3))
def test_every_count_of_a_category_equals_a_naive_recount(make_corpus, seed):
    draw, words = (
        random.Random(seed),
        ["bus", "fare", "driver", "seat", "the", "no", "a", "old", "kind"],
    )
    talk = ""
    for n in range(24):
        talk += f"<person id=P{n // 3} sex={'fm'[n // 3 % 2]}>\n<q> The bus?\n"
        talk += f"<r> {', '.join(draw.choices(words, k=3))}.\n"
    rules = "".join(f'["{name}"]\nwords = {own}\n' for name, own in RULES.items())
    corpus = make_corpus({"a.txt": talk, "categories.toml": rules})
    passages, decided = passages_of(corpus), {}
    said = [passages.text(n).rstrip(".").split(", ") for n in range(len(passages))]

    def uses(name, n):
        family = [own for own in RULES if own.startswith(name)]
        is_yes = any(decided.get((own, n)) == "yes" for own in family)
        allowed = [
            own
            for own in family
            if any(decided.get((inner, n)) == "yes" for inner in RULES if inner.startswith(own))
            or "no" not in (decided.get((own, n)), decided.get((own[0], n)))
        ]
        return sum(any(word in RULES[own] for own in allowed) for word in said[n]) or int(is_yes)

    for _ in range(8):
        name, chosen = draw.choice([*RULES]), draw.sample(range(len(said)), 9)
        code(Editor(corpus), name, yes=chosen[:3], no=chosen[3:7], undecided=chosen[7:])
        for n, value in zip(chosen, ["yes"] * 3 + ["no"] * 4 + [""] * 2):
            inner = [own for own in RULES if own.startswith(name + "/") and value == "no"]
            decided |= {(own, n): "" for own in inner if decided.get((own, n)) == "yes"}
            decided[name, n] = value
        spec = ProfileSpec(("category",))
        listed, profiled, compared = (
            {row["item"]: row for row in rows}
            for rows in (
                category_tables.listing(corpus, Scope()),
                profile(corpus, Scope(), spec).listing(),
                compare(corpus, Scope(), ["sex"], spec).listing(),
            )
        )
        for name in RULES:
            counts = +Counter({n: uses(name, n) for n in range(len(said))})
            wanted = counts.total(), len({n // 3 for n in counts})
            assert coding_of(corpus).members(name).tolist() == sorted(counts)
            each = coding_of(corpus).of_passages(np.arange(len(said)))
            assert [n for n, names in enumerate(each) if name in names] == sorted(counts)
            assert (listed[name]["count"], listed[name]["people"]) == wanted
            assert len(find(corpus, f'[category="{name}"]', Scope())) == wanted[0]
            if counts:
                assert (profiled[name]["count"], profiled[name]["people"]) == wanted
                assert profiled[name]["negated"] == listed[name]["negated"]
                assert (
                    tuple(sum(compared[name][k].values()) for k in ("counts", "people")) == wanted
                )
