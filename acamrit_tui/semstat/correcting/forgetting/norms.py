"""What `forget` does to the norms that were saved from a project."""

from __future__ import annotations

import re
from functools import partial

from acamrit_pipeline.anchors.contexts import hash_of
from acamrit_pipeline.disk.packfile import Pack, PackError
from acamrit_pipeline.project.folder import NORM_FOLDER, Project
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.correcting.forgetting.steps import Plan
from acamrit_tui.semstat.norms import origin, stored
from acamrit_tui.semstat.tables.wording import NOT, plural

_LETTERS = re.compile(r"[^\W_]+")
_LEAST_SHARED = 0.5  # of the words of a norm that does not say where it is from, if it is from here


def add_steps(plan: Plan, corpus: Corpus) -> None:
    for name, norm in _saved(plan, corpus.project).items():
        if origin.PART not in norm:
            _strike_unsaid(plan, corpus, name, norm)
        elif (own := origin.Origin(corpus, norm[origin.PART])).is_here() and own.has_lost_someone():
            _count_again(plan, corpus, name, own)


def add_steps_for_nobody(plan: Plan, project: Project) -> None:
    for name, norm in _saved(plan, project).items():
        if origin.PART in norm and norm[origin.PART]["project"] == hash_of(str(project.root)):
            plan.add(project.path(name).unlink, f"{name}: all of it")
        else:
            plan.notes.append(f"Kept {name}. If it was saved from this project, delete it.")


def _saved(plan: Plan, project: Project) -> dict[str, Pack]:
    norms = {}
    for path in sorted(project.path(NORM_FOLDER).glob(f"[!.]*{stored.SUFFIX}")):
        name = f"{NORM_FOLDER}/{path.name}"
        try:
            norms[name] = Pack(project.path(name), stored.FORMAT, stored.VERSION)
        except PackError:
            plan.notes.append(f"Kept {name}, which cannot be read. It may hold anyone's words.")
    return norms


def _count_again(plan: Plan, corpus: Corpus, name: str, own: origin.Origin) -> None:
    scope = own.remaining()
    if corpus.text.speakers.words[scope.speakers(corpus)].any():
        plan.add(
            lambda: corpus.project.write(name, stored.encode(corpus, scope)),
            f"{name}: the counts of those who have gone",
        )
    else:
        plan.add(corpus.project.path(name).unlink, f"{name}: all of it, as its people have gone")


def _strike_unsaid(plan: Plan, corpus: Corpus, name: str, norm: Pack) -> None:
    """A norm that does not say whose words it counts loses those that nobody says now."""
    tokens = corpus.text.tokens
    labels = [NOT, *tokens.word.table, *tokens.lemma.table, *tokens.idiom_name.table]
    said = set(_LETTERS.findall(" ".join(labels).lower()))

    def is_said(item: str) -> bool:
        return said.issuperset(_LETTERS.findall(item.lower()))

    words = stored.items_of(norm["word"]) if "word" in norm else []
    unsaid = len(words) - sum(map(is_said, words))
    if unsaid > (1 - _LEAST_SHARED) * len(words):
        plan.notes.append(
            f"Kept {name}, which seems to be from another project. If not, save it again."
        )
    elif unsaid:
        step = partial(corpus.project.write, name, stored.with_only(norm, is_said))
        plan.add(step, f"{name}: {plural(unsaid, 'word')} that nobody here says")
        plan.notes.append(f"Save {name} again to bring its other counts up to date.")
