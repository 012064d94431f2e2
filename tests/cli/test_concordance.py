import pytest

FILES = {
    "a.txt": "<person id=Ann sex=f>\n<q> And tea?\n<r> The tea is very good. I don’t like cake.",
    "b.txt": "<person id=Bob sex=m>\n<r> I don't like cold tea.",
}


@pytest.fixture
def run(cli, make_project):
    folder = make_project(FILES)
    return lambda command, *rest: cli(command, folder, *rest)


@pytest.fixture
def column(run):
    return lambda key, *call: [row[key] for row in run(*call, "--format", "json").rows]


def test_concordance(column):
    assert column("match", "concordance", "don't") == ["don’t", "don't"]
    assert column("speaker", "concordance", "tea", "--where", "sex=m") == ["Bob"]
    assert len(column("left", "concordance", "tea", "--questions")) == 3
    assert column("speaker", "concordance", "tea", "--sort", "L1") == ["Bob", "Ann"]
    assert column("speaker", "concordance", "tea", "--not-near", "cold") == ["Ann"]
    assert len(column("left", "concordance", "tea", "--sample", "1")) == 1
    assert column("hits", "concordance", "tea", "--plot") == [1, 1]


def test_a_table_lines_the_matches_up(run):
    assert run("concordance", "tea", "--width", "6").out.splitlines() == [
        "Speaker       Left  Match  Right",
        "Ann          ¶ The  tea    is very",
        "Bob      like cold  tea    .",
    ]


@pytest.mark.parametrize(
    "call",
    [
        ("concordance", '[pos="NN'),
        ("concordance", "tea", "--sort", "Z9"),
        ("collocates", "tea", "--window", "wide"),
        ("collocates", "tea", "--by", "colour"),
        ("categories", "--word", "tea"),
        ("categories", "--assign", "A", "--sem", "O22"),
    ],
)
def test_a_wrong_call_exits_with_2(run, call):
    result = run(*call)
    assert (result.status, result.out) == (2, "")
    assert result.err


def test_collocates_and_sketch(column):
    assert column("item", "collocates", "tea", "--window", "1,0") == ["cold"]
    assert column("item", "sketch", "tea") == ["cold", "good"]


def test_quotes(column):
    assert column("speaker", "quotes", "--mark", "like") == ["Ann", "Bob"]
    assert column("quote", "quotes", "--unmark", "like cake") == ["I don't like cold tea."]


def test_categories(run, column, tmp_path):
    assert "no categories" in run("categories").err
    assert column("count", "categories", "--assign", "Drink", "--word", "tea") == [2]
    (tmp_path / "a.dic").write_text("%\n1\tFood\n%\ncak*\t1\n")
    assert column("count", "categories", "--import", tmp_path / "a.dic") == [2, 1]
    assert "cake" not in column("item", "categories", "--unmapped")
    assert "Price/Value" in column("item", "categories", "--starter")
