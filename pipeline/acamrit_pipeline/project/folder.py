"""A project folder: where its files are, which of them are transcripts, and who may read them."""

from __future__ import annotations

import hashlib
import os
import stat
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from acamrit_pipeline import readers
from acamrit_pipeline.disk import files, resources
from acamrit_pipeline.errors import AcamritError, InputError

STORE = ".acamrit"
SETTINGS = "acamrit.toml"
CATEGORIES = "categories.toml"
EDITS = "edits.jsonl"
OUTLINE = "report.toml"
SHEETS = ("respondents.csv", "respondents.tsv", "respondents.xlsx")
LEXICON_FOLDER = "lexicon"
NORM_FOLDER = "norms"
IMPORT_FOLDER = "imported"
OUTPUT_LIST = ".acamrit-output"  # in any folder, names the files that the product wrote there
_NOT_TRANSCRIPTS = {SETTINGS, CATEGORIES, EDITS, OUTLINE, LEXICON_FOLDER, NORM_FOLDER, *SHEETS}
_GROUP_LISTS, _OTHERS_LIST = stat.S_IRGRP | stat.S_IXGRP, stat.S_IROTH | stat.S_IXOTH


class FileState(NamedTuple):
    """A file's size and times in nanoseconds, which tell whether it may have changed."""

    size: int
    modified: int
    changed: int


@dataclass
class Scan:
    """The transcripts in a project now."""

    files: dict[str, FileState] = field(default_factory=dict)
    skipped: dict[str, str] = field(default_factory=dict)  # name: why it is not read
    readers: int = 0o044  # whether the group and others can read them all, the sheet and the folder
    group: int = -1


@dataclass(frozen=True)
class Project:
    """A folder of transcripts, and the folder in which its store is kept."""

    root: Path
    store: Path

    @classmethod
    def at(cls, folder: Path | str) -> Project:
        root = Path(folder).resolve()
        if not root.is_dir():
            problem = "is a file, not a folder" if root.exists() else "no such folder"
            raise AcamritError(
                f"{folder}: {problem}. Put your transcripts in a folder and give its name, "
                "or try the sample project: acamrit-tui demo"
            )
        if (root / STORE).is_symlink():
            raise InputError(STORE, "is a link; delete it, and the store will be rebuilt")
        return cls(root, root / STORE)

    def can_store(self) -> bool:
        return os.access(self.store if self.store.exists() else self.root, os.R_OK | os.W_OK)

    def with_private_store(self) -> Project:
        """The same project with its store in this user's cache, for a folder that is read-only."""
        key = hashlib.blake2b(os.fsencode(self.root), digest_size=8).hexdigest()
        return Project(self.root, resources.cache_folder() / f"store-{key}")

    def path(self, name: str) -> Path:
        """A file of the project. A name or link that leads out of the folder is refused."""
        path = Path(os.path.realpath(self.root / name))
        if not path.is_relative_to(self.root):
            raise InputError(name, "leads outside the project; copy the file into the folder")
        if path.exists() and not (path.is_file() or path.is_dir()):
            raise InputError(name, "is not an ordinary file")
        return path

    def sheet_names(self) -> list[str]:
        return sorted(name for name in os.listdir(self.root) if name.lower() in SHEETS)  # noqa: PTH208

    def write(self, name: str, data: bytes) -> None:
        """Save one of the user's files: with its old access or, if new, that of `access`."""
        path = self.path(name)
        try:
            if path.exists():
                old = path.stat()
                mode, group = stat.S_IMODE(old.st_mode), old.st_gid
            else:
                mode, group = self.access()
                if not path.parent.exists():
                    path.parent.mkdir()
                    files.set_access(path.parent, folder_mode(mode), group)
            files.write_atomically(path, data, mode, group)
        except OSError as error:
            raise InputError(name, f"cannot be saved: {error.strerror}") from error

    def access(self, scan: Scan | None = None) -> tuple[int, int]:
        """The mode and group for a file that quotes the transcripts.

        It can be read by those who can read all of them, the sheet and the folder; and written by
        the group if it can write to the folder.
        """
        scan = scan or self.scan()
        mode = stat.S_IRUSR | stat.S_IWUSR | scan.readers
        if scan.readers & stat.S_IRGRP and self.root.stat().st_mode & stat.S_IWGRP:
            mode |= stat.S_IWGRP
        return mode, scan.group

    def scan(self) -> Scan:
        try:
            scan = Scan(group=self.root.stat().st_gid)
            self._scan_folder(str(self.root), "", scan)
            _narrow(scan, self.root.stat(), _GROUP_LISTS, _OTHERS_LIST)
            for sheet in filter(Path.exists, map(self.root.joinpath, self.sheet_names())):
                _narrow(scan, sheet.stat(), stat.S_IRGRP, stat.S_IROTH)
        except OSError as error:
            raise InputError(self.root, f"cannot be listed: {error.strerror}") from error
        return scan

    def state(self) -> tuple[object, ...]:
        """A value that changes whenever a transcript, lexicon, sheet or settings file does."""
        names = [SETTINGS, CATEGORIES, *self.sheet_names()]
        others = [*(self.root / name for name in names), *self.root.glob(f"{LEXICON_FOLDER}/*")]
        return self.scan(), resources.stamp(path for path in others if path.exists())

    def _scan_folder(self, folder: str, prefix: str, scan: Scan) -> None:
        with os.scandir(folder) as listing:
            entries = list(listing)
        written = outputs_in(Path(folder)) if any(e.name == OUTPUT_LIST for e in entries) else set()
        for entry in entries:
            name = prefix + entry.name
            if entry.name[0] == "." or entry.name in written or name.lower() in _NOT_TRANSCRIPTS:
                continue
            try:
                self._scan_entry(entry, name, scan)
            except OSError as error:
                scan.skipped[name] = f"cannot be read: {error.strerror}"
            except InputError as error:
                scan.skipped[name] = error.cause

    def _scan_entry(self, entry: os.DirEntry[str], name: str, scan: Scan) -> None:
        if entry.is_dir(follow_symlinks=False):
            before = len(scan.files)
            self._scan_folder(entry.path, name + "/", scan)
            if len(scan.files) > before:
                _narrow(scan, entry.stat(), _GROUP_LISTS, _OTHERS_LIST)
        elif entry.is_symlink() and entry.is_dir():
            raise InputError(name, "is a link to a folder; copy the files into the project")
        elif readers.is_transcript(name):
            if not entry.is_file(follow_symlinks=False):
                self.path(name)
            status = entry.stat()
            scan.files[name] = FileState(status.st_size, status.st_mtime_ns, status.st_ctime_ns)
            _narrow(scan, status, stat.S_IRGRP, stat.S_IROTH)
        elif reason := readers.why_skipped(name):
            scan.skipped[name] = reason


def _narrow(scan: Scan, status: os.stat_result, group_bits: int, others_bits: int) -> None:
    """Drop the readers that a file or folder shuts out, given the bits that would let them in."""
    admits_its_group = status.st_mode & group_bits == group_bits
    admits_everyone = admits_its_group and status.st_mode & others_bits == others_bits
    if not admits_everyone:
        scan.readers &= ~stat.S_IROTH
        if not (admits_its_group and status.st_gid == scan.group):
            scan.readers &= ~stat.S_IRGRP


def folder_mode(file_mode: int) -> int:
    """The mode of a folder for such files. New files in it take its group."""
    search = (file_mode & 0o444) >> 2  # each read bit, moved to the search bit beside it
    return file_mode | search | stat.S_ISGID


def register_outputs(
    folder: Path, names: Iterable[str], mode: int = 0o644, group: int = -1
) -> None:
    """Note that the product writes these files, so that none is read back as a transcript."""
    listing = os.fsencode("\n".join(sorted({*outputs_in(folder), *names})))
    files.write_atomically(folder / OUTPUT_LIST, listing, mode, group)


def outputs_in(folder: Path) -> set[str]:
    listing = folder / OUTPUT_LIST
    if listing.is_symlink() or not listing.is_file():
        return set()
    return set(os.fsdecode(files.read_bytes(listing, OUTPUT_LIST)).split("\n"))
