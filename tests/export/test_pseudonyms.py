import json

from acamrit_tui.export.pseudonyms import Pseudonyms


def test_groups_stay_apart_and_name_nobody(cli, make_corpus, tmp_path):
    rows = [
        (f"{town} {n}", town, asker)
        for town in ("Leeds", "York")
        for n, asker in enumerate(("Judith", "Tarquin"))
    ]
    files = {f"{file}.txt": f"{asker}: Why?\nR: The tea is good.\n" for file, _, asker in rows}
    files["respondents.csv"] = "file,town,interviewer\n" + "\n".join(map(",".join, rows))
    cli(make_corpus(files).project.root, "--headless", "--out", tmp_path / "out")
    by_town, by_asker = (
        json.loads((tmp_path / f"out/compare-{attribute}-word.json").read_text())[0]
        for attribute in ("town", "interviewer")
    )
    assert list(by_town["counts"]) == ["Leeds", "York"]
    assert list(by_asker["counts"]) == ["[name 1]", "[name 2]"]
    assert by_asker["highest"] in by_asker["counts"]


def test_a_name_goes_however_it_was_tagged_and_a_role_is_no_name(make_corpus):
    talk = "Doctor: Who?\nPetunia Okafor: Petunia likes tea, as the Okafors do.\n"
    names = Pseudonyms(make_corpus({"a.txt": talk}))
    assert names.text("petunia, the Okafors and the Doctor") == (
        "[Respondent 1], the [name] and the Doctor"
    )


def test_a_brand_is_no_persons_name(make_corpus):
    sheet = "id,brand name,mobile network,mobile\na,Tetley,Orange,07700 900123\n"
    names = Pseudonyms(make_corpus({"a.txt": "I like Tetley.", "respondents.csv": sheet}))
    assert names.text("I like Tetley.") == "I like Tetley."
    assert list(map(names.shows, ["brand name", "mobile network", "mobile"])) == [True, True, False]


def test_people_who_match_nobody_are_not_named_in_the_notes(make_corpus):
    files = {"a.txt": "I like tea.", "respondents.csv": "who,age\nTarquin,30\n"}
    files["acamrit.toml"] = '[roles]\n"Okafor.txt: Judith" = "interviewer"\n'
    names = Pseudonyms(make_corpus(files))
    assert names.text("Tarquin (line 2), Okafor.txt: Judith") == (
        "[name] (line 2), [name].txt: [name]"
    )
