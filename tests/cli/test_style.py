import pytest


def people(*sentences):
    return {
        f"{kind}{n}.txt": f"<person id=p{kind}{n} kind=k{kind}>\n<r> {f'{sentence} ' * (8 + n)}"
        for kind, sentence in enumerate(sentences)
        for n in range(6)
    }


@pytest.fixture
def folder(make_project):
    return make_project(people("I like the dog.", "She did not go."))


def test_the_table_and_its_verdict(cli, folder):
    result = cli("style", folder, "--split", "kind", "--format", "json")
    rows = {row["features"]: row for row in result.rows}
    assert result.status == 0 and rows["all"]["accuracy"] == 100 and rows["all"]["p"] < 0.05
    assert rows["all timing"]["accuracy"] is None and "can be told apart" in result.err


def test_salient_words(cli, folder):
    rows = cli("style", folder, "--split", "kind", "--salient", "--format", "json").rows
    assert {(row["group"], row["item"]) for row in rows} >= {("k0", "dog"), ("k1", "she")}


def test_several_projects_need_no_split(cli, folder, make_project):
    result = cli("style", folder, make_project(people("If so, why?"), "other"), "--limit", 1)
    assert "100.0" in result.out and "study and other" in result.err


def test_refusals(cli, folder):
    assert cli("style", folder).status == cli("style", folder, "--split", "sex").status == 2
    result = cli("style", folder, "--split", "kind", "--min-words", 45)
    assert result.status == 1 and "too few speakers" in result.err and not result.out
