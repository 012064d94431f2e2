"""Where the data files are, and how they are read and written."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from acamrit_pipeline.disk.resources import LEXICONS

HERE = Path(__file__).resolve().parent
SEMTAG = LEXICONS / "semtag"
DERIVED = SEMTAG / "derived"

_HEADERS = ("lemma\tpos\t", "mwe_template\t")


def read_rows(*paths: Path) -> Iterator[list[str]]:
    """The tab-separated rows of the files, less headers, comments and blank lines."""
    for path in paths:
        for line in path.read_text(encoding="utf-8").splitlines():
            if line.strip() and not line.startswith(("#", *_HEADERS)):
                yield line.split("\t")


def read_folder(folder: Path) -> Iterator[list[str]]:
    return read_rows(*sorted(folder.glob("*.tsv")))


def write_rows(path: Path, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    lines = ["\t".join(row) + "\n" for row in (header, *rows)]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(lines), encoding="utf-8")


def read_pairs(path: Path) -> dict[str, str]:
    return {row[0]: row[1] for row in read_rows(path)}
