import pytest

FILES = {
    "a.txt": "<person id=A sex=f>\n<q> Your kettle?\n<r> My kettle is old. He kicked the bucket.\n",
    "b.txt": "<person id=B sex=m>\n<q> And yours?\n<r> The kettle scalded Zebedee.\n",
}


@pytest.fixture
def folder(make_project):
    return make_project(FILES)


@pytest.fixture
def count(cli, folder):
    def of(item, *options):
        rows = cli("profile", folder, "--format", "json", *options).rows
        return sum(row["count"] for row in rows if row["item"] == item)

    return of


@pytest.mark.parametrize(
    ("options", "matches"), [((), 2), (("--questions",), 3), (("--where", "sex=m"), 1)]
)
def test_sets_what_the_concordance_shows(cli, folder, count, options, matches):
    assert cli("edit", folder, "kettle", "--set", "sem=plants", *options).status == 0
    shown = cli("concordance", folder, "kettle", "--format", "json", *options).rows
    assert count("L3", "--questions") == len(shown) == matches


def test_a_word_inside_an_idiom_shows_in_the_profile(cli, folder, count):
    cli("edit", folder, "bucket", "--set", "sem=L3")
    assert count("L3") == 1


def test_several_fields_are_one_action(cli, folder, count):
    cli("edit", folder, "kettle is", "--set", "sem=l3", "--set", "lemma=fern", "--set", "pos=nn2")
    assert (count("L3"), count("fern", "--by", "lemma"), count("NN2", "--by", "pos")) == (1, 1, 1)
    assert "Undid" in cli("undo", folder).out
    assert count("L3") == count("fern", "--by", "lemma") == 0
    assert cli("undo", folder).status == 1
    cli("redo", folder)
    rows = cli("history", folder, "--format", "json").rows
    assert [row["field"] for row in rows] == ["redo", "undo", "sem", "lemma", "pos"]
    assert (rows[3]["old"], rows[3]["new"], rows[3]["document"]) == ("kettle", "fern", "a.txt")


def test_a_dry_run_or_no_match_changes_nothing(cli, folder):
    result = cli("edit", folder, "kettle", "--set", "sem=L3", "--lexicon", "--dry-run")
    assert "scalded" in result.out and "Would set 2 matches" in result.err
    assert "nothing was changed" in cli("edit", folder, "teapot", "--set", "sem=L3").out
    assert sorted(path.name for path in folder.iterdir()) == [".acamrit", "a.txt", "b.txt"]


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("sem=O22", "no such semantic tag"),
        ("pos=noun", "did you mean"),
        ("colour=red", "one of sem, pos, lemma"),
        ("sem", "FIELD=VALUE"),
        ("lemma=", "printable"),
        ("link=degree", "only to none"),
    ],
)
def test_a_wrong_value_is_a_wrong_call(cli, folder, setting, message):
    result = cli("edit", folder, "kettle", "--set", setting)
    assert (result.status, message in result.err) == (2, True)
    assert not (folder / "edits.jsonl").exists()


def test_lexicon_entries_reach_later_interviews(cli, folder, count):
    cli("edit", folder, "kettle", "--set", "sem=L3", "--lexicon")
    cli("edit", folder, "is old", "--set", "sem=L2", "--lexicon")
    (folder / "c.txt").write_text("<r> Two kettles were old.\n")
    assert (count("L3"), count("L2")) == (3, 2)


def everything_in(folder):
    return b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file()).lower()


def test_forget_leaves_nothing_of_a_deleted_transcript(cli, folder, count):
    cli("edit", folder, "scalded", "--set", "lemma=zebedee")
    cli("undo", folder)
    cli("redo", folder)
    cli("edit", folder, "kettle", "--set", "sem=L3")
    (folder / "b.txt").unlink()
    result = cli("history", folder, "--unplaced")
    assert "its file has gone" in result.out and "not applied: 2" in result.err
    assert b"zebedee" not in everything_in(folder / ".acamrit")
    assert "Dropped 2 corrections" in cli("forget", folder).out
    assert b"zebedee" not in everything_in(folder) and b"b.txt" not in everything_in(folder)
    (folder / "a.txt").rename(folder / "z.txt")
    assert count("L3") == 1
    (folder / "z.txt").unlink()
    assert "Dropped 1 correction" in cli("forget", folder).out
    assert b"kettle" not in everything_in(folder)
