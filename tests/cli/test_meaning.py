from tests.semstat.passages.answers import ANSWERS, SUBJECTS, survey


def test_suggestions_are_listed_accepted_and_undone(cli, make_project):
    project = make_project(survey())
    assert "no category yet" in cli("suggest", project).err
    cli("code", project, "Food")
    rows = cli("suggest", project, "food", "--format", "json").rows
    assert len(rows) == len(ANSWERS) and rows[0]["text"] in SUBJECTS["food"]
    assert set(rows[0]) == {"passage", "person", "category", "text", "probability"}
    least = (rows[2]["probability"] + rows[3]["probability"]) / 2
    assert "3 yes" in cli("suggest", project, "Food", "--accept", least).out
    assert "3 of 32 people" in cli("suggest", project, "Food").err
    cli("undo", project)
    assert cli("suggest", project, "Food", "--format", "json").rows == rows


def test_a_checked_sample_gives_an_estimate(cli, make_project):
    project = make_project(survey())
    cli("code", project, "Food")
    rows = cli("suggest", project, "Food", "--sample", 20, "--format", "json").rows
    flags = [("--yes" if r["text"] in SUBJECTS["food"] else "--no", r["passage"]) for r in rows]
    cli("code", project, "Food", *(part for flag in flags for part in flag))
    assert "95% interval" in cli("suggest", project, "Food", "--sample", 20).err


def test_wrong_calls_are_refused(cli, make_project):
    project = make_project(survey() | {"categories.toml": "[Food]\n"})
    calls = [
        ("suggest", "--accept", 0.5),
        ("suggest", "Food", "--accept", "nan"),
        ("suggest", "Drink"),
        ("themes", "--each", "--split", "half"),
        ("themes", "--adopt", "the moon"),
    ]
    assert [cli(verb, project, *rest).status for verb, *rest in calls] == [2] * len(calls)
