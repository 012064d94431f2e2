import pytest

from acamrit_tui import api

COMPLAINTS = [
    "There is no documentation at all.",
    "The pipeline was never documented.",
    "We don't have any documentation, which is painful.",
    "The documentation is excellent.",
]
LIKES = ['"The price, because it suits my budget"', "The search finds what I need every time"]
DISLIKES = ["The adverts that play before every song", '"The price, now that it has gone up"']
SURVEY = "id,plan,What do you like most about the app?,What do you dislike most about the app?\n"
SURVEY += "".join(
    f"R{n},{'paid' if n < 9 else 'free'},{LIKES[n % 2]},{DISLIKES[n % 2] if n else ''}\n"
    for n in range(18)
)
JSON = ("--format", "json")


@pytest.fixture
def survey(make_project):
    return make_project({"s.csv": SURVEY})


def test_a_complaint_is_a_mention_of_its_category(cli, make_project):
    files = {
        f"P{n}.txt": f"Interviewer: What gets in your way?\nParticipant: {said}"
        for n, said in enumerate(COMPLAINTS)
    }
    rules = '["Pain/Documentation"]\nwords = ["documentation", "documented"]'
    project = make_project(files | {"categories.toml": rules})
    for command in (["categories"], ["profile", "--by", "category"]):
        rows = cli(command[0], project, *command[1:], *JSON).rows
        assert [(row["people"], row["negated"]) for row in rows] == [(4, 3), (4, 3)]
    assert len(cli("concordance", project, '[category="not Documentation"]', *JSON).rows) == 3


def test_likes_and_dislikes_are_not_pooled(cli, survey):
    rows = cli("questions", survey, *JSON).rows
    assert [(row["question"], row["people"]) for row in rows] == [(1, 18), (2, 17)]
    assert rows[1]["wording"] == "What do you dislike most about the app?"
    compared = cli("compare", survey, "--split", "question", "--by", "word", *JSON).rows
    adverts = next(row for row in compared if row["item"] == "adverts")
    assert [*adverts["counts"].values()] == [0, 8] and adverts["significant"]
    assert len(cli("concordance", survey, "price", "--where", "question=dislike", *JSON).rows) == 9
    near = cli("collocates", survey, "price", "--where", "question=1", *JSON).rows
    assert "suits" in {row["item"] for row in near} and "gone" not in {row["item"] for row in near}
    assert (
        "9 passages from 9 of 17 people"
        in cli("passages", survey, "price", "--where", "question=2").err
    )


def test_a_grid_shows_who_gave_no_answer(cli, survey):
    assert cli("questions", survey, "--grid", "--limit", 2).out.split("\n")[:3] == [
        "Person  Q1  Q2",
        "R0       1   ·",
        "R1       1   1",
    ]


def test_passages_are_read_coded_and_counted(cli, survey):
    first, second = cli("passages", survey, "budget", "--limit", 2, *JSON).rows
    assert (first["person"], first["document"], first["question"]) == ("R0", "s.csv", 1)
    arguments = "--yes", first["passage"], "--no", second["passage"], "--note", "cheap"
    assert cli("code", survey, "Value & cost", *arguments).status == 0
    cli("categories", survey, "--assign", "Money", "--word", "budget")
    assert cli("passages", survey, "--limit", 1).out.split("\n") == [
        f"{first['passage']}  R0  Q1  Value & cost; Money",
        "  > What do you like most about the app?",
        "  The price, because it suits my budget",
        "  * Value & cost: cheap",
        "",
    ]
    grid = cli("categories", survey, "--grid", *JSON).rows
    assert grid[0] == {"person": "R0", "category.Value & cost": 1, "category.Money": 1}
    [pair] = cli("categories", survey, "--together", *JSON).rows
    assert (pair["other"], pair["people"], pair["lift"]) == ("Money", 1, pytest.approx(35 / 9))
    renamed = cli("categories", survey, "--rename", "value & cost", "Worth", *JSON).rows
    assert [(row["item"], row["people"]) for row in renamed] == [("Worth", 1), ("Money", 9)]


def test_an_unknown_id_applies_nothing(cli, survey, tmp_path):
    known = cli("passages", survey, *JSON).rows[0]["passage"]
    assert cli("code", survey, "A", "--yes", known, "--yes", "nonsense").status == 2
    (sheet := tmp_path / "c.csv").write_text(f"passage,category,decision\n{known},A,yes\nx,A,no\n")
    refused = cli("code", survey, "--from", sheet)
    assert refused.status == 1 and "c.csv, line 3: no passage has the ID 'x'" in refused.err
    assert cli("categories", survey, *JSON).rows == []


def test_a_wrong_question_is_corrected_and_undone(cli, survey):
    own = cli("passages", survey, *JSON).rows[0]["passage"]
    rows = cli("questions", survey, "--set", f"{own}=2", *JSON).rows
    assert [row["people"] for row in rows] == [17, 18]
    cli("undo", survey)
    assert cli("passages", survey, *JSON).rows[0]["question"] == 1


def test_a_profile_shows_each_fields_words(cli, survey):
    rows = cli("profile", survey, "--where", "question=2", *JSON).rows
    assert all(row["words"] for row in rows)
    assert any("song" in row["words"] for row in rows)
    assert not any("budget" in row["words"] for row in rows)


def test_passages_come_nearest_first_and_with_their_tone(cli, survey):
    rows = cli("passages", survey, "--like", "too many commercials", *JSON).rows
    assert len(rows) == 35 and rows[0]["text"].startswith("The adverts") and rows[0]["tone"] < 0
    cli("opinions", survey, "--passage", rows[0]["passage"], "--tone", "positive")
    [ads] = cli("categories", survey, "--assign", "Ads", "--word", "advert", *JSON).rows
    assert (ads["positive"], ads["negative"] + ads["neutral"]) == (1, 7)


def test_unsupported_cql_is_a_wrong_call(cli, survey):
    refused = cli("concordance", survey, '"price" cut 5')
    assert refused.status == 2 and "cut is not supported" in refused.err


def test_the_api_makes_the_same_calls(cli, make_project):
    project = make_project({"s.csv": SURVEY.replace("every song", "every song. I hate it")})
    study = api.open_project(project)
    own = study.passages("adverts", where="question=2")[0]["passage"]
    study.code("Ads", yes=own)
    trimmed = study.stretch(own, start=1)
    [row] = study.passages("category:Ads")
    assert (row["passage"], row["text"]) == (trimmed, "I hate it")
    study.set_question(trimmed, None)
    assert study.questions() == cli("questions", project, *JSON).rows
    assert study.categories() == cli("categories", project, *JSON).rows
    assert study.passages() == cli("passages", project, *JSON).rows
