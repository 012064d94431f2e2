"""The appendix: semantic fields, style, the statistics and the methods."""

from __future__ import annotations

from collections.abc import Sequence
from importlib.metadata import version
from itertools import islice

import numpy as np

from acamrit_tui.export import splits
from acamrit_tui.export.report import wording
from acamrit_tui.export.report.description import Part, Table
from acamrit_tui.export.report.differences import Difference
from acamrit_tui.export.report.quoting import MOST_PASSAGES
from acamrit_tui.export.report.study import SMALLEST_GROUP, Study
from acamrit_tui.semstat.corpus import status
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.decisions import CODE, OPINION, QUESTION, TONE, in_force
from acamrit_tui.semstat.corpus.questions import questions_of
from acamrit_tui.semstat.corpus.questions.table import GUIDE, RECURRING
from acamrit_tui.semstat.corpus.wording import words_mask
from acamrit_tui.semstat.correcting import history, quality
from acamrit_tui.semstat.counting.fields import grammar_test
from acamrit_tui.semstat.tables.notes import NoteKind, without
from acamrit_tui.semstat.tables.wording import plural

_FIELDS, _DIFFERENCES, _NAMES = 12, 40, 5


def field_parts(study: Study) -> list[Part]:
    """The fields that lead the profile."""
    listing, is_grammar = study.profile("sem").listing(), grammar_test(("sem",)) or bool
    marked = (r for r in listing if r["significant"] and r["use"] == "over")
    rows = [
        [
            f"{row['name']} ({row['item']})",
            ", ".join(map(study.gate.text, row["words"])),
            f"{row['people']:,}",
            f"{row['share']:.2f}",
            f"{row['norm_share'] or 0:.2f}",
        ]
        for row in islice((row for row in marked if not is_grammar(row["item"])), _FIELDS)
    ]
    notes = [
        "Each word was given a field of meaning, from a general dictionary. These fields are the "
        "ones most clearly used more here than in the norm. They count single words, so their "
        "people are not those of a category or theme with a like name.",
        *study.gate.notes(without(listing.notes, NoteKind.SIZES, NoteKind.KEY)),
    ]
    table = Table(["Field", "Commonest words", "People", "% of words", "% in norm"], rows, 2)
    return [Part("The fields that stand out", notes=notes, table=table)] if rows else []


def style_parts(verdicts: list[str]) -> list[Part]:
    method = (
        "A classifier was asked to put people whom it had not seen into their groups, by what they "
        "talked of (topic) and by how they talked (manner). This weighs all their words at once, "
        "so it can tell groups apart where no one subject does, and the reverse."
    )
    return [Part("Can talk tell the groups apart?", notes=[method, *verdicts])] if verdicts else []


def statistics_parts(study: Study, found: Sequence[Difference], tests: int) -> list[Part]:
    if not tests:
        return []
    attributes = wording.listed([_attribute(study, split.name) for split in study.splits])
    notes = [
        f"Groups were compared by {attributes}, in {plural(tests, 'test')}, of which "
        f"{len(found) or 'none'} passed. A difference that did not pass may still be real.",
        f"Each group of {SMALLEST_GROUP} people or more was set against everyone else, by Fisher's "
        "exact test on the people counted. To have raised something more, a group must also give "
        "more of its talk to it, by a test across people (Rao and Scott), and p is the larger of "
        "the two. The false-discovery rate, q, is held to 5% over all the tests together "
        "(Benjamini and Hochberg). Attributes may go together, so a difference shows no cause.",
    ]
    rows = [
        [
            own.topic.label + (" (negative)" if own.is_of_tone else ""),
            f"{_attribute(study, own.split.name)}: {study.group_labels(own.split)[own.group]}",
            f"{own.counts[own.group]:,} of {own.bases[own.group]:,}",
            "{:,} of {:,}".format(*own.others),
            *("<0.001" if value < 0.001 else f"{value:.3f}" for value in (own.p, own.q)),
        ]
        for own in found[:_DIFFERENCES]
    ]
    if len(found) > len(rows):
        notes.append(f"The table has the {len(rows)} clearest.")
    table = Table(["Raised", "Group", "In the group", "Others", "p", "q"], rows, 2)
    return [Part("Tests between groups", notes=notes, table=table if rows else None)]


def _attribute(study: Study, name: str) -> str:
    return wording.attribute_in_text(study.gate.label(name))


def method_parts(study: Study) -> list[Part]:
    corpus, gate = study.corpus, study.gate
    outcomes = [row["outcome"] for row in status.file_listing(corpus.manifest)]
    unread = outcomes.count("refused") + outcomes.count("skipped")
    sources = set(questions_of(corpus).sources)
    words = int(words_mask(corpus)[study.passages.rows(np.flatnonzero(study.counted))[0]].sum())
    material = [
        f"This rests on {plural(words, 'word')} from {wording.people(study.base)}.",
        f"Not read: {plural(unread, 'file')}." if unread else "",
        f"This report is on: {gate.text(study.scope.condition())}." if study.scope.where else "",
        "Answers were cut into passages of up to about 60 words. A category's passages are those "
        "that its rules find or the analyst put there, and a theme's are those mainly about "
        "it. A person's tone on a subject is that of their passages on it, each taken whole.",
        "Interviewers' wordings were matched to the guide." if GUIDE in sources else "",
        "There was no guide, so the questions are those that recur, each in one of its wordings."
        if RECURRING in sources
        else "",
        _by_the_analyst(corpus),
        uncompared(study),
    ]
    quotes = (
        "The analyst's own quotes come first. The others were picked for being typical, readable "
        "and of the tone shown. They are whole sentences, changed only by masking. A quote gives "
        f"only those attributes that at least {SMALLEST_GROUP} people share. On the web page, a "
        f"count opens up to {MOST_PASSAGES} of its passages. Beyond the analyst's quotes, no more "
        "than half of anyone's passages are shown, unless they have only one or two."
    )
    tagging = (
        f"acamrit-tui {version('acamrit-tui')} tagged each word for grammar and meaning, with the "
        "C7 and USAS tagsets. It is an independent implementation, not Lancaster's CLAWS or USAS. "
        + history.summary(corpus).replace("correction", "tag correction")
    )
    parts = [
        Part("How it was done", notes=[" ".join(filter(None, material)), quotes, tagging]),
        Part("Privacy", notes=[" ".join(gate.account())]),
    ]
    if checked := quality.listing(corpus):
        columns = [column for column in checked.columns if column.brief]
        rows = [[gate.label(column.text(row)) for column in columns] for row in checked]
        table = Table([column.heading for column in columns], rows)
        parts.append(Part("A check of the tags", notes=gate.notes(checked.notes), table=table))
    return parts


def _by_the_analyst(corpus: Corpus) -> str:
    kinds = {CODE: "category", TONE: "tone", OPINION: "opinion", QUESTION: "question"}
    counts = {name: len(in_force(corpus, kind)) for kind, name in kinds.items()}
    made = wording.listed([f"{count:,} on {name}" for name, count in counts.items() if count])
    return made and f"The analyst's decisions on single passages overrule the program: {made}."


def uncompared(study: Study) -> str:
    """Names the attributes that were passed over for their number alone."""
    if study.outline.attributes is not None or len(study.splits) < splits.MOST_SPLITS:
        return ""
    offered = list(splits.offered(study.gate))
    rest = offered[offered.index(study.splits[-1].name) + 1 :]
    names = [_attribute(study, name) for name in rest[:_NAMES]]
    names += [f"{len(rest) - _NAMES:,} more"] if rest[_NAMES:] else []
    return f"Groups were not compared by {wording.listed(names)}." if rest else ""
