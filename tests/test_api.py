import pytest

from acamrit_tui import api

FILES = {
    f"{n}.txt": f"<person sex={'fm'[n % 2]}>\n<q> And the price?\n<r> The {thing} is not good."
    for n, thing in enumerate(["tea", "bus", "tea", "bus"])
}


def test_the_api_gives_the_rows_that_the_commands_print(cli, make_project):
    root = make_project(FILES)
    study = api.open_project(root)

    def printed(command, *options):
        return cli(command, root, *options, "--format", "json").rows

    assert study.people() == printed("people")
    assert study.profile("word", where="sex=f") == printed(
        "profile", "--by", "word", "--where", "sex=f"
    )
    assert study.concordance("price", questions=True) == printed(
        "concordance", "price", "--questions"
    )
    assert study.compare("sex") == printed("compare", "--split", "sex")


def test_a_tagged_string_has_numbers_as_numbers():
    good = api.tag("The seats are not good.")[4]
    assert (good["id"], good["head"], good["negated"], good["antecedent"]) == (5, 2, True, None)


def test_a_refused_file_is_warned_of(make_project):
    with pytest.warns(UserWarning, match="empty.txt"):
        api.open_project(make_project({**FILES, "empty.txt": ""}))
