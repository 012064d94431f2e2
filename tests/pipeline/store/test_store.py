import os
import random
import re
import stat

import msgpack
import pytest

from acamrit_pipeline import sausage
from acamrit_pipeline.disk.packfile import PackError
from acamrit_pipeline.errors import AcamritError
from acamrit_pipeline.project.folder import Project
from acamrit_pipeline.sausage import plan
from acamrit_pipeline.stages import annotate
from acamrit_pipeline.store import open_store, paging
from acamrit_pipeline.text.tables import source_of

WORDS = ["the", "bus", "was", "not", "very", "good", "it", "I", "liked", "seats", "turn up", "."]


def talk(chance, words=30):
    return "<person>\n<q> Well?\n<r> Yes " + " ".join(chance.choices(WORDS, k=words)) + "\n"


def contents(project):
    """Everything that the store says of the text, less confidences, which may round apart."""
    tables = open_store(project.store).text.tables()
    return {
        (name, column): repr(table.column(column).tolist())
        for name, table in tables.items()
        for column in table.column_names()
        if "confidence" not in column
    }


def stored_bytes(project):
    return b"".join(path.read_bytes() for path in project.store.iterdir())


@pytest.fixture
def project(make_project):
    project = Project.at(make_project({"R10.txt": "I like zebras.", "R2.txt": "Tea is nice."}))
    sausage.update(project, jobs=1)
    return project


def test_a_stock_unpacker_reads_the_store(project):
    files = [msgpack.unpackb(path.read_bytes()) for path in project.store.glob("*.msgpack")]
    by_format = {file["format"]: file for file in files}
    assert {file["version"] for file in files} == {1, 2}
    assert "zebras" in by_format["acamrit-segment"]["parts"]["tokens.word"]["table"]
    assert [row[0] for row in by_format["acamrit-manifest"]["parts"]["entries"]] == [
        "R2.txt",
        "R10.txt",
    ]


def test_only_changed_files_are_tagged_again(project):
    assert sausage.update(project).tagged == 0
    os.utime(project.root / "R2.txt", (1, 1))
    assert sausage.update(project).tagged == 0
    (project.root / "R2.txt").write_text("Tea is vile.")
    os.utime(project.root / "R2.txt", (1, 1))
    assert sausage.update(project).tagged == 1
    assert "vile" in open_store(project.store).text.tokens.word.tolist()


def test_a_deleted_transcript_leaves_no_word_or_name_in_the_store(project):
    assert b"zebra" in stored_bytes(project)
    (project.root / "R10.txt").unlink()
    sausage.update(project)
    assert b"zebra" not in stored_bytes(project)
    assert b"R10" not in stored_bytes(project)


def test_deleting_the_last_transcript_empties_the_store_too(project):
    for path in project.root.glob("*.txt"):
        path.unlink()
    with pytest.raises(AcamritError, match="no transcripts"):
        sausage.update(project)
    assert b"zebra" not in stored_bytes(project)


def test_any_history_of_changes_ends_as_a_clean_run_does(make_project, monkeypatch):
    monkeypatch.setattr(plan, "BATCH_BYTES", 400)
    chance = random.Random(4)
    files = {"keep.txt": talk(chance)}
    project = Project.at(make_project(files))
    for _ in range(25):
        for name in {f"f{chance.randrange(20)}.txt" for _ in range(3)}:
            if name in files and chance.random() < 0.4:
                del files[name]
                (project.root / name).unlink()
            else:
                files[name] = talk(chance)
                (project.root / name).write_text(files[name])
        sausage.update(project, jobs=1)
    clean = Project.at(make_project(files, "clean"))
    sausage.update(clean, jobs=2)
    assert contents(project) == contents(clean)


def test_one_process_or_two_store_the_same_bytes(make_project, monkeypatch):
    monkeypatch.setattr(plan, "BATCH_BYTES", 400)
    chance = random.Random(5)
    files = {f"{n}.txt": talk(chance, 5) for n in range(30)}
    stores = []
    for jobs in (2, 1):
        project = Project.at(make_project(files, f"by {jobs}"))
        sausage.update(project, jobs)
        stores.append({path.read_bytes() for path in project.store.glob("segment-*")})
    assert stores[0] == stores[1] and len(stores[0]) > 1


def test_a_file_longer_than_a_piece_is_whole(make_project, monkeypatch):
    monkeypatch.setattr(annotate, "PIECE_CHARACTERS", 100)
    answers = [f"I like bus {n}." for n in range(40)]
    project = Project.at(
        make_project({"a.txt": "<person>" + "".join(f"\n<r> {a}" for a in answers)})
    )
    sausage.update(project, jobs=1)
    tokens = open_store(project.store).text.tokens
    assert source_of(tokens) == "".join(answers)
    assert len(tokens.starts(3)) == 1


@pytest.mark.parametrize("pattern", ["segment-*", "manifest.*"])
@pytest.mark.parametrize(
    "damage",
    [
        lambda d: d[: len(d) // 2],
        lambda d: b"junk",
        lambda d: re.sub(rb"version[\x01\x02]", b"version\x09", d),
    ],
)
def test_a_damaged_or_outdated_store_is_rebuilt_with_a_message(project, pattern, damage):
    before = contents(project)
    path = next(project.store.glob(pattern))
    path.write_bytes(damage(path.read_bytes()))
    assert "rebuilt" in sausage.update(project).messages[0]
    assert contents(project) == before


def test_damage_that_leaves_size_and_time_is_caught_on_reading_and_then_mended(project):
    path = next(project.store.glob("segment-*"))
    was = path.stat()
    path.write_bytes(path.read_bytes().replace(b"zebras", b"cobras"))
    os.utime(path, ns=(was.st_atime_ns, was.st_mtime_ns))
    with pytest.raises(PackError, match="rebuild"):
        contents(project)
    sausage.update(project)
    assert "zebras" in open_store(project.store).text.tokens.word.tolist()


def test_an_open_store_is_not_disturbed_by_a_later_run(project):
    text = open_store(project.store).text
    (project.root / "R10.txt").unlink()
    sausage.update(project)
    assert "zebras" in text.tokens.word.tolist()


def test_paged_columns_hold_the_same_and_keep_changes_when_released(project, monkeypatch):
    before = contents(project)
    monkeypatch.setattr(paging, "LEAST_ROWS", 1)
    assert contents(project) == before
    word = open_store(project.store).text.tokens.word
    word.assign(slice(0, 1), "zebras")
    paging.release()
    assert not word.codes.flags.owndata and word.tolist()[:2] == ["zebras", "is"]


def test_a_changed_lexicon_tags_the_project_again(project):
    (project.root / "lexicon").mkdir()
    (project.root / "lexicon/own.tsv").write_text("zebra\tNOUN\tM3\n")
    assert sausage.update(project).tagged == 2
    tokens = open_store(project.store).text.tokens
    assert tokens.sem[tokens.word.isin({"zebras"})].tolist() == ["M3"]


@pytest.mark.parametrize(
    ("folder", "file", "expected"),
    [(0o755, 0o644, 0o644), (0o755, 0o600, 0o600), (0o755, 0o640, 0o640), (0o770, 0o660, 0o660)],
)
def test_the_store_is_as_readable_as_the_transcripts_and_no_more(project, folder, file, expected):
    project.root.chmod(folder)
    (project.root / "R2.txt").chmod(file)
    sausage.update(project)
    assert {stat.S_IMODE(path.stat().st_mode) for path in project.store.iterdir()} == {expected}
    assert project.store.stat().st_mode & 0o666 == expected


def test_a_private_subfolder_keeps_the_store_private(make_project):
    project = Project.at(make_project({"private/a.txt": "I like tea."}))
    (project.root / "private").chmod(0o700)
    sausage.update(project)
    assert project.store.stat().st_mode & 0o077 == 0
