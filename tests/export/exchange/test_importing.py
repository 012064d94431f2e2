"""Projects as other tools write them, and files that must be refused."""

import random
import zipfile

import pytest

from acamrit_pipeline import readers
from acamrit_pipeline.errors import InputError
from acamrit_tui import api
from acamrit_tui.semstat.correcting import forgetting
from acamrit_tui.semstat.correcting.editor import Editor
from tools.fuzz.exchange import SEEDS, check

TALK = (
    "Interviewer: How is the bus? 😀😀😀😀😀😀\n\n\n\n\n\n"
    "Ann: I like the drivers. The fare is too high. It is clean enough.\n"
    "Interviewer: And the times?\nAnn: It comes late on most days.\n"
)
FARE, LATE = "The fare is too high.", "It comes late on most days."
CODES = '<Code guid="C1" name="Cost"/><Code guid="C2" name="Time"/>'


def selection(text, words, code="", inside="", guid="", count=len):
    start = count(text[: text.index(words)])
    coding = f'<Coding><CodeRef targetGUID="{{{code}}}"/></Coding>' if code else ""
    places = f'startPosition="{start}" endPosition="{start + count(words)}"'
    return f'<PlainTextSelection guid="{guid}" {places}>{inside}{coding}</PlainTextSelection>'


def source(inside="", name="ann.docx", path="internal://S.txt", guid="s"):
    return f'<TextSource guid="{guid}" name="{name}" plainTextPath="{path}">{inside}</TextSource>'


def value(text):
    return (
        f'<VariableValue><VariableRef targetGUID="v"/><TextValue>{text}</TextValue></VariableValue>'
    )


@pytest.fixture
def qdpx(tmp_path):
    def write(sources, text=TALK, codes=CODES, more="", members=()):
        xml = (
            f'<Project xmlns="urn:QDA-XML:project:1.0" name="p"><CodeBook><Codes>{codes}</Codes>'
            '</CodeBook><Variables><Variable guid="v" name="Area"/></Variables>'
            f"<Sources>{sources}</Sources>{more}</Project>"
        )
        with zipfile.ZipFile(
            path := tmp_path / "theirs.qdpx", "w", zipfile.ZIP_DEFLATED
        ) as archive:
            for name, data in {"My study.qde": xml, "Sources/s.txt": text, **dict(members)}.items():
                archive.writestr(name, data)
        return path

    return write


@pytest.fixture
def take(tmp_path):
    def run(path):
        account = api.import_project(tmp_path / "study", path)
        return api.open_project(tmp_path / "study"), account

    return run


def coded(study):
    return {row["text"]: row["categories"] for row in study.passages() if row["categories"]}


def contents(folder):
    paths = (path for path in folder.rglob("*") if ".acamrit" not in path.parts)
    return {path: path.is_file() and path.read_bytes() for path in paths}


WINDOWS = TALK.replace("\n", "\r\n")
COUNTINGS = {
    "code points": (TALK, len),
    "a mark that is not counted": ("\ufeff" + WINDOWS, lambda text: len(text.lstrip("\ufeff"))),
    "line endings as one": (WINDOWS, lambda text: len(text.replace("\r", ""))),
    "line endings as two": (TALK, lambda text: len(text) + text.count("\n")),
    "paragraph separators": (TALK.replace("\n", "\u2029"), len),
    "UTF-16": (WINDOWS, lambda text: len(text.encode("utf-16-le")) // 2),
}


@pytest.mark.parametrize("way", COUNTINGS)
def test_codings_fall_on_their_sentences_however_characters_were_counted(qdpx, take, way):
    text, count = COUNTINGS[way]
    both = selection(text, FARE, "c1", count=count) + selection(text, "late", "c2", count=count)
    study, _ = take(qdpx(source(both), text))
    assert coded(study) == {FARE: ["Cost"], LATE: ["Time"]}


def test_a_folder_of_codes_a_case_and_a_whole_source_coded(qdpx, take):
    codes = f'<Code guid="f" name="Nodes" isCodable="false">{CODES}</Code>'
    cases = f'<Cases><Case name="Ann Lee">{value("town")}<SourceRef targetGUID="S"/></Case></Cases>'
    whole = '<Coding><CodeRef targetGUID="c2"/></Coding>'
    study, _ = take(qdpx(source(whole), codes=codes, more=cases))
    assert list(coded(study).values()) == [["Time"]] * 2
    assert [(p["id"], p["attributes"]) for p in study.people() if p["role"] == "respondent"] == [
        ("Ann Lee", {"area": "town"})
    ]


@pytest.mark.parametrize("labels", [("Moderator: Why?\nP1: ", "\nP2: "), ("", "\n\n")])
def test_cases_that_are_parts_of_one_text(qdpx, take, labels):
    text = f"{labels[0]}{FARE}{labels[1]}{LATE}"
    parts = selection(text, FARE, "c1", guid="x") + selection(text, LATE, guid="y")
    cases = "".join(
        f'<Case name="{name}">{value(area)}<SelectionRef targetGUID="{guid}"/></Case>'
        for name, area, guid in [("Ann", "town", "x"), ("Bo", "Unassigned", "y"), ("Cy", "", "z")]
    )
    study, account = take(qdpx(source(parts), text, more=f"<Cases>{cases}</Cases>"))
    assert [(row["person"], row["categories"]) for row in study.passages()] == [
        *(("Ann", ["Cost"]), ("Bo", []))
    ]
    assert [p["attributes"] for p in study.people()][-2:] == [{"area": "town"}, {}]
    assert "cases that fit no one speaker of a text: 1" in account


def test_groups_names_notes_and_what_is_not_taken(qdpx, take):
    codes = '<Code guid="c1" name="version::fare/ticket"><Description>Money</Description></Code>'
    parts = selection(TALK, FARE, "c1", "<Description>odd</Description>")
    parts += selection(TALK, "the times", "c1") + selection(TALK, LATE, "c9")
    parts += '<PlainTextSelection startPosition="x" endPosition="9"><Coding/></PlainTextSelection>'
    picture = "<PictureSource><PictureSelection><Coding/></PictureSelection></PictureSource>"
    sets = '<Sets><Set name="sex: f"><MemberSource targetGUID="s"/></Set></Sets>'
    study, account = take(qdpx(source(parts) + picture, codes=codes, more=sets))
    assert coded(study) == {FARE: ["Version", "Version/fare / ticket"]}
    assert {"sex": "f"} in [person["attributes"] for person in study.people()]
    root = study.corpus.project.root
    assert "odd" in (root / "edits.jsonl").read_text()
    forgotten = forgetting.plan(study.corpus.project)
    forgotten.carry_out()
    assert "theirs notes.txt is yours to change" in forgotten.notes[-1]
    assert "Money" in (root / "imported/theirs notes.txt").read_text()
    assert list(study.corpus.manifest.entries) == ["imported/ann.txt"]
    for lost in ("parts of pictures: 1", "hidden words: 1", "[mark]: 1", "were not taken: 1"):
        assert lost in account


def test_a_recordings_transcript(qdpx, take):
    start = TALK.index(LATE)
    points = f'<SyncPoint guid="a" position="{start}"/><SyncPoint guid="b" position="{len(TALK)}"/>'
    coding = '<Coding><CodeRef targetGUID="c2"/></Coding>'
    part = f'<TranscriptSelection fromSyncPoint="a" toSyncPoint="b">{coding}</TranscriptSelection>'
    text = f"<Transcript><PlainTextContent>{TALK}</PlainTextContent>{points}{part}</Transcript>"
    assert coded(take(qdpx(f'<AudioSource name="a.mp3">{text}</AudioSource>'))[0]) == {
        LATE: ["Time"]
    }


def test_it_is_one_action_and_a_second_import_adds_nothing(qdpx, take):
    path = qdpx(source(selection(TALK, FARE, "c1") + selection(TALK, LATE, "c2")))
    study, _ = take(path)
    study.undo()
    assert study.categories() == [] and len(study.passages()) == 2
    study, _ = take(path)
    study.code("Cost", no=study.passages("fare")[0]["passage"])
    before = contents(study.corpus.project.root)
    study, _ = take(path)
    assert contents(study.corpus.project.root) == before and coded(study) == {LATE: ["Time"]}


def test_a_transcript_that_is_here_gets_the_codings(qdpx, take, make_project):
    make_project({"mine.txt": TALK.replace("Ann:", "[00:01:02] R:")})
    study, account = take(qdpx(source(selection(TALK, LATE, "c2"))))
    assert coded(study) == {LATE: ["Time"]} and "not added again: mine.txt" in account


def test_a_longer_text_does_not_displace_a_transcript(qdpx, take, make_project):
    chance, words = random.Random(0), TALK.split()[10:]
    said = (" ".join(chance.choices([*filter(str.isalpha, words)], k=30)) for _ in range(30))
    turns = [f"Interviewer: And then?\nAnn: I {own}.\n" for own in said]
    make_project({"mine.txt": TALK + "".join(turns[:12])})
    text = TALK + "".join(turns)
    study, account = take(qdpx(source(selection(text, LATE, "c2")), text))
    assert list(study.corpus.manifest.entries) == ["mine.txt"] and coded(study) == {LATE: ["Time"]}
    assert "may have more than mine.txt" in account


def test_nothing_is_read_or_written_outside_and_nothing_is_overwritten(
    qdpx, take, make_project, tmp_path
):
    (secret := tmp_path / "secret.txt").write_text("I: Well?\nR: This is a secret.")
    root = make_project({"imported/Ann.txt": "I: Well?\nR: This one was here first."})
    sources = source(name="../../ann") + source(path=f"absolute://{secret}", guid="t")
    path = qdpx(sources + source(path="relative:///secret.txt"), members={"../evil.txt": "x"})
    before = contents(tmp_path)
    study, account = take(path)
    after = contents(tmp_path)
    assert before.items() <= after.items()
    assert all(own.is_relative_to(root) for own in after.keys() - before.keys())
    assert set(study.corpus.manifest.entries) == {"imported/Ann.txt", "imported/ann (2).txt"}
    assert "with sources included): 2" in account


def test_people_of_two_studies_are_kept_apart(qdpx, take, make_project):
    make_project({"a.txt": "<person id=R1>\n<q> Well?\n<r> This one was here first."})
    cases = '<Cases><Case name="R01"><SourceRef targetGUID="s"/></Case></Cases>'
    study, account = take(qdpx(source(), more=cases))
    assert {row["person"] for row in study.passages()} == {"R1", "R01 (theirs)"}
    assert "Renamed" in account


def test_a_failure_applies_nothing(qdpx, make_project, monkeypatch, cli, tmp_path):
    def fail(*_, **__):
        raise api.AcamritError("the disk is full")

    monkeypatch.setattr(Editor, "decide", fail)
    root = make_project({"a.txt": "I: Well?\nR: This one was here first."})
    path = qdpx(source("<Description>memo</Description>" + selection(TALK, FARE, "c1")))
    before = contents(tmp_path)
    for folder in (root, tmp_path / "new"):
        assert cli("exchange", folder, "--import", path).status == 1
    assert contents(tmp_path) == before and len(api.open_project(root).passages()) == 1


def test_bad_files_are_refused(qdpx, cli, tmp_path):
    entities = b'<!DOCTYPE c [<!ENTITY a "aaaa">]><CodeBook><Code name="&a;"/></CodeBook>'
    cases = {
        "200 times its size": qdpx(source(), "a" * (5 << 20)).read_bytes(),
        "limit of 2,000 codes": qdpx("", codes=CODES * 1001).read_bytes(),
        "damaged": qdpx(source()).read_bytes()[:-30],
        "one .qde file": qdpx(source(), members={"other.qde": ""}).read_bytes(),
        "entities": entities,
        "line 2: not well-formed": b"<CodeBook>\n<Code",
        "is not a REFI-QDA": b"<html/>",
        "no code or text": b"<Project/>",
        "empty": b"",
    }
    for cause, data in cases.items():
        (tmp_path / "bad.qdpx").write_bytes(data)
        result = cli("exchange", tmp_path / "new", "--import", tmp_path / "bad.qdpx")
        assert result.status == 1 and "bad.qdpx" in result.err and cause in result.err
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize(
    "text, cause",
    [
        ('{"acamrit-tui import": 2}\n\nA: Hi', "line 1: is version 2"),
        ('{"acamrit-tui import": 1, "layout": "labelled"}\nA: Hi', "line 2: a line of the header"),
        ('{"acamrit-tui import": 1, "layout": "labelled"}\n\nA: Hi', "line 3: start this line"),
    ],
)
def test_a_saved_text_that_was_spoilt_says_where(text, cause):
    with pytest.raises(InputError, match=cause):
        readers.read(text.encode(), "a.txt")


def test_damaged_files_are_read_or_refused():
    chance = random.Random(0)
    for _ in range(300):
        data = bytearray(chance.choice(SEEDS))
        start, other = chance.randrange(len(data)), chance.randrange(len(data))
        data[start : start + chance.randrange(4)] = data[other : other + chance.randrange(4)]
        check(bytes(data))
