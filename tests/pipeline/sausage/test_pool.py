import os
import shutil

import pytest

from acamrit_pipeline import sausage
from acamrit_pipeline.project.folder import Project
from acamrit_pipeline.sausage import batch
from acamrit_pipeline.sausage.pool import KilledError, share_out
from acamrit_pipeline.stages import annotate


def test_results_come_in_order_from_other_processes():
    results = list(share_out(lambda n: (n * n, os.getpid()), range(9), jobs=2, lot=2))
    assert [square for square, _ in results] == [n * n for n in range(9)]
    assert os.getpid() not in {process for _, process in results}


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.setattr(batch, "_WORTH_SHARING", 0)
    for number, thing in enumerate(["bus", "fare", "driver"]):
        (tmp_path / f"{number}.txt").write_text(f"I: Why?\nR: The {thing} is not good. I hate it.")
    return Project.at(tmp_path)


def test_one_batch_gives_the_same_store_when_it_is_shared_out(project):
    def segments(jobs):
        shutil.rmtree(project.store, ignore_errors=True)
        assert "CLAWS" in sausage.update(project, jobs).stages
        return [path.name for path in project.store.glob("segment-*")]

    assert segments(2) == segments(1) != []


def test_a_killed_process_is_no_fault_of_a_file(project, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(KilledError):
        patch.setattr(annotate.Annotator, "tag", lambda *_: os._exit(1))
        sausage.update(project, 2)
    assert sausage.update(project, 1).tagged == 3
