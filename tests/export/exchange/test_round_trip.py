"""What an export holds, and that it comes back on the same words."""

import random
import stat
import zipfile

import pytest
from lxml import etree

from acamrit_pipeline.project.folder import Project
from acamrit_tui import api
from acamrit_tui.semstat.categories import read_map

SENTENCES = [
    "The bus is always late on Mondays.",
    "I don't mind the café 😀 at the station.",
    "Well: it's £2.40, isn't it?",
    "My sister Xiomara takes the 42 with me.",
    "I think the seats [laughs] are filthy & torn <3.",
    "No.",
    "It is cold [Xiomara comes in] on board.",
    "They never tell you why it has been cancelled, so you stand there in the rain for an hour.",
    "Ring me on 07700 900123 about the fare.",
]
INTERVIEW = (
    "Interviewer: How is the bus, Siobhan?\n"
    "Siobhan Okafor: [sighs] It is late 😀 every day.\nInterviewer: Mm-hm.\n"
    "Siobhan Okafor: Dr Brandsen drives me instead. [laughs]\n"
    "Interviewer: Off the record now.\nSiobhan Okafor: The zorblat was quibbed.\n"
    "Interviewer: And the fare?\nSiobhan Okafor: The fare is too high.\n"
)
STUDY = {
    "Siobhan Okafor.txt": "\ufeff" + INTERVIEW.replace("\n", "\r\n"),
    "acamrit.toml": 'hide = ["Off the record ... was quibbed."]',
    "categories.toml": '["Price/Fares"]\nwords = ["fare"]\n',
}


def unpacked(path):
    with zipfile.ZipFile(path) as archive:
        files = {name: archive.read(name).decode() for name in archive.namelist()}
    return etree.fromstring(files["project.qde"].encode()), files


def codings(path):
    root, files = unpacked(path)
    names = {code.get("guid"): code.get("name") for code in root.iter("{*}Code")}
    return {
        (
            names[ref.get("targetGUID")],
            text[int(own.get("startPosition")) : int(own.get("endPosition"))],
        )
        for source in root.iter("{*}TextSource")
        for text in [files[source.get("plainTextPath").replace("internal://", "sources/")]]
        for own in source.iter("{*}PlainTextSelection")
        for ref in own.iter("{*}CodeRef")
    }


def coded(study):
    rows = study.passages()
    return [(row["person"], row["text"], row["categories"]) for row in rows if row["categories"]]


@pytest.fixture
def study(make_project):
    study = api.open_project(make_project(STUDY, "Brandsen study"))
    first = study.passages()[0]["passage"]
    study.code("Dr Brandsen", yes=first, note="Siobhan rang 07700 900123")
    study.quote(first, note="for the deck")
    return study


def test_an_export_has_masked_codings_at_their_code_points(study, tmp_path):
    study.export_project(tmp_path / "out.qdpx")
    passage = (
        "It is late 😀 every day.\nInterviewer 1: Mm-hm.\n"
        "Respondent 1: Dr [name] drives me instead."
    )
    assert codings(tmp_path / "out.qdpx") == {
        ("Dr [name]", passage),
        ("Fares", "The fare is too high."),
    }
    root, files = unpacked(tmp_path / "out.qdpx")
    assert [local.tag.split("}")[1] for local in root] == [
        *("Users", "CodeBook", "Variables", "Cases", "Sources", "Notes")
    ]
    assert root.find(".//{*}Code[@name='Price']/{*}Code").get("name") == "Fares"
    everything = "".join([*files, *files.values()])
    assert "[Respondent 1] rang [phone]" in everything
    assert "Respondent 1: [sighs] It" in everything and "[laughs]\n[hidden]\nInt" in everything
    for secret in ("Siobhan", "Okafor", "Brandsen", "900123", "zorblat", "record", "\r", "\ufeff"):
        assert secret not in everything
    assert [user.get("name") for user in root.iter("{*}User")] == ["Analyst"]


def test_an_export_is_private_and_stops_at_a_lost_hidden_passage(make_project, cli, tmp_path):
    root = make_project(STUDY)
    (root / "Siobhan Okafor.txt").chmod(0o600)
    assert cli("exchange", root, "--export", tmp_path / "a.qdpx", "--real-names").status == 0
    assert stat.S_IMODE((tmp_path / "a.qdpx").stat().st_mode) == 0o600
    everything = "".join(unpacked(tmp_path / "a.qdpx")[1].values())
    assert "Brandsen" in everything and "zorblat" not in everything
    (root / "acamrit.toml").write_text('hide = ["words that nobody said"]')
    result = cli("exchange", root, "--export", tmp_path / "b.qdpx")
    assert result.status == 1 and not (tmp_path / "b.qdpx").exists()
    for wrong in ([], ["--export", "a.txt"], ["--export", "a.qdpx", "--import", "a.qdpx"]):
        assert cli("exchange", root, *wrong).status == 2


def test_notes_and_quotes_come_back(study, tmp_path):
    study.export_project(tmp_path / "out.qdpx")
    api.import_project(tmp_path / "new", tmp_path / "out.qdpx")
    api.open_project(tmp_path / "new").export_project(tmp_path / "again.qdpx")
    notes = [own.text for own in unpacked(tmp_path / "again.qdpx")[0].iter("{*}Description")]
    assert sorted(notes) == ["Dr [name]: [Respondent 1] rang [phone]", "for the deck"]


def test_an_export_that_returns_codes_the_real_transcripts(study, tmp_path):
    before = coded(study)
    study.export_project(tmp_path / "out.qdpx")
    assert "0 texts, 0 categories, 0 codings" in study.import_project(tmp_path / "out.qdpx")
    study.code("Dr Brandsen", clear=study.passages()[0]["passage"])
    assert "0 texts, 0 categories, 1 coding." in study.import_project(tmp_path / "out.qdpx")
    assert coded(study) == before and not study.corpus.project.path("imported").exists()


def test_a_codebook_comes_back(study, tmp_path):
    study.code("Food / drink")
    study.export_project(tmp_path / "codes.qdc", real_names=True)
    other = tmp_path / "other"
    assert "4 categories" in api.import_project(other, tmp_path / "codes.qdc")
    names = read_map(Project.at(other)).names
    assert sorted(names) == ["Dr Brandsen", "Food / drink", "Price", "Price/Fares"]


def random_files(chance):
    def answer():
        return " ".join(chance.choices(SENTENCES, k=chance.choice([1, 2, 9])))

    files = {}
    for number in range(3):
        lines = []
        for _ in range(4):
            lines += ["Interviewer: And then what?", f"P{number}: {answer()}"]
            lines += chance.choice([[], ["Interviewer: Mm-hm.", f"P{number}: {answer()}"]])
        files[f"{number}.txt"] = chance.choice(["\n", "\r\n"]).join(lines)
    files["acamrit.toml"] = f"count = {[*files, 'survey.csv']}"  # though they share sentences
    files["respondents.csv"] = "id,sex\nP0,f\nP1,f\nP2,m"
    rows = [f'S{n},{"fm"[n % 2]},"{answer()}\n{answer()}","{answer()}"' for n in range(6)]
    files["survey.csv"] = "\n".join(["id,sex,What is good?,What is bad?", *rows])
    return files


@pytest.mark.parametrize("seed", range(4))
def test_every_coding_comes_back_on_the_same_words(make_project, tmp_path, seed):
    chance, real_names = random.Random(seed), seed % 2 == 0
    files = random_files(chance) | {"categories.toml": '["A/Rain"]\nwords = ["rain"]'}
    study = api.open_project(make_project(files))
    for row in chance.sample(study.passages(), 8):
        try:
            study.stretch(row["passage"], end=chance.choice([-1, 1]))
        except api.AcamritError:
            continue
    ids = [row["passage"] for row in study.passages()]
    for name in ("A", "A/Rain", "A/B/Deep", "Food / drink"):
        chosen = chance.sample(ids, 8)
        study.code(name, yes=chosen[2:], no=chosen[:2])
    study.export_project(tmp_path / "out.qdpx", real_names=real_names)
    assert "Not taken" not in api.import_project(tmp_path / "new", tmp_path / "out.qdpx")

    new = api.open_project(tmp_path / "new")
    masks = (
        {}
        if real_names
        else {"[Xiomara": "[(name)", "Xiomara": "[name]", "07700 900123": "[phone]"}
    )

    def masked(text):
        for secret, stand_in in masks.items():
            text = text.replace(secret, stand_in)
        return text

    assert coded(new) == [(who, masked(text), names) for who, text, names in coded(study)]
    people = [
        [(p["role"], p["attributes"], p["role"] == "interviewer" or p["id"]) for p in own.people()]
        for own in (study, new)
    ]
    assert people[0] == people[1]
    assert [q["wording"] for q in new.questions()] == [q["wording"] for q in study.questions()]
    assert "0 texts, 0 categories, 0 codings" in new.import_project(tmp_path / "out.qdpx")
