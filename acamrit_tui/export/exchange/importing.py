"""Takes a REFI-QDA project or codebook into a project: all that can be taken, or else nothing."""

from __future__ import annotations

import os
import shutil
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

from acamrit_pipeline import readers, sausage
from acamrit_pipeline.disk import files
from acamrit_pipeline.errors import AcamritError, InputError
from acamrit_pipeline.project.folder import (
    IMPORT_FOLDER,
    OUTPUT_LIST,
    SETTINGS,
    Project,
    folder_mode,
    outputs_in,
    register_outputs,
)
from acamrit_pipeline.project.settings import save_setting
from acamrit_pipeline.readers.formats import imported
from acamrit_tui.export.exchange import names
from acamrit_tui.export.exchange.exporting import exported_names
from acamrit_tui.export.exchange.model import Case, Exchanged, Source
from acamrit_tui.export.exchange.placing import Placer
from acamrit_tui.export.exchange.reading import read_exchanged
from acamrit_tui.export.exchange.recognising import Recogniser
from acamrit_tui.export.exchange.speakers import Cast, digest_of
from acamrit_tui.export.privacy.gate import MaskingGate
from acamrit_tui.semstat.categories import editing, read_map
from acamrit_tui.semstat.categories.coding import coding_of
from acamrit_tui.semstat.corpus.corpus import Corpus, NothingTaggedError
from acamrit_tui.semstat.corpus.people.sheet_join import key_of
from acamrit_tui.semstat.correcting.editor import Editor
from acamrit_tui.semstat.passages.coding import MAX_CATEGORIES, save
from acamrit_tui.semstat.tables.wording import plural

_HEAD = 200  # bytes of a saved text, in which its digest stands
_SHOWN_NAMES = 5
Files = dict[Source, tuple[str, bytes]]  # the name and content of each new file
Report = Callable[[sausage.Progress], None]


def import_project(
    folder: Path, path: Path, jobs: int | None = None, report: Report = lambda _: None
) -> str:
    """Import a file into a project's folder, which is made if need be. Returns an account."""
    try:
        if path.exists() and not path.is_file():
            raise InputError(path, "is not an ordinary file")
        with path.open("rb") as file:
            exchanged = read_exchanged(file, str(path))
    except OSError as error:
        raise InputError(path, f"cannot be read: {error.strerror}") from error
    if not exchanged.codes and not exchanged.sources:
        raise InputError(path, "\n".join(["has no code or text to take", *_not_taken(exchanged)]))
    with ExitStack() as undoing:
        if not os.path.lexists(folder):
            folder.mkdir()
            undoing.callback(shutil.rmtree, folder, ignore_errors=True)
        importer = _Importer(Project.at(folder), exchanged, path, undoing, jobs, report)
        account = importer.run()
        undoing.pop_all()
    return account


class _Importer:
    """One import. Each step that writes leaves on `undoing` what would take it back."""

    def __init__(
        self,
        project: Project,
        exchanged: Exchanged,
        path: Path,
        undoing: ExitStack,
        jobs: int | None,
        report: Report,
    ) -> None:
        self._project, self._exchanged, self._path = project, exchanged, path
        self._undoing, self._jobs, self._report = undoing, jobs, report
        if not os.access(project.root, os.W_OK):
            raise InputError(project.root, "you may not write to this folder")
        self._scan = project.scan()
        mode, self._group = project.access(self._scan)
        self._mode = mode & (0o620 | path.stat().st_mode)  # no more readable than the file was
        self._imported_before = self._digests()

    def run(self) -> str:
        exchanged, corpus = self._exchanged, self._opened()
        old = self._already_here(corpus)
        categories = self._categories(corpus, is_return=bool(old))
        new = self._new_files(corpus, old)
        if new:
            self._undoing.callback(self._forget_removed_files)
            for name, data in new.values():
                self._write(name, data)
            corpus = self._tagged(corpus, old, new)
        homes = old | {source: name for source, (name, _) in new.items()}
        placer = self._placed(corpus, homes, categories) if corpus else None
        if not homes and not categories:
            cause = "has no code or talk to take"
            raise InputError(self._path, "\n".join([cause, *_not_taken(exchanged)]))
        self._save_memos()
        added = self._save(corpus, placer, categories)

        counts = [plural(len(new), "text"), plural(added, "category", "categories")]
        counts.append(plural(placer.codings if placer else 0, "coding"))
        lines = [f"Took from {self._path.name}: {', '.join(counts)}."]
        if new:
            lines.append(
                f"The texts are in {IMPORT_FOLDER}/. Undo takes back the rest, and leaves them."
            )
        if old:
            lines.append(f"Here already, so not added again: {_some([*old.values()])}.")
        if placer and placer.repeats:
            lines.append(f"Made or overruled here already: {plural(placer.repeats, 'coding')}.")
        return "\n".join([*lines, *exchanged.remarks, *_not_taken(exchanged)])

    def _opened(self) -> Corpus | None:
        if not self._project.scan().files:
            return None
        sausage.update(self._project, self._jobs, self._report)
        try:
            return Corpus.open(self._project)
        except NothingTaggedError:
            return None

    def _tagged(self, before: Corpus | None, old: dict[Source, str], new: Files) -> Corpus | None:
        """Tag the new files. Any that would displace a file is moved from `new` to `old`."""
        corpus = self._opened()
        if before and corpus and (rivals := _rivals(before, corpus, new)):
            for source, name in rivals.items():
                self._exchanged.remarks.append(f"{source.name} may have more than {name} has.")
                self._project.path(new.pop(source)[0]).unlink()
            old |= rivals
            return self._opened()
        if corpus and not before and self._exchanged.is_ours:
            return self._counting_all(corpus, [name for name, _ in new.values()])
        return corpus

    def _counting_all(self, corpus: Corpus, new: list[str]) -> Corpus | None:
        """Each text of our own export was counted, though masking may have made two alike."""
        if not (aside := [name for name in new if not corpus.manifest.entries[name].segment]):
            return corpus
        if (path := self._project.path(SETTINGS)).exists():
            self._undoing.callback(self._project.write, SETTINGS, path.read_bytes())
        else:
            self._undoing.callback(path.unlink, missing_ok=True)
        save_setting(self._project, "count", [*corpus.settings.count, *aside])
        return self._opened()

    def _forget_removed_files(self) -> None:
        with suppress(AcamritError):
            sausage.update(self._project, self._jobs)

    # Texts

    def _digests(self) -> dict[str, str]:
        """The digest of each text that was imported before, by its file, wherever that now is."""
        digests = {}
        for name in self._scan.files:
            with suppress(OSError), self._project.path(name).open("rb") as file:
                digests[name] = imported.source_in(file.read(_HEAD).decode(errors="replace"))
        return {name: digest for name, digest in digests.items() if digest}

    def _already_here(self, corpus: Corpus | None) -> dict[Source, str]:
        by_digest = {digest: name for name, digest in self._imported_before.items()}
        found = {own: by_digest.get(digest_of(own), "") for own in self._exchanged.sources}
        if corpus and not all(found.values()):
            recogniser = Recogniser(corpus)
            found = {own: name or recogniser.file_of(own.text) for own, name in found.items()}
        return {source: name for source, name in found.items() if name}

    def _new_files(self, corpus: Corpus | None, old: dict[Source, str]) -> Files:
        """The name and content of each source that has talk in it."""
        exchanged, folder = self._exchanged, self._project.path(IMPORT_FOLDER)
        sources = [source for source in exchanged.sources if source not in old]
        if folder.is_file():
            raise InputError(IMPORT_FOLDER, "is a file, and the texts need a folder of that name")
        taken = {own.name.casefold() for own in folder.iterdir()} if folder.is_dir() else set()
        ids = self._ids(corpus)
        cast, new = Cast(exchanged, ids), {}
        choices = {source.name: names.file_names(source.name) for source in sources}
        for source in sources:
            bare = next(own for own in choices[source.name] if own.casefold() not in taken)
            name = f"{IMPORT_FOLDER}/{bare}"
            try:
                data = cast.file_of(source, name)
                transcript = readers.read(data, name)
                why = "" if transcript.turns else transcript.notes[0].message
            except InputError as error:
                why = error.cause
            if why:
                exchanged.not_taken[f"texts that were not read ({why})"] += 1
                self._lose_codings(source)
            else:
                taken.add(bare.casefold())
                new[source] = name, data
        if renamed := [
            ids[case] for case in exchanged.cases if case in cast.found and ids[case] != case.name
        ]:
            exchanged.remarks.append(f"Renamed, as others have their ids: {_some(renamed)}.")
        self._count_lost_cases(cast.found, old)
        return new

    def _count_lost_cases(self, found: set[Case], old: dict[Source, str]) -> None:
        """A file that was here already keeps its own people. One that was imported has these."""
        exchanged = self._exchanged
        in_old = {own.guid for source in old for own in source.selections}
        in_old |= {source.guid for source in old}
        lost = [case for case in exchanged.cases if case not in found]
        strangers = [case for case in lost if in_old.isdisjoint(case.sources + case.selections)]
        if not exchanged.is_ours:
            exchanged.not_taken["cases that fit no one speaker of a text"] += len(strangers)
            own = sum(name not in self._imported_before for name in old.values())
            if exchanged.cases or any(source.values for source in old):
                exchanged.not_taken["texts' cases and variables, as the texts were here"] += own

    def _ids(self, corpus: Corpus | None) -> dict[Case, str]:
        """Each case's id. Two people with one id would be counted as one."""
        taken = {key_of(person.id) for person in corpus.people.all} if corpus else set()
        ids, stem = {}, names.stem_of(self._path.name)
        for number, case in enumerate(self._exchanged.cases, 1):
            choices = case.name, f"{case.name} ({stem})", f"{case.name} ({stem} {number})"
            ids[case] = case.name and next((c for c in choices if key_of(c) not in taken), "")
            taken.add(key_of(ids[case]))
        return ids

    def _lose_codings(self, source: Source) -> None:
        count = sum(len(selection.codings) for selection in source.selections)
        self._exchanged.not_taken["codings of sources that were not taken"] += count

    def _write(self, name: str, data: bytes) -> None:
        """Save a file that does not exist yet."""
        path = self._project.path(name)
        try:
            if not path.parent.exists():
                path.parent.mkdir()
                self._undoing.callback(path.parent.rmdir)
                files.set_access(path.parent, folder_mode(self._mode), self._group)
            path.touch(0o600, exist_ok=False)
            self._undoing.callback(path.unlink, missing_ok=True)
            files.write_atomically(path, data, self._mode, self._group)
        except OSError as error:
            raise InputError(name, f"cannot be saved: {error.strerror}") from error

    def _save_memos(self) -> None:
        """Notes that are on no coded passage go in a file that is never read as a transcript."""
        if not (memos := self._exchanged.memos):
            return
        text = "\n".join(f"## {about}\n\n{note}\n" for about, note in memos)
        data, folder = text.encode(errors="replace"), self._project.path(IMPORT_FOLDER)
        for bare in names.file_names(f"{names.stem_of(self._path.name)[:40]} notes"):
            if not os.path.lexists(path := folder / bare):
                self._write(f"{IMPORT_FOLDER}/{bare}", data)
                if not outputs_in(folder):
                    self._undoing.callback((folder / OUTPUT_LIST).unlink, missing_ok=True)
                register_outputs(folder, [bare], self._mode, self._group)
                break
            if bare in outputs_in(folder) and files.read_bytes(path, bare) == data:
                break
        what = plural(len(memos), "note or description", "notes and descriptions")
        self._exchanged.remarks.append(f"Kept in {IMPORT_FOLDER}/{bare}: {what}.")

    # Categories and codings

    def _categories(self, corpus: Corpus | None, is_return: bool) -> dict[str, str]:
        """Each code's category. If our own export has come back, a masked name is unmasked."""
        codes = self._exchanged.codes
        known = coding_of(corpus).names if corpus else read_map(self._project).names
        found = names.category_paths(codes, known)
        if corpus and is_return and any("[" in name for name in found.values()):
            real = {steps: name for name, steps in exported_names(MaskingGate(corpus)).items()}
            found |= {guid: real[steps] for guid, steps in codes if steps in real}
        if len({*known, *found.values()}) > max(MAX_CATEGORIES, len(known)):
            cause = f"its codes would pass the limit of {MAX_CATEGORIES:,} categories"
            raise InputError(self._path, cause)
        lost = sum(code.guid not in found for code in codes)
        self._exchanged.not_taken["codes whose names are too long"] += lost
        return found

    def _placed(self, corpus: Corpus, homes: dict[Source, str], codes: dict[str, str]) -> Placer:
        placer = Placer(corpus, self._exchanged, codes)
        entries, doubtful = corpus.manifest.entries, []
        for source, name in homes.items():
            file = entries[name].copy_of or name if name in entries else ""
            if file and entries[file].segment:
                placer.add(
                    source, file, file in self._imported_before or file not in self._scan.files
                )
            else:
                self._lose_codings(source)
            if file != name or not entries[name].segment or name in corpus.manifest.near_copies:
                doubtful.append(name)
        if doubtful:
            remark = "Not counted, or much like another file (acamrit-tui status says why)"
            self._exchanged.remarks.append(f"{remark}: {_some(doubtful)}.")
        return placer

    def _save(self, corpus: Corpus | None, placer: Placer | None, codes: dict[str, str]) -> int:
        """Save the categories and decisions as one action. Returns how many categories are new."""
        known = set(read_map(self._project).names)
        new: editing.Additions = {name: {} for name in codes.values() if name not in known}
        decisions = placer.decisions if placer else []
        if corpus and placer and (new or decisions):
            change = (lambda source: editing.with_rules(source, new)) if new else None
            what = f"imported {plural(len(codes), 'code')} and {plural(placer.codings, 'coding')}"
            save(Editor(corpus), decisions, what, change)
        elif new:
            editing.add_rules(self._project, new)
        return len(read_map(self._project).names) - len(known)


def _rivals(before: Corpus, after: Corpus, new: Files) -> dict[Source, str]:
    """The new texts that are counted in place of a file that was here, each with that file.

    They must give way, or the work that was done on that file would have no place.
    """
    rivals: dict[Source, str] = {}
    for name in before.text.documents.name.tolist():
        if (entry := after.manifest.entries.get(name)) and not entry.segment:
            why = f" {entry.copy_of or entry.set_aside}"
            rivals |= {source: name for source, (own, _) in new.items() if f" {own}" in why}
    return rivals


def _some(listed: list[str]) -> str:
    more = f" and {len(listed) - _SHOWN_NAMES:,} more" if listed[_SHOWN_NAMES:] else ""
    return ", ".join(listed[:_SHOWN_NAMES]) + more


def _not_taken(exchanged: Exchanged) -> list[str]:
    lines = [f"  {what}: {count:,}" for what, count in exchanged.not_taken.items() if count]
    return ["Not taken:", *lines] if lines else []
