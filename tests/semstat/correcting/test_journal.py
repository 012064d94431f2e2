"""Nothing that was shown is lost."""

import errno
import json
import os
import resource
import signal
import subprocess
import sys

import pytest

from acamrit_pipeline.errors import AcamritError, InputError
from acamrit_tui.semstat.corpus.decisions import CODE, in_force
from acamrit_tui.semstat.correcting import history

TALK = "<q> What broke?\n<r> The kettle and the toaster broke.\n"


def test_a_record_has_who_when_old_and_new(study):
    project = study(TALK)
    old = project.get("kettle", "sem")
    project.set("kettle", sem="L3")
    record = json.loads(project.journal.read_text())
    (change,) = record["changes"]
    assert (record["version"], record["who"], change["old"], change["new"]) == (2, "ann", old, "L3")
    assert record["when"].endswith("+00:00")
    assert change["at"][0]["quote"] == "The kettle and the toaster broke."


def test_a_torn_last_line_is_ignored_and_written_over(study):
    project = study(TALK)
    project.set("kettle", sem="L3")
    whole = project.journal.read_bytes()
    project.journal.write_bytes(whole + whole[:70])
    assert project.reopen().get("kettle", "sem") == "L3"
    project.set("toaster", sem="L2")
    assert project.reopen().get("toaster", "sem") == "L2"
    assert not project.corpus.overlay.problems
    assert project.journal.read_bytes().startswith(whole)


def test_a_whole_last_line_needs_no_line_break(study):
    project = study(TALK)
    project.set("kettle", sem="L3")
    project.journal.write_bytes(project.journal.read_bytes().rstrip())
    project.reopen().set("toaster", sem="L2")
    assert [project.reopen().get(word, "sem") for word in ("kettle", "toaster")] == ["L3", "L2"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b'"changes"', b"\xff\0"),
        (b'"L3"', b'"L99"'),
        (b'"source":0', b'"source":7'),
        (b'"inside":0', b'"inside":"x"'),
        (b'"version":2', b'"version":"x"'),
        (b'"field":"sem"', b'"field":[]'),
        (b'"changes"', b'"decisions":[[0,0]],"changes"'),
    ],
)
def test_a_damaged_line_is_reported_and_the_rest_applied(study, old, new):
    project = study(TALK)
    project.set("kettle", sem="L3")
    project.set("toaster", sem="L2")
    project.journal.write_bytes(project.journal.read_bytes().replace(old, new, 1))
    for _ in ("worked out", "cached"):
        assert project.reopen().get("toaster", "sem") == "L2"
        assert project.corpus.overlay.problems == [
            "edits.jsonl, line 1: damaged, so it is not applied"
        ]


@pytest.mark.parametrize("ending", [b"\n", b""])
def test_a_newer_version_is_refused_and_left_untouched(study, ending):
    project = study(TALK)
    project.set("kettle", sem="L3")
    newer = project.journal.read_bytes() + b'{"version":3,"new":"things"}' + ending
    project.journal.write_bytes(newer)
    for attempt in (lambda: project.set("toaster", sem="L2"), project.editor.undo, project.reopen):
        with pytest.raises(InputError, match="line 2: is version 3"):
            attempt()
    assert project.journal.read_bytes() == newer


def test_a_full_disk_loses_nothing_and_shows_nothing(study):
    project = study(TALK)
    project.set("kettle", sem="L3")
    before, limits = project.journal.read_bytes(), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (len(before) + 50, limits[1]))
    try:
        with pytest.raises(InputError, match="cannot be saved"):
            project.set("toaster", sem="L2")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert project.journal.read_bytes() == before
    assert project.get("toaster", "sem") != "L2"
    project.set("toaster", sem="L2")
    assert project.reopen().get("toaster", "sem") == "L2"


def test_nothing_shows_until_it_is_synced(study, monkeypatch):
    project = study(TALK)
    project.set("kettle", sem="L3")

    def fail(_):
        raise OSError(errno.EIO, "Input/output error")

    with monkeypatch.context() as patch, pytest.raises(InputError):
        patch.setattr(os, "fsync", fail)
        project.set("kettle", sem="L2")
    assert project.get("kettle", "sem") == project.reopen().get("kettle", "sem") == "L3"


WRITER = """
import itertools, sys
import numpy as np
from acamrit_pipeline.project.folder import Project
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.decisions import Decision
from acamrit_tui.semstat.correcting.editor import Editor
editor = Editor(Corpus.open(Project.at(sys.argv[1])), sys.argv[2])
for n in itertools.count():
    editor.set(np.array([4]), {"lemma": f"{sys.argv[2]}{n}"})
    editor.decide([Decision("code", 4, 8, f"{sys.argv[2]}{n}")], "coded")
    print(f"{sys.argv[2]}{n}", flush=True)
"""


def test_two_writers_killed_in_mid_flow_lose_nothing(study):
    project = study(TALK)
    writers = [
        subprocess.Popen([sys.executable, "-c", WRITER, project.root, who], stdout=subprocess.PIPE)
        for who in ("ann", "bob")
    ]
    shown = [writer.stdout.readline() for _ in range(5) for writer in writers]
    for writer in writers:
        writer.send_signal(signal.SIGKILL)
        shown += writer.communicate()[0].splitlines()
    rows = history.listing(project.reopen().corpus)
    saved = [row["new"] for row in rows if row["field"] == "lemma"]
    coded = in_force(project.corpus, CODE).subjects.tolist()
    assert {line.decode().strip() for line in shown} <= set(saved) & set(coded)
    assert project.tokens.lemma.at(4) == saved[0]
    assert not project.corpus.overlay.problems


@pytest.mark.parametrize(
    ("transcript", "folder", "mode"), [(0o600, 0o700, 0o600), (0o640, 0o770, 0o660)]
)
def test_is_as_readable_as_the_transcripts(study, transcript, folder, mode):
    project = study(TALK)
    (project.root / "a.txt").chmod(transcript)
    project.root.chmod(folder)
    project.reopen().set("kettle", sem="L3")
    for path in (project.journal, project.root / ".acamrit/overlay.msgpack"):
        assert path.stat().st_mode & 0o777 == mode


def test_is_never_written_through_a_link_out_of_the_project(study, tmp_path):
    project = study(TALK)
    project.journal.symlink_to(tmp_path / "outside")
    with pytest.raises(InputError, match="leads outside"):
        project.set("kettle", sem="L3")
    assert not (tmp_path / "outside").exists()


def test_a_read_only_project_says_why(study, monkeypatch):
    project = study(TALK)
    monkeypatch.setattr(os, "access", lambda *_: False)
    with pytest.raises(AcamritError, match="read-only: you may not write to its folder"):
        project.set("kettle", sem="L3")


def test_opening_a_corrected_project_loads_no_tagger_and_no_column(study):
    project = study(TALK)
    project.set("kettle", pos="VV0", sem="L3")
    project.editor.split(project.row("toaster"), "toast er")
    code = """
import sys
from acamrit_pipeline.project.folder import Project
from acamrit_tui.semstat.corpus.corpus import Corpus
corpus = Corpus.open(Project.at(sys.argv[1]))
assert "L3" in corpus.text.tokens.sem.tolist()
assert "acamrit_pipeline.edits.revise" not in sys.modules
assert not corpus.text.tokens.is_loaded("lemma")
"""
    subprocess.run([sys.executable, "-c", code, project.root], check=True)


def test_a_damaged_cache_is_worked_out_again(study):
    project = study(TALK)
    project.set("kettle", sem="L3")
    cache = project.root / ".acamrit/overlay.msgpack"
    cache.write_bytes(cache.read_bytes()[:-30])
    assert project.reopen().get("kettle", "sem") == "L3"


def test_an_open_project_follows_when_the_file_is_replaced_or_deleted(study):
    project = study(TALK)
    project.set("kettle", sem="L3")
    first = project.journal.read_bytes()
    project.set("toaster", sem="L3")
    project.journal.write_bytes(first)
    assert project.editor.poll() and project.tokens.sem.tolist().count("L3") == 1
    project.journal.unlink()
    assert project.editor.poll() and "L3" not in project.tokens.sem.tolist()


def test_what_would_pass_a_limit_is_refused(study, monkeypatch):
    project = study(TALK)
    monkeypatch.setattr("acamrit_tui.semstat.correcting.editor.MOST_CHANGES", 1)
    with pytest.raises(AcamritError, match="changes at once"):
        project.set("kettle", sem="L3", lemma="fern")
    monkeypatch.setattr("acamrit_pipeline.disk.files.MAX_FILE_BYTES", 100)
    with pytest.raises(InputError, match="over the limit"):
        project.set("kettle", sem="L3")
    assert not project.journal.read_bytes()
