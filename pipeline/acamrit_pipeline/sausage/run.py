"""One run over a project: plan, tag, store, and log."""

from __future__ import annotations

import os
import stat
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import cached_property
from time import monotonic
from typing import TYPE_CHECKING

from acamrit_pipeline.disk import files
from acamrit_pipeline.errors import AcamritError
from acamrit_pipeline.project.folder import Project, folder_mode
from acamrit_pipeline.sausage.plan import Plan, make_plan
from acamrit_pipeline.sausage.progress import Progress, locked, log_run, write_progress
from acamrit_pipeline.store.manifest import natural_order
from acamrit_pipeline.store.writer import Writer

if TYPE_CHECKING:
    from acamrit_pipeline.sausage.batch import BatchTagger

_COMMIT_SHARE = 0.03  # of a run's time may go on saving the manifest, so that it can resume
_COMMIT_SECONDS = 1.0
_MOST_JOBS = 4  # unless the user asks for more: each takes about 400 MB


@dataclass
class Outcome:
    """What a run did: how many files it tagged, refused and removed, and how long it took."""

    tagged: int = 0
    refused: int = 0
    removed: int = 0
    words: int = 0
    stages: dict[str, float] = field(default_factory=dict)  # processor seconds
    messages: list[str] = field(default_factory=list)


def update(
    project: Project, jobs: int | None = None, report: Callable[[Progress], None] = lambda _: None
) -> Outcome:
    """Tag what changed and drop what has gone. Waits for any other run on the project."""
    if not project.can_store() and project.store.parent == project.root:
        return Outcome()  # read-only, and `usable` found it up to date
    try:
        first = None if project.store.exists() else make_plan(project)
        if first:
            _refuse_if_empty(project, first)
            project.store.mkdir(mode=0o700, exist_ok=True)
        with locked(project.store, report):
            is_untouched = not any(project.store.iterdir())  # by another run
            plan = first if first and is_untouched else make_plan(project)
            outcome = _Run(project, plan, report).carry_out(jobs or min(_cores(), _MOST_JOBS))
    except OSError as error:
        raise AcamritError(_cause(error)) from error
    _refuse_if_empty(project, plan)
    return outcome


def start_in_background(project: Project) -> subprocess.Popen[bytes]:
    """Start a run that outlives the terminal. Follow it with `read_progress`.

    If it fails, its last line on `stderr` says why; it writes nothing else there.
    """
    command = [sys.executable, "-P", "-m", "acamrit_pipeline", str(project.root)]
    quiet = subprocess.DEVNULL
    return subprocess.Popen(
        command, stdin=quiet, stdout=quiet, stderr=subprocess.PIPE, start_new_session=True
    )


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _refuse_if_empty(project: Project, plan: Plan) -> None:
    if not plan.scan.files:
        skipped = "".join(f"\n  {name}: {why}" for name, why in plan.scan.skipped.items())
        raise AcamritError(
            f"{project.root} has no transcripts. Put some there (txt, docx, vtt, srt, pdf, csv "
            f"and more), or try the sample project: acamrit-tui demo{skipped}"
        )


def _cause(error: BaseException) -> str:
    if isinstance(error, OSError):
        return f"The store cannot be written: {error.strerror}. The next run resumes from here."
    return str(error) if isinstance(error, AcamritError) else f"Tagging stopped: {error!r}"


class _Run:
    """A plan that is being carried out."""

    def __init__(self, project: Project, plan: Plan, report: Callable[[Progress], None]) -> None:
        self.project, self.plan, self.report = project, plan, report
        self.access = project.access(plan.scan)
        self.writer = Writer(project.store, plan.manifest, *self.access)
        self.outcome = Outcome(messages=plan.messages)
        self.progress = Progress(files=len(plan.to_tag), message=" ".join(plan.messages))
        self._read: set[str] = set()

    def carry_out(self, jobs: int) -> Outcome:
        self._set_access()
        if self.plan.is_empty:
            self.writer.sweep()
            self._save(Progress("done"))
            return self.outcome
        started, clock = datetime.now(UTC).isoformat(timespec="seconds"), monotonic()
        result = "done"
        try:
            self._advance(self.progress)
            self._change_store(jobs)
            self._save(replace(self.progress, state="done", share=1.0))
        except BaseException as error:
            result = f"failed ({type(error).__name__})"
            with suppress(OSError):
                self._save(Progress("failed", message=_cause(error)))
            raise
        finally:
            run = {"started": started, "seconds": monotonic() - clock, "result": result}
            with suppress(OSError):
                log_run(self.project.store, run | vars(self.outcome), *self.access)
        return self.outcome

    def _set_access(self) -> None:
        """Keep the store as readable as the transcripts are now, and no more."""
        mode, group = self.access
        for path in (self.project.store, *self.project.store.iterdir()):
            status = path.lstat()
            wanted = folder_mode(mode) if stat.S_ISDIR(status.st_mode) else mode
            differs = (stat.S_IMODE(status.st_mode), status.st_gid) != (wanted, group)
            if differs and not stat.S_ISLNK(status.st_mode):
                files.set_access(path, wanted, group)

    def _change_store(self, jobs: int) -> None:
        plan, manifest = self.plan, self.plan.manifest
        self.outcome.removed = len(set(plan.to_remove) - set(plan.to_tag))
        if not plan.is_current:
            manifest.compared_with = None
            self.writer.remove(plan.to_remove)
            if plan.to_tag and self.outcome.removed:
                self.writer.commit()
            self._tag(plan.to_tag, jobs, {})
            self._compare_files(jobs)
        tagged = [manifest.entries[name] for name in self._read]
        self.outcome.tagged = sum(bool(entry.segment) for entry in tagged)
        self.outcome.refused = sum(bool(entry.refusal) for entry in tagged)
        self.outcome.words = sum(entry.words for entry in tagged if entry.segment)
        self.writer.merge_small_segments()
        self.writer.commit()

    def _compare_files(self, jobs: int) -> None:
        """Read again each file whose recurring lines have changed, and set copies aside."""
        from acamrit_pipeline.sausage import across

        manifest, counted = self.plan.manifest, self.plan.counted
        recurring = across.recurring_lines(manifest, counted)
        names = [n for n, e in manifest.entries.items() if e.recurring != recurring.get(n, b"")]
        names = names or across.set_copies_aside(self.writer, counted)
        while names:
            self.writer.remove(names)
            self._tag(sorted(names, key=natural_order), jobs, recurring)
            names = across.set_copies_aside(self.writer, counted)
        manifest.compared_with = counted

    @cached_property
    def _tagger(self) -> BatchTagger:
        from acamrit_pipeline.sausage.batch import BatchTagger
        from acamrit_pipeline.stages import semtag

        lexicon = semtag.load_lexicon(self.plan.lexicons, self.plan.domain)
        prefix = f"{self.project.root}/"
        self.plan.manifest.lexicon_problems = [p.removeprefix(prefix) for p in lexicon.problems]
        return BatchTagger(self.project.root, lexicon, self.plan.columns)

    def _tag(self, names: list[str], jobs: int, recurring: dict[str, bytes]) -> None:
        if not names:
            return
        self._read.update(names)
        self._tagger.recurring, stages = recurring, self.outcome.stages
        self.progress = replace(self.progress, files=len(names), files_done=0, share=0.0)
        total = sum(self.plan.scan.files[name].size for name in names) or 1
        next_commit = monotonic() + _COMMIT_SECONDS
        for tagged in self._tagger.tag_all([*self.plan.batches(names)], jobs):
            self.writer.add(tagged.entries, tagged.segment)
            for stage, seconds in tagged.seconds.items():
                stages[stage] = stages.get(stage, 0) + seconds
            if (now := monotonic()) >= next_commit:
                self.writer.commit()
                next_commit = now + max(_COMMIT_SECONDS, (monotonic() - now) / _COMMIT_SHARE)
            done = self.progress.files_done + len(tagged.entries)
            share = self.progress.share + sum(entry.size for entry in tagged.entries) / total
            self._advance(replace(self.progress, files_done=done, share=share))

    def _advance(self, progress: Progress) -> None:
        self._save(progress)
        self.report(progress)

    def _save(self, progress: Progress) -> None:
        self.progress = progress
        write_progress(self.project.store, progress, *self.access)
