"""Recounts the shipped norms: python -m tools.train.norms DATA_FOLDER

Run it after changing the lexicons, the taggers or lexicons/semstat/spellings.tsv.
"""

from __future__ import annotations

import argparse
import re
import tarfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from acamrit_pipeline import sausage
from acamrit_pipeline.disk import files
from acamrit_pipeline.project.folder import Project
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.norms import library, stored

NORMS = {"conversation": ["cabnc"], "work": ["ami", "icsi", "primock57", "rev16"]}
# AMI has a file for each channel of each meeting, and a series of meetings has the same people.
_AMI_FILE = re.compile(r"ami/([A-Z]{2}\d{4})[a-z]?\.([A-Z])\.")


def data_argument(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="holds the corpora's .tar.xz files, at any depth")
    return parser


@contextmanager
def tagged(data: Path, corpora: Sequence[str]) -> Iterator[Corpus]:
    """Some corpora, unpacked and tagged as one project in a folder that is then deleted."""
    with TemporaryDirectory() as folder:
        for name in corpora:
            if (path := next(data.rglob(f"{name}.tar.xz"), None)) is None:
                raise SystemExit(f"{data}: holds no {name}.tar.xz")
            with tarfile.open(path) as archive:
                archive.extractall(folder, filter="data")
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


def main() -> None:
    data = data_argument(__doc__).parse_args().data
    for name, corpora in NORMS.items():
        with tagged(data, corpora) as corpus:
            encoded = stored.encode(corpus, Scope(questions=True))
            words, people = corpus.text.speakers.words.sum(), len(corpus.people.all)
        files.write_atomically(library.SHIPPED / f"{name}{stored.SUFFIX}", encoded, 0o644)
        print(f"{name}: {words:,} words by {people:,} people, {len(encoded) / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
