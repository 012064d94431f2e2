"""Speech corpora as tagged projects, for the norms and for measuring."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from acamrit_pipeline import sausage
from acamrit_pipeline.project.folder import Project
from acamrit_tui.semstat.corpus.corpus import Corpus
from tools.data import Data

# AMI has a file for each channel of each meeting, and a series of meetings has the same people.
_AMI_FILE = re.compile(r"ami/([A-Z]{2}\d{4})[a-z]?\.([A-Z])\.")


@contextmanager
def tagged(data: Data, corpora: Sequence[str]) -> Iterator[Corpus]:
    """Some corpora, unpacked and tagged as one project in a folder that is then deleted."""
    with TemporaryDirectory() as folder:
        for name in corpora:
            data.unpack(name, Path(folder))
        project = Project.at(folder)
        sausage.update(project)
        corpus = Corpus.open(project)
        for entry in corpus.manifest.entries.values():
            if entry.refusal and project.path(entry.name).read_bytes().strip():
                raise SystemExit(f"{entry.name}: {entry.refusal}")
        corpus.settings.aliases = _ami_people(corpus)
        yield corpus


def _ami_people(corpus: Corpus) -> dict[str, str]:
    text = corpus.text
    speakers = zip(
        text.documents.name[text.owners("speakers")].tolist(), text.speakers.label.tolist()
    )
    return {
        f"{file}: {label}": f"{match[1]} {match[2]}"
        for file, label in speakers
        if (match := _AMI_FILE.match(file))
    }
