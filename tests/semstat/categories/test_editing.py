import tomllib

import pytest

from acamrit_pipeline.errors import InputError, UsageError
from acamrit_pipeline.project.folder import Project
from acamrit_tui.semstat.categories import editing, read_map
from acamrit_tui.semstat.categories.liwc import read_dic

DIC = "%\n1\tposemo (Positive)\n\t02\tmoney\n%\nhapp*\t1\ncatch 22\t1\t2\ncash\t02\n"
WORDS = {"posemo": ["happ*", "catch 22"], "money": ["catch 22", "cash"]}


@pytest.fixture
def project_with(make_project):
    return lambda source: Project.at(make_project({"categories.toml": source}))


def saved(project):
    return project.path("categories.toml").read_text()


def test_adding_a_rule_keeps_the_comments(project_with):
    project = project_with('# Ours\n[Price]  # money\nwords = [\n  "fare",  # buses\n]\n')
    assert editing.add_rules(project, {"price": {"words": ["fare", "fee"]}}) == 1
    assert all(comment in saved(project) for comment in ("# Ours", "# money", "# buses"))
    assert tomllib.loads(saved(project)) == {"version": 1, "Price": {"words": ["fare", "fee"]}}


@pytest.mark.parametrize(
    "source",
    [
        "",
        '[A.B]\nwords = "x"',
        '["A/B"]\nwords = ["x"]',
        '[A.B]\nwords = ["x"]\n[C]\n[A.D]\nwords = ["y"]',
        'A.B.words = ["x"]\nA.D.words = ["y"]',
        'A = {B = {words = ["x"]}}',
        '[A]\nB.words = ["x"]\n[C]',
    ],
)
@pytest.mark.parametrize("path", ["A", "A/B", "A/New one", "A/B/E", "New"])
def test_a_rule_lands_in_its_category_however_the_file_is_laid_out(project_with, source, path):
    project = project_with(source)
    before = {(rule.category, rule.phrase) for rule in read_map(project).rules}
    editing.add_rules(project, {path: {"words": ["new"]}})
    after = {(rule.category, rule.phrase) for rule in read_map(project).rules}
    assert after == before | {(path, ("new",))}


@pytest.mark.parametrize("rule", [{"A": {"sem": ["O22"]}}, {"A/": {}}, {"version": {}}])
def test_a_bad_rule_changes_nothing(project_with, rule):
    project = project_with("# Ours\n")
    with pytest.raises(UsageError):
        editing.add_rules(project, rule)
    assert saved(project) == "# Ours\n"


def test_the_starter_map_is_copied_or_merged(make_project, project_with):
    fresh = Project.at(make_project({}, "fresh"))
    editing.install_starter(fresh)
    starter = read_map(fresh)
    assert {"Price", "Quality", "Service/Staff", "Ease of use", "Trust"} <= set(starter.names)
    assert read_map(project_with('extends = "market-research"')).names == starter.names
    own = project_with('[Price]\nwords = ["ticket"]')
    editing.install_starter(own)
    assert len(read_map(own).rules) == len(starter.rules) + 1


@pytest.mark.parametrize(
    "source",
    [DIC, DIC.replace("\n", "\t\t\n"), DIC.replace("\t", ","), f"Our dictionary\n\n{DIC}\n\n"],
)
def test_a_dic_is_read_as_editors_and_spreadsheets_save_it(source):
    assert read_dic(source, "a.dic") == (WORDS, [])


def test_entries_that_depend_on_their_neighbours_are_reported():
    words, notes = read_dic(DIC + "like\t(02 1)2/1\n(to) like\t1\n", "a.dic")
    assert words == WORDS | {"posemo": [*WORDS["posemo"], "like"]}
    assert [note[:13] for note in notes] == ["a.dic, line 8", "a.dic, line 9"]


@pytest.mark.parametrize(
    ("source", "line"),
    [(DIC + "tea\t3", 8), (DIC + "tea", 8), ("%\nposemo\n%", 2), ("tea\t1", 1)],
)
def test_a_bad_dic_is_refused_by_line(source, line):
    with pytest.raises(InputError) as error:
        read_dic(source, "a.dic")
    assert error.value.line == line
