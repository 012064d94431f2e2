import csv
import io

import pytest

from acamrit_tui.demo import copy_sample

TALK = {
    f"{n}.txt": f"<person id=P{n} sex=f area={area}>\n<q> And?\n<r> The seats are not very good."
    for n, area in enumerate(["town", "village"] * 2)
}


@pytest.fixture
def folder(make_project):
    return make_project(TALK)


def test_json_lists_every_item_and_a_table_hides_grammar(cli, folder):
    rows = cli("profile", folder, "--by", "word", "--format", "json").rows
    assert {row["item"] for row in rows} == {"the", "seats", "are", "not", "very", "good"}
    assert {"count", "people", "norm_count", "chi2", "ll", "significant"} <= rows[0].keys()
    table = cli("profile", folder, "--by", "word").out
    assert "seats" in table and "4 of 4" in table and "\nthe " not in table
    assert len(cli("profile", folder, "--limit", 2, "--format", "json").rows) == 2


def test_options_choose_the_rows_and_columns(cli, folder):
    found = cli("profile", folder, "--within", "sem=not a5.1+", "--by", "word", "--columns", "dp")
    assert found.out.split() == ["Word", "DP", "good", "0.00"]
    rows = cli("profile", folder, "--open", "A", "--where", "area=town", "--format", "json").rows
    assert {row["item"]: row["count"] for row in rows}["not A5"] == 2


def test_compare_as_csv_has_a_count_for_each_group(cli, folder):
    out = cli("compare", folder, "--split", "area", "--by", "link", "--format", "csv").out
    [row] = csv.DictReader(io.StringIO(out))
    assert (row["item"], row["counts.town"], row["significant"]) == (
        "seat: not very good",
        "2",
        "false",
    )


def test_one_group_is_a_plain_message(cli, folder):
    result = cli("compare", folder, "--split", "sex")
    assert (result.status, result.out) == (2, "")
    assert "only one group" in result.err


@pytest.mark.parametrize(
    "option",
    ["--by=colour", "--norm=nowhere", "--sort=x", "--columns=x", "--open=Q77", "--within=sem"],
)
def test_a_wrong_call_exits_with_2(cli, folder, option):
    assert cli("profile", folder, option).status == 2


def test_a_bad_norm_gives_no_rows(cli, folder, tmp_path):
    (tmp_path / "list.csv").write_text("the,10\ntea,many\n")
    result = cli("profile", folder, "--by", "word", "--norm", tmp_path / "list.csv")
    assert (result.status, result.out) == (1, "")
    assert "list.csv, line 2" in result.err


def test_a_saved_norm_is_listed_used_and_not_read_as_talk(cli, folder):
    assert cli("norm", folder, "town", "--where", "area=town").status == 0
    assert {"name": "town", "kind": "saved"} in cli("norm", folder, "--format", "json").rows
    rows = cli("profile", folder, "--by", "word", "--norm", "town", "--format", "json").rows
    assert {(row["count"], row["norm_count"]) for row in rows} == {(4, 2)}


def test_the_sample_differs_by_area_and_age_and_not_by_sex(cli, tmp_path):
    copy_sample(tmp_path / "sample")

    def marked(split):
        result = cli(
            "compare", tmp_path / "sample", "--split", split, "--by", "word", "--format", "json"
        )
        return {row["item"] for row in result.rows if row["significant"]}

    assert {"late", "crowded"} <= marked("area")
    assert {"app", "pass"} <= marked("age")
    assert marked("sex") == set()
    scheme = cli("scheme", tmp_path / "sample", "--format", "json").rows
    assert [row["people"] for row in scheme if row["attribute"] == "area"] == [12, 12]
