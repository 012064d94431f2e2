from acamrit_tui import api
from tests.semstat.passages.answers import SUBJECTS, survey


def test_a_category_is_built_checked_and_compared_from_python(make_project):
    study = api.open_project(make_project(survey()))
    ids = {row["text"]: row["passage"] for row in study.passages()}
    first, others = SUBJECTS["price"][1], SUBJECTS["price"]
    assert study.more_like(ids[first])[0]["text"] in others

    study.code("Price", yes=ids[first])
    offer, _ = study.queue("Price", 2)
    assert offer["text"] in others and not study.queue("Price", unread=True)
    study.accept("Price", offer["probability"] - 1e-6)
    assert [row["text"] for row in study.queue("Price", unread=True)] == [offer["text"]]
    study.drop("Price", 1)
    study.undo()
    study.redo()
    assert [row["text"] for row in study.passages("category:Price")] == [first]

    people = {row["theme"]: row["people"] for row in study.themes()}
    compared = study.compare_themes("half")
    assert people and {row["theme"]: sum(row["people"].values()) for row in compared} == people
