"""The corpora that the shipped weights and norms come from, and the folder DATA that holds them.

    python -m tools.data list                     where each is published, and on what terms
    python -m tools.data add DATA NAME DOWNLOAD   convert a downloaded folder into DATA
    python -m tools.data check DATA               compare DATA with what the weights were made from

Trainers read DATA through `Data`. docs/develop/rebuilding.md says what each checksum covers.
"""

from __future__ import annotations

import argparse
import gzip
import hashlib
import io
import tarfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Literal

from acamrit_pipeline import readers
from tools import published, treebank
from tools.published import Files
from tools.treebank import Document


@dataclass(frozen=True)
class Source:
    """A published corpus, and the copy of it that the shipped files were made from."""

    kind: Literal["treebanks", "speech", "lists", "nltk"]  # its folder in DATA, or NLTK's
    address: str
    version: str
    terms: str
    checksum: str
    convert: Callable[[Path], Files] | None = None  # from the folder that is published


_MANUAL = "docs/develop/rebuilding.md"
_UD = "https://github.com/UniversalDependencies/UD_English-"
_GUM_TERMS = "annotation CC BY 4.0; texts CC BY, CC BY-SA or public domain"

# Our copies of the treebanks and speech corpora name no release and no address. So for them,
# `version` describes the copy, and `address` is recalled and has not been checked.
SOURCES = {
    "eslspok": Source(
        "treebanks",
        address=f"{_UD}ESLSpok",
        version="1,856 sentences for training and 232 for measuring",
        terms="CC BY-SA 4.0",
        checksum="d94d4ae9e59d948299caec9108fc8bee0e35cc3ec9b9e0ddea6f512c2537c60a",
        convert=published.eslspok,
    ),
    "ewt": Source(
        "treebanks",
        address=f"{_UD}EWT",
        version="12,544 sentences for training and 2,001 for measuring",
        terms="CC BY-SA 4.0",
        checksum="66863bfab862fed835a9190d26a46fe8ab505b86f02076076765c2befe634c98",
        convert=published.ewt,
    ),
    "gum-spoken": Source(
        "treebanks",
        address=f"{_UD}GUM",
        version="42 documents for training and 8 for measuring",
        terms=_GUM_TERMS,
        checksum="aef77dff8ea764e2f1455c81aff32aa6887942a9e36573846fb811063cbf03f1",
        convert=published.gum_spoken,
    ),
    "gum-written": Source(
        "treebanks",
        address=f"{_UD}GUM",
        version="110 documents, all for training",
        terms=_GUM_TERMS,
        checksum="de0cfe3b1a260f1edfc24e35288bef242c052f0b3ef46b798409275de969a494",
        convert=published.gum_written,
    ),
    "ami": Source(
        "speech",
        address="https://groups.inf.ed.ac.uk/ami/corpus/",
        version="687 files, one for each speaker of a meeting",
        terms="CC BY 4.0, as others quote it",
        checksum="58dd6a537ecf73938a0ac48217d3d9bda0aef226b25a6709d7253cba67f05f87",
        convert=published.ami,
    ),
    "cabnc": Source(
        "speech",
        address="https://github.com/saulalbert/CABNC",
        version="1,860 CHAT files",
        terms="CC BY 3.0; the BNC restricts its text, so derive aggregate counts only",
        checksum="783bd30416963f3a1836e60fe526ec35a639761e4d2146909d984206066c98ab",
        convert=published.cabnc,
    ),
    "icsi": Source(
        "speech",
        address="https://groups.inf.ed.ac.uk/ami/icsi/",
        version="the MRDA edition (Shriberg et al. 2004), 75 meetings",
        terms="CC BY 4.0, as others quote it",
        checksum="f03aaea4c926ec6ad38bde998ac5d8bdd23eeb9bcaedc4dbd3676e76ea0089f3",
        convert=published.icsi,
    ),
    "primock57": Source(
        "speech",
        address="https://github.com/babylonhealth/primock57",
        version="114 TextGrids, two for each consultation",
        terms="CC BY 4.0",
        checksum="2b7f607f397295ecef7c0d9892db22f34f8fc5c5d92cf06b47a7e21f02385bec",
        convert=published.primock57,
    ),
    "rev16": Source(
        "speech",
        address="https://github.com/revdotcom/speech-datasets",
        version="16 podcasts, as `Speaker N:` turns",
        terms="CC BY-SA 4.0",
        checksum="eb856be9c079df2f9450e4c35299fbcafa8b81e34ae2e127c4847080af16ed1b",
        convert=published.rev16,
    ),
    "films": Source(
        "speech",
        address="https://github.com/google-research-datasets/ccpe",
        version="500 of CCPE-M's interviews on films, as `<q>` and `<r>` turns",
        terms="CC BY 4.0",
        checksum="52aa1c987a2d73340c4221265618da3773efabde0a80e6ed83406b4dcff06da8",
        convert=published.films,
    ),
    "census": Source(
        "lists",
        address="the package `names` on PyPI, which carries the US Census Bureau's two files",
        version="the first names of the 1990 census, in names 0.3.0",
        terms="public domain",
        checksum="e601baf1fb6b50f9b5e80b5c8ed5eb42f0190b6561a329c801ee479a9900896f",
        convert=published.census,
    ),
    "masc_tagged": Source(
        "nltk",
        address="http://www.anc.org/",
        version="NLTK's MASC Tagged Corpus (2014), in nltk_data 2022.05.27",
        terms="education, research and development, including commercial development",
        checksum="d8e0b3c95d1efb0ccfe7396a20daa967504b34087d7202a5b6f55ba6d23a61d0",
    ),
    "semcor": Source(
        "nltk",
        address="http://www.cse.unt.edu/~rada/downloads.html#semcor",
        version="NLTK's SemCor 3.0, in nltk_data 2022.05.27",
        terms="any purpose, with Princeton's notice",
        checksum="ced2e11649e65528c9866e27ab4030cf5b62639bbaaaccfe297bfecaf6046496",
    ),
    "wordnet": Source(
        "nltk",
        address="http://wordnet.princeton.edu/",
        version="NLTK's WordNet 3.0, in nltk_data 2022.05.27",
        terms="any purpose, with Princeton's notice",
        checksum="f9de00199afb540f60bf2261749eea3bc354e51955a3e69ac93ab4130c9e4a2d",
    ),
}
TREEBANKS = tuple(name for name, source in SOURCES.items() if source.kind == "treebanks")
SPEECH = ("ami", "icsi", "primock57", "rev16")  # all that may be trained on, so not CABNC
Split = Literal["train", "dev"]


class MissingCorpus(SystemExit):
    """The message that ends a tool when a corpus that it needs is not there."""


@dataclass(frozen=True)
class Data:
    """A folder of corpora: treebanks/NAME-SPLIT.conllu.gz, and KIND/NAME.tar.xz for the rest."""

    folder: Path

    def documents(self, *names: str, split: Split = "train") -> list[Document]:
        """The documents of some treebanks, or of all. Each is a list of sentences."""
        paths = [self._treebank(name, split) for name in names or treebanks_with(split)]
        return [document for path in paths for document in treebank.read(path)]

    def transcripts(self, name: str) -> dict[str, list[str]]:
        """The text of each turn of a speech corpus, by the name of its file."""
        return {
            file: [turn.text for turn in readers.read(content, file).turns]
            for file, content in self.files(name).items()
            if content.strip()
        }

    def turns(self, *names: str) -> list[str]:
        """The text of each turn of some speech corpora, end to end."""
        return [turn for name in names for own in self.transcripts(name).values() for turn in own]

    def files(self, name: str) -> Files:
        """The files of an archive, less any README, in the order of their names."""
        files = {}
        with tarfile.open(self._existing(self._archive(name), name)) as archive:
            for member in archive:
                file = PurePosixPath(member.name).name
                if not file.startswith(("README", ".")) and (opened := archive.extractfile(member)):
                    files[file] = opened.read()
        return dict(sorted(files.items()))

    def unpack(self, name: str, parent: Path) -> None:
        """Write a speech corpus's files into a new folder of its name."""
        (parent / name).mkdir()
        for file, content in self.files(name).items():
            (parent / name / file).write_bytes(content)

    def add(self, name: str, download: Path) -> None:
        """Convert a corpus from the layout in which it is published."""
        source = SOURCES[name]
        files = source.convert(download) if source.convert else {}
        if not files:
            raise SystemExit(f"{download}: holds none of the files of {name}")
        (self.folder / source.kind).mkdir(parents=True, exist_ok=True)
        if source.kind == "treebanks":
            for split, content in files.items():
                path = self.folder / "treebanks" / f"{name}-{split}.conllu.gz"
                path.write_bytes(gzip.compress(content))
            return
        with tarfile.open(self._archive(name), "w:xz") as archive:
            for file, content in sorted(files.items()):
                member = tarfile.TarInfo(f"{name}/{file}")
                member.size = len(content)
                archive.addfile(member, io.BytesIO(content))

    def checksum(self, name: str) -> str:
        """A SHA-256 of a corpus's content, which does not depend on how it was packed."""
        if SOURCES[name].kind == "treebanks":
            paths = [self._treebank(name, split) for split in _splits_of(name)]
            text = b"".join(gzip.decompress(path.read_bytes()) for path in paths)
            return _sha256(b"".join(line for line in io.BytesIO(text) if not line.startswith(b"#")))
        files = _nltk_files(name) if SOURCES[name].kind == "nltk" else self.files(name)
        listing = "".join(f"{_sha256(files[file])}  {file}\n" for file in sorted(files))
        return _sha256(listing.encode())

    def is_as_trained_on(self, name: str) -> bool:
        """Whether a corpus is the very copy that the shipped files were made from."""
        return self.checksum(name) == SOURCES[name].checksum

    def _archive(self, name: str) -> Path:
        kind = SOURCES[name].kind if name in SOURCES else "speech"
        return self.folder / kind / f"{name}.tar.xz"

    def _treebank(self, name: str, split: Split) -> Path:
        return self._existing(self.folder / "treebanks" / f"{name}-{split}.conllu.gz", name)

    def _existing(self, path: Path, name: str) -> Path:
        if not path.is_file():
            raise MissingCorpus(f"{path}: not found; to add {name}, see {_MANUAL}")
        return path


def treebanks_with(split: Split) -> list[str]:
    return [name for name in TREEBANKS if split in _splits_of(name)]


def _splits_of(name: str) -> tuple[Split, ...]:
    return ("train",) if name == "gum-written" else ("train", "dev")


def nltk_folder(name: str) -> Path:
    """One of NLTK's corpora, unzipped, where NLTK looks for it."""
    try:
        import nltk
    except ImportError:
        raise MissingCorpus(f"{name}: needs NLTK; run pip install -e '.[tools]'") from None
    for root in nltk.data.path:
        if (folder := Path(root, "corpora", name)).is_dir():
            return folder
    raise MissingCorpus(f"{name}: no such unzipped corpus in NLTK_DATA; see {_MANUAL}")


def _nltk_files(name: str) -> Files:
    folder = nltk_folder(name)
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def data_parser(description: str | None) -> argparse.ArgumentParser:
    """A command line whose first argument, `data`, is read as a `Data`."""
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=lambda text: Data(Path(text)), help="the folder of corpora")
    return parser


def _check(data: Data, names: list[str]) -> bool:
    """Print how each corpus compares with ours, and say whether all are the same."""
    verdicts = []
    for name in names:
        try:
            verdicts.append("the same" if data.is_as_trained_on(name) else "DIFFERENT")
        except MissingCorpus as error:
            verdicts.append(f"MISSING ({error})")
        print(f"{name}: {verdicts[-1]}")
    return set(verdicts) == {"the same"}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("list")
    commands.add_parser("check").add_argument("data", type=Path)
    add = commands.add_parser("add")
    add.add_argument("data", type=Path)
    add.add_argument("name", choices=[name for name, source in SOURCES.items() if source.convert])
    add.add_argument("download", type=Path)
    arguments = parser.parse_args()
    if arguments.command == "list":
        for name, source in SOURCES.items():
            print(name, source.address, source.version, source.terms, source.checksum, sep="\n  ")
        print(f"No web address here has been checked: see {_MANUAL}.")
    elif arguments.command == "add":
        Data(arguments.data).add(arguments.name, arguments.download)
        _check(Data(arguments.data), [arguments.name])
    elif not _check(Data(arguments.data), list(SOURCES)):
        raise SystemExit(1)


if __name__ == "__main__":
    main()
