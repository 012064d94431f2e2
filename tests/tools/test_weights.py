import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from acamrit_pipeline.disk.resources import LEXICONS
from tools.data import SOURCES
from tools.train import Step
from tools.weights import declared_steps, depending_on, in_order


def test_every_shipped_binary_file_is_written_by_one_step():
    written = [file for step in declared_steps().values() for file in step.writes]
    binary = {path.relative_to(LEXICONS).as_posix() for path in LEXICONS.rglob("*.msgpack")}
    assert binary <= set(written)
    assert len(written) == len(set(written))
    assert [file for file in written if not (LEXICONS / file).is_file()] == []


def test_every_step_has_a_builder_and_reads_known_corpora():
    for name, step in declared_steps().items():
        assert find_spec(f"tools.train.{name}.build")
        assert set(step.reads) <= SOURCES.keys()


def test_a_new_step_finds_its_place_with_no_change_to_the_others():
    steps = in_order(
        {
            "norms": Step((), (), after=("tags",)),
            "new": Step((), (), after=("tags",), before=("norms",)),
            "tags": Step((), ()),
        }
    )
    assert list(steps) == ["tags", "new", "norms"]
    assert depending_on("new", steps) == ["new", "norms"]
    with pytest.raises(SystemExit, match="does not exist: tgas"):
        in_order({"new": Step((), (), after=("tgas",))})


def test_a_missing_corpus_stops_a_rebuild_before_it_starts(tmp_path):
    command = [sys.executable, "-m", "tools.weights", tmp_path, "norms"]
    result = subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parents[2])
    assert (result.returncode, result.stdout) == (1, "")
    assert "ami.tar.xz: not found" in result.stderr
