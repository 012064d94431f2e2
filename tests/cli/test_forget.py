"""`forget` removes one person and nothing else."""

import os
import pty
import subprocess
import sys

import pytest

from acamrit_pipeline.disk import resources
from acamrit_pipeline.disk.packfile import Pack, pack
from acamrit_pipeline.project.folder import Project, register_outputs
from acamrit_pipeline.project.settings import Settings
from acamrit_tui.semstat.norms import stored

ANN = "Interviewer: How was it?\nAnn Quill: The bus is slow. My boss Zebedee steals zorbles.\n"
BOB = "Interviewer: How was it?\nBob Ray: The bus is dear. The seats were torn. Keep that quiet.\n"
SETTINGS = """\
hide = [
  "ann.txt: My boss Zebedee", # asked us to
  "bob.txt: Keep that quiet.", # so did he
]
mask = ["Zebedee", "Unmentioned"]
[roles]
"Ann Quill" = "respondent"
Moderator = "interviewer"
"""


def everything_in(*folders):
    paths = (path for folder in folders for path in folder.rglob("*") if path.is_file())
    return {path: path.read_bytes() for path in paths}


def holders(words, *folders):
    return [p.name for p, data in everything_in(*folders).items() if words in data.lower()]


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """A cache folder for the user, with what is compiled from shipped files already in it."""
    shipped, folder = resources.cache_folder() / resources.SHIPPED_CACHE, tmp_path / "acamrit-tui"
    shipped.mkdir(exist_ok=True)
    folder.mkdir()
    (folder / resources.SHIPPED_CACHE).symlink_to(shipped)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    return folder


@pytest.fixture
def folder(cli, make_project, cache):
    folder = make_project({"ann.txt": ANN, "bob.txt": BOB, "acamrit.toml": SETTINGS})
    cli("edit", folder, "bus|torn|zorbles", "--set", "sem=L3")
    cli("quotes", folder, "--mark", "bus|steals")
    return folder


def test_nothing_is_left_of_them_and_everyone_elses_work_stays(cli, folder, cache):
    cli("edit", folder, "zorbles", "--set", "sem=F1", "--lexicon")
    cli("norm", folder, "all")
    cli("norm", folder, "hers", "--where", "document=ann.txt")
    (folder / "exports").mkdir()
    register_outputs(folder / "exports", ["quotes.csv"])
    private = Project.at(folder).with_private_store().store
    for path in ("exports/quotes.csv", ".acamrit/new/cache", ".edits.jsonl.1.tmp", private / "a"):
        (folder / path).parent.mkdir(exist_ok=True)
        (folder / path).write_text("zorbles")
    (cache / "project-lexicon").write_text("zorbles")
    (cache / "store-another").mkdir()
    (folder / "exports/mine.md~").write_text("my own notes")
    (folder / "ann.txt").unlink()
    (folder / "bob.txt").write_text(BOB.replace("The seats were torn.", "It smells."))

    result = cli("forget", folder)
    assert "Dropped 3 corrections and 2 saved quotes" in result.out
    assert "Kept 1 piece of work that cannot be placed" in result.out
    for words in (b"zorbles", b"zebedee", b"quill", b"slow", b"ann.txt"):
        assert holders(words, folder, cache) == []
    assert (cache / "store-another").exists() and (folder / "exports/mine.md~").exists()
    settings = Settings.of(Project.at(folder))
    assert (settings.hide, settings.mask) == (["bob.txt: Keep that quiet."], ["Unmentioned"])
    assert settings.roles == {"Moderator": "interviewer"}
    assert "# so did he" in (folder / "acamrit.toml").read_text()
    assert [path.stem for path in (folder / "norms").iterdir()] == ["all"]
    words = cli("profile", folder, "--by", "word", "--norm", "all", "--format", "json").rows
    assert {row["item"]: row["norm_count"] for row in words}["bus"] == 1
    history = cli("history", folder, "--format", "json").rows
    assert sorted((row["field"], row["state"]) for row in history) == [
        ("quote", "in force"),
        ("sem", "in force"),
        ("sem", "not applied: its text has changed"),
    ]
    assert "Dropped 1 correction" in cli("forget", folder, "--unplaced").out
    assert holders(b"torn", folder) == []


def test_a_norm_that_does_not_say_whose_it_is_loses_the_words_that_nobody_says(cli, folder):
    cli("norm", folder, "old")
    path = folder / "norms/old.msgpack"
    norm = Pack(path, stored.FORMAT, stored.VERSION)
    parts = {name: norm[name] for name in norm.names() if name != "origin"}
    path.write_bytes(pack(stored.FORMAT, stored.VERSION, parts))
    (folder / "ann.txt").unlink()
    assert "norms/old.msgpack: 3 words that nobody here says" in cli("forget", folder).out
    assert holders(b"zorbles", folder) == []
    words = cli("profile", folder, "--by", "word", "--norm", "old", "--format", "json").rows
    assert {row["item"]: row["norm_count"] for row in words}["seats"] == 1


@pytest.mark.parametrize("name", ["ann.txt", "ann.docx"])
def test_a_file_that_cannot_be_read_has_not_gone(cli, folder, name):
    (folder / "ann.txt").unlink()
    (folder / name).write_bytes(b"\0\1\2")
    assert "Dropped 0 corrections and 0 saved quotes" in cli("forget", folder).out
    assert "Zebedee" in (folder / "acamrit.toml").read_text()
    cli("status", folder)
    (folder / name).unlink()
    assert "Dropped 2 corrections and 2 saved quotes" in cli("forget", folder).out


def test_a_dry_run_shows_what_would_go_and_removes_nothing(cli, folder):
    (folder / "ann.txt").unlink()
    cli("status", folder)
    before = {p: data for p, data in everything_in(folder).items() if ".acamrit" not in p.parts}
    result = cli("forget", folder, "--dry-run")
    assert "Would drop 2 corrections and 2 saved quotes" in result.out
    assert "Ann Quill in ann.txt" in result.out and "mask “Zebedee”" in result.out
    assert before.items() <= everything_in(folder).items()


def test_on_a_terminal_it_shows_that_and_asks(folder):
    (folder / "ann.txt").unlink()
    for answer, is_kept in ((b"\n", True), (b"y\n", False)):
        ours, theirs = pty.openpty()
        os.write(ours, answer)
        command = [sys.executable, "-m", "acamrit_tui", "forget", folder]
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
        subprocess.run(command, **streams, check=True, timeout=60)
        shown = os.read(ours, 10_000)
        os.close(ours), os.close(theirs)
        assert b"Would drop 2 corrections" in shown and b"Go on?" in shown
        assert bool(holders(b"zorbles", folder)) == is_kept
