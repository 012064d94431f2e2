"""Runs that are killed, starved of disk, doubled or overtaken by changes."""

import errno
import os
import random
import signal
import subprocess
import sys
import time

import pytest

from acamrit_pipeline import sausage
from acamrit_pipeline.disk import files
from acamrit_pipeline.errors import AcamritError
from acamrit_pipeline.project.folder import Project
from acamrit_pipeline.sausage import plan, run
from acamrit_pipeline.stages import claws
from acamrit_pipeline.store import Manifest, open_store

FILES = {f"{n:02}.txt": f"I liked bus number {n}. It was not very late." for n in range(12)}
SMALL_BATCHES = """
import os, signal, sys
from acamrit_pipeline import sausage
from acamrit_pipeline.project.folder import Project
from acamrit_pipeline.sausage import plan, run
plan.BATCH_BYTES, run._COMMIT_SECONDS, run._COMMIT_SHARE = 100, 0, 1e9
writes_left, replace = int(sys.argv[2]), os.replace
def counted(draft, path):
    global writes_left
    writes_left -= 1
    if not writes_left:
        os.kill(os.getpid(), signal.SIGKILL)
    replace(draft, path)
os.replace = counted
print(sausage.update(Project.at(sys.argv[1]), jobs=2).tagged)
"""


def start(project, die_at_write=0):
    command = [sys.executable, "-c", SMALL_BATCHES, project.root, str(die_at_write)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)


def tags(project):
    tokens = open_store(project.store).text.tokens
    return list(zip(tokens.form.tolist(), tokens.pos.tolist(), tokens.sem.tolist()))


@pytest.fixture
def clean(make_project):
    project = Project.at(make_project(FILES, "clean"))
    sausage.update(project, jobs=1)
    return tags(project)


@pytest.fixture
def project(make_project):
    return Project.at(make_project(FILES))


def test_a_run_killed_at_any_write_resumes_and_ends_as_a_clean_one(project, clean):
    for write in random.Random(5).sample(range(2, 6), 3):
        child = start(project, write)
        child.communicate()  # returns only once its workers have gone too
        assert child.returncode == -signal.SIGKILL
        open_store(project.store)
        assert "killed" in sausage.read_progress(project.store).message
    assert 0 < sausage.update(project, jobs=1).tagged < len(FILES)
    assert tags(project) == clean
    assert not list(project.store.glob(".*"))


def test_two_runs_at_once_do_the_work_once(project, clean):
    children = [start(project), start(project)]
    assert sorted(int(child.communicate()[0]) for child in children) == [0, len(FILES)]
    assert tags(project) == clean


@pytest.mark.parametrize("writes", range(1, 6))
def test_a_full_disk_is_reported_and_the_next_run_finishes(project, clean, monkeypatch, writes):
    left = iter(range(writes))

    replace = os.replace

    def until_full(draft, path):
        if next(left, None) is None:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        replace(draft, path)

    with monkeypatch.context() as patch:
        patch.setattr(plan, "BATCH_BYTES", 100)
        patch.setattr(run, "_COMMIT_SECONDS", 0)
        patch.setattr(os, "replace", until_full)
        with pytest.raises(AcamritError, match="No space left"):
            sausage.update(project, jobs=1)
    open_store(project.store)
    sausage.update(project, jobs=1)
    assert tags(project) == clean


def test_a_file_changed_in_mid_run_is_tagged_again(project, clean, monkeypatch):
    (project.root / "03.txt").write_text("A draft.")
    read = files.read_bytes

    def read_then_change(path, name):
        data = read(path, name)
        (project.root / "03.txt").write_text(FILES["03.txt"]) if name == "03.txt" else None
        return data

    with monkeypatch.context() as patch:
        patch.setattr(files, "read_bytes", read_then_change)
        sausage.update(project, jobs=1)
    assert sausage.update(project, jobs=1).tagged == 1
    assert tags(project) == clean


def test_a_stage_that_fails_on_one_file_does_not_stop_the_others(project, monkeypatch):
    tag = claws.tag

    def fussy(tokens):
        if "7" in tokens.word.table:
            raise IndexError("out of range")
        tag(tokens)

    monkeypatch.setattr(claws, "tag", fussy)
    assert sausage.update(project, jobs=1).tagged == len(FILES) - 1
    assert "out of range" in Manifest.read(project.store).entries["07.txt"].refusal


def test_a_background_run_has_its_own_session_and_is_logged(project, clean):
    child = sausage.start_in_background(project)
    while os.getsid(child.pid) != child.pid:
        time.sleep(0.01)
    assert child.communicate() == (None, b"")
    assert tags(project) == clean
    (logged,) = sausage.read_runs(project.store)
    assert (logged["result"], logged["tagged"]) == ("done", len(FILES))
    assert "CLAWS" in logged["stages"]


def test_a_read_only_project_is_tagged_into_the_users_cache(project, clean, monkeypatch, tmp_path):
    monkeypatch.setattr(os, "access", lambda path, _: project.root not in [path, *path.parents])
    monkeypatch.setattr(Project, "with_private_store", lambda p: Project(p.root, tmp_path / "own"))
    usable = sausage.usable(project)
    sausage.update(usable, jobs=1)
    assert tags(usable) == clean
    assert not project.store.exists()
