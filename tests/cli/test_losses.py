"""Work outlives the changes that people make to their files, and stays with its own person."""

import pytest

WHY = "Why do you take the bus?"
ANSWERS = [
    "31,The fare is lower than parking in town",
    "44,I lost my licence after a drink driving ban",
    "52,The fare is free with my pass these days",
    "27,I like reading and the fare is fine by me",
]


def sheet(rows, heading=f"Age,{WHY}"):
    return "".join(f"{row}\n" for row in [heading, *rows])


class Study:
    def __init__(self, cli, root):
        self.cli, self.root = cli, root

    def __call__(self, command, *arguments):
        result = self.cli(command, self.root, *arguments)
        assert result.status == 0, result.err
        return result

    def work_on(self, query, *options):
        self("edit", query, "--set", "sem=F1", *options)
        self("quotes", "--mark", query, *options)

    def write(self, name, text):
        (self.root / name).write_text(text)

    def count(self, *options):
        """The corrections that are applied, and the quotes."""
        corrected = self("concordance", '[sem="F1"]', "--format", "json", *options).rows
        return len(corrected), len(self("quotes", "--format", "json", *options).rows)

    def has(self, words):
        return any(words in p.read_bytes() for p in self.root.rglob("*") if p.is_file())


@pytest.fixture
def start(cli, make_project):
    return lambda files: Study(cli, make_project(files))


def test_a_withdrawal_from_a_survey_with_no_ids_takes_only_that_row(start):
    project = start({"s.csv": sheet(ANSWERS)})
    project.work_on("fare")
    project.work_on("drink driving")
    project.write("s.csv", sheet(ANSWERS[:1] + ANSWERS[2:]))
    assert "Dropped 1 correction and 1 saved quote" in project("forget").out
    assert project.count() == (3, 3)
    assert not project.has(b"drink") and not project.has(b"licence")


def test_deleting_the_first_of_200_rows_leaves_the_rest(start):
    things, days = ["driver", "route", "queue", "window", "seat"], ["Friday", "Monday", "Sunday"]
    rows = [f"{18 + n % 60},The {things[n % 5]} was late on {days[n % 3]}" for n in range(200)]
    project = start({"s.csv": sheet(rows)})
    project.work_on('[word="the"] []')
    project.write("s.csv", sheet(rows[:0:-1]))
    assert "Dropped 1 correction and 1 saved quote" in project("forget").out
    assert project.count() == (199, 199)


def test_work_never_moves_to_another_person_who_gave_the_same_answer(start):
    rows = ["31,I have no car and I need to get to work", "44,It is cheap.", "52,It is cheap."]
    project = start({"s.csv": sheet(rows)})
    project.work_on("cheap", "--where", "age=44")
    for kept in (rows[1:], rows[::-1], [*rows, "60,It is cheap."]):
        project.write("s.csv", sheet(kept))
        assert (project.count(), project.count("--where", "age=44")) == ((1, 1), (1, 1))
    for kept in (rows[::2], [*rows[::2], "60,It is cheap."]):
        project.write("s.csv", sheet(kept))
        assert project.count() == (0, 0)
        assert len(project("history", "--unplaced", "--format", "json").rows) == 2


def test_of_rows_that_are_the_same_in_everything_only_what_is_sure_stays(start):
    rows = [ANSWERS[0], *["44,It is cheap."] * 3]
    project = start({"s.csv": sheet(rows)})
    project("edit", "cheap", "--set", "sem=F1")
    project.write("s.csv", sheet(rows[2::-1]))
    assert project.count() == (2, 0)


def test_ids_that_a_spreadsheet_rounded_lose_nothing(start):
    heading = f"Respondent ID,Age,{WHY}"
    project = start(
        {"s.csv": sheet([f"1145010001{n},{a}" for n, a in enumerate(ANSWERS)], heading)}
    )
    project.work_on("fare")
    project.write("s.csv", sheet([f"1.14501E+10,{a}" for a in ANSWERS[:1] + ANSWERS[2:]], heading))
    project("forget")
    assert project.count() == (3, 3)


def test_a_survey_saved_with_other_dates_columns_and_name_loses_nothing(start):
    answers = [*ANSWERS, "60,It is cheap.", "61,It is cheap."]
    rows = [f"2024/05/0{n + 1} 10:00,{answer}" for n, answer in enumerate(answers)]
    project = start({"s.csv": sheet(rows, f"When,Age,{WHY}")})
    project.work_on("fare")
    project.work_on("cheap", "--where", "age=61")
    (project.root / "s.csv").unlink()
    rows = [f"0{n + 1}/05/2024,f,{answer}" for n, answer in enumerate(answers)]
    project.write("final.csv", sheet(rows[::-1], f"When,Sex,Age,{WHY}"))
    assert (project.count(), project.count("--where", "age=61")) == ((4, 4), (1, 1))


@pytest.mark.parametrize("name", ["bob.txt", "P02.txt"])
def test_a_withdrawal_keeps_anothers_quote_that_had_a_typo_mended(start, name):
    bob = "Interviewer: How was it?\nBob Ray: The fare went up agian last winter.\n"
    project = start({"ann.txt": "Interviewer: How was it?\nAnn Lee: It is slow.\n", "bob.txt": bob})
    project.work_on("fare|slow")
    for path in project.root.glob("*.txt"):
        path.unlink()
    project.write(name, bob.replace("agian", "again"))
    project("forget")
    [quote] = project("quotes", "--format", "json").rows
    assert quote["quote"] == "The fare went up again last winter."
    assert project.count() == (1, 1)
    assert not project.has(b"Ann Lee") and not project.has(b"agian")


@pytest.mark.parametrize(
    "mended",
    [
        "Respondent: The fare is really dear now.",
        "Ann: Teh fare is really, really dear now",
        "Speaker 2: Well. The fare is really deer now.",
    ],
)
def test_a_typo_mended_next_to_a_correction_leaves_it_on(start, mended):
    project = start(
        {"P1.txt": "Interviewer: How was it?\nRespondent: The fare is realy dear now.\n"}
    )
    project.work_on("fare")
    project.write("P1.txt", f"Interviewer: How was it?\n{mended}\n")
    assert project.count() == (1, 1)


SECRET = "Off the record, my boss Gerrard steals from the till."
TALK = f"Interviewer: How was the bus?\nRespondent: {SECRET} The fare is too dear.\n"


@pytest.fixture
def hiding(start):
    return start(
        {"P1.txt": TALK, "acamrit.toml": 'hide = ["P1.txt: Off the record ... the till."]'}
    )


@pytest.mark.parametrize(
    ("was_opened", "talk"), [(False, TALK), (True, TALK), (True, TALK.replace("Off the", "Of teh"))]
)
def test_a_hidden_passage_stays_hidden_in_a_renamed_file(hiding, was_opened, talk):
    if was_opened:
        hiding("status")
    (hiding.root / "P1.txt").unlink()
    hiding.write("P01.txt", talk)
    assert hiding("concordance", "steals|fare", "--format", "json").rows[0]["match"] == "fare"
    assert "cannot be found" not in hiding("status").err


def test_a_passage_hidden_for_one_person_is_not_hidden_for_the_next_in_that_file(hiding):
    hiding("status")
    (hiding.root / "P1.txt").rename(hiding.root / "P0.txt")
    hiding.write("P1.txt", TALK.replace("The fare is too dear.", "I walk."))
    rows = hiding("concordance", "steals", "--format", "json").rows
    assert [row["document"] for row in rows] == ["P1.txt"]


def test_a_hidden_passage_that_cannot_be_found_stops_an_export_by_name(hiding, tmp_path):
    hiding("status")
    hiding.write("P1.txt", TALK.replace(SECRET, "Between us, Gerrard steals."))
    assert "“P1.txt: Off the record ... the till.” in hide cannot be found" in hiding("status").err
    result = hiding.cli(hiding.root, "--headless", "--out", tmp_path / "out")
    assert result.status == 1 and "Nothing was exported" in result.err
    assert not (tmp_path / "out").exists()


def test_work_on_one_question_outlives_the_deletion_of_another(start):
    others = ["It is warm", "It stops near my house and runs all day until late at night"] * 2
    answers = [answer.partition(",")[2] for answer in ANSWERS]
    rows = [
        f"f,{answer},{other} and so on {n}"
        for n, (answer, other) in enumerate(zip(answers, others))
    ]
    project = start({"s.csv": sheet(rows, f"Sex,{WHY},What else do you like about it?")})
    project.work_on("fare")
    project.write("s.csv", sheet([f"f,{answer}" for answer in answers[:0:-1]], f"Sex,{WHY}"))
    assert project.count() == (2, 2)
    assert "Dropped 1 correction and 1 saved quote" in project("forget").out
