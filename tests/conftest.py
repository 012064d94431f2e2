import json
from dataclasses import dataclass

import pytest

from acamrit_pipeline import tune_process

tune_process()


@pytest.fixture
def make_project(tmp_path):
    """Write files, given as {name: text or bytes}, into a project folder; returns its path."""

    def make(files, name="study"):
        root = tmp_path / name
        root.mkdir(exist_ok=True)
        for file, content in files.items():
            path = root / file
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return root

    return make


@pytest.fixture
def make_corpus(make_project):
    """The same, tagged and opened."""
    from acamrit_pipeline import sausage
    from acamrit_pipeline.project.folder import Project
    from acamrit_tui.semstat.corpus.corpus import Corpus

    def make(files, name="study"):
        project = Project.at(make_project(files, name))
        sausage.update(project, jobs=1)
        return Corpus.open(project)

    return make


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def rows(self):
        return json.loads(self.out)


@pytest.fixture
def cli(capsys):
    """Run acamrit-tui in this process."""
    from acamrit_tui.cli import main

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Result(stop.value.code or 0, *capsys.readouterr())

    return run
