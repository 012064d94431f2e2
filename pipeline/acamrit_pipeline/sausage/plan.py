"""Works out what a run has to do, by comparing a project's files with its store."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from math import ceil
from pathlib import Path

from acamrit_pipeline.disk import files, resources
from acamrit_pipeline.disk.packfile import PackError
from acamrit_pipeline.errors import InputError
from acamrit_pipeline.project.folder import FileState, Project, Scan
from acamrit_pipeline.project.settings import Settings, for_file
from acamrit_pipeline.store.manifest import Manifest, digest_of, natural_order
from acamrit_pipeline.store.writer import damaged_segments

LISTED_IN_SKIP = "the settings list it in `skip`"
BATCH_BYTES = 3_000_000
# Folders in which a change alters no tag, and so calls for no rebuilding of the store.
_CODE_AFTER_TAGGING = {"anchors", "edits", "sausage"}
_LEXICONS_FOR_ANALYSIS = {"categories", "norms", "semstat", "style"}
_NO_COLUMNS = (".cha", ".vtt", ".srt", ".xml", ".eaf")
Batch = dict[str, FileState]


@dataclass
class Plan:
    """What a run has to do to bring the store up to date."""

    scan: Scan
    manifest: Manifest  # less what is outdated or damaged
    lexicons: list[Path]
    domain: list[str]
    columns: dict[str, str]
    counted: list[str]
    messages: list[str] = field(default_factory=list)
    manifest_changed: bool = False
    to_remove: list[str] = field(default_factory=list)
    to_tag: list[str] = field(default_factory=list)

    @property
    def is_empty(self) -> bool:
        return self.is_current and not self.manifest_changed

    @property
    def is_current(self) -> bool:
        """Whether the store holds what it should, though its record of times may be behind."""
        return not (self.to_remove or self.to_tag) and self.manifest.compared_with == self.counted

    def batches(self, names: list[str]) -> Iterator[Batch]:
        """Some files, in batches that are the same however many processes tag them.

        They are of about one size and, unless there is little to do, of an even number.
        """
        total = sum(self.scan.files[name].size for name in names)
        count = 2 * ceil(total / (2 * BATCH_BYTES)) if 2 * total > BATCH_BYTES else 1
        batch: Batch = {}
        size = 0
        for name in names:
            batch[name] = self.scan.files[name]
            size += batch[name].size
            if size * count >= total > 0:
                yield batch
                batch, size = {}, 0
        if batch:
            yield batch


def make_plan(project: Project) -> Plan:
    settings = Settings.of(project)
    lexicons = settings.lexicon_files(project)
    plan = Plan(
        project.scan(), Manifest(), lexicons, settings.domain, settings.columns, settings.count
    )
    for path in plan.lexicons:
        plan.scan.files.pop(path.relative_to(project.root).as_posix(), None)
    plan.scan.files.pop(settings.norm, None)
    for name in settings.skip:
        if plan.scan.files.pop(name, None):
            plan.scan.skipped[name] = LISTED_IN_SKIP
    _take_manifest(project, plan)
    entries = plan.manifest.entries
    for name, state in plan.scan.files.items():
        entry = entries.get(name)
        if entry and dict(entry.columns) != columns_for(plan.columns, name):
            plan.to_tag.append(name)
        elif entry and (entry.size, entry.modified, entry.changed) == state:
            continue
        elif entry and entry.size == state.size and _has_digest(project, name, entry.digest):
            entries[name] = entry._replace(modified=state.modified, changed=state.changed)
            plan.manifest_changed = True
        else:
            plan.to_tag.append(name)
    plan.to_tag.sort(key=natural_order)
    plan.to_remove = [*(entries.keys() - plan.scan.files), *(entries.keys() & plan.to_tag)]
    plan.manifest_changed |= plan.manifest.skipped != plan.scan.skipped
    plan.manifest.skipped = plan.scan.skipped
    return plan


def columns_for(columns: dict[str, str], name: str) -> dict[str, str]:
    """The entries of `[columns]` that bear on a file. Some formats have no columns."""
    return for_file(columns, name) if columns and not name.endswith(_NO_COLUMNS) else {}


def is_current(project: Project) -> bool:
    return make_plan(project).is_current


def usable(project: Project) -> Project:
    """The project or, if its own store is out of date and read-only, one with a private store."""
    return project if project.can_store() or is_current(project) else project.with_private_store()


def _has_digest(project: Project, name: str, digest: bytes) -> bool:
    try:
        return digest_of(files.read_bytes(project.root / name, name)) == digest
    except InputError:
        return False


def _take_manifest(project: Project, plan: Plan) -> None:
    lexicons = [files.read_bytes(path, path.name) for path in plan.lexicons]
    recipe = digest_of(repr((_built_in_recipe(), plan.domain, *map(digest_of, lexicons))).encode())
    try:
        manifest = Manifest.read(project.store)
        damaged = damaged_segments(project.store, manifest)
    except (PackError, PermissionError):
        plan.messages.append("The store was damaged or of another version, so it is being rebuilt.")
        manifest, damaged = Manifest(), set()
    if manifest.recipe != recipe.hex():
        if manifest.entries:
            plan.messages.append("The taggers, lexicons or domain changed, so all is tagged again.")
        manifest, plan.manifest_changed = Manifest(recipe.hex()), True
    elif damaged:
        plan.messages.append("Part of the store was damaged, so it is being rebuilt.")
        manifest.entries = {n: e for n, e in manifest.entries.items() if e.segment not in damaged}
        manifest.segments = {n: s for n, s in manifest.segments.items() if n not in damaged}
        plan.manifest_changed = True
    plan.manifest = manifest


@cache
def _built_in_recipe() -> str:
    """A digest of the code and data that tag text, the same wherever they are installed."""
    sources = recipe_sources()

    def build() -> dict[str, str]:
        digests = sorted(digest_of(path.read_bytes()) for path in sources)
        return {"digest": digest_of(b"".join(digests)).hex()}

    return str(resources.compiled("recipe", sources, build)["digest"])


def recipe_sources() -> list[Path]:
    """The files that decide how a transcript is read and tagged."""
    code = _files(resources.PACKAGE, "*.py", but=_CODE_AFTER_TAGGING)
    vocabularies = (resources.PACKAGE / "readers").rglob("*.toml")
    lexicons = _files(resources.LEXICONS, "*.*", but=_LEXICONS_FOR_ANALYSIS)
    return sorted([*code, *vocabularies, *lexicons])


def _files(root: Path, pattern: str, but: set[str]) -> list[Path]:
    return [path for path in root.rglob(pattern) if path.relative_to(root).parts[0] not in but]
