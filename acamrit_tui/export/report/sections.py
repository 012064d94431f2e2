"""Chooses what each section of the report shows. The page itself replaces names."""

from __future__ import annotations

from collections import defaultdict
from importlib.metadata import version
from itertools import islice, takewhile
from typing import Any

from acamrit_pipeline.disk import resources
from acamrit_pipeline.stages.semtag import tagset
from acamrit_tui.export.findings import Findings
from acamrit_tui.semstat.corpus import status
from acamrit_tui.semstat.correcting import history, quality
from acamrit_tui.semstat.counting import fields, notation
from acamrit_tui.semstat.profiles.compare import Comparison
from acamrit_tui.semstat.profiles.profile import Profile, ProfileSpec
from acamrit_tui.semstat.search import quotes
from acamrit_tui.semstat.tables.listing import Listing, Row
from acamrit_tui.semstat.tables.notes import NoteKind, without
from acamrit_tui.semstat.tables.wording import NOT

THEMES, THEME_WORDS = 14, 5
SUBJECTS, VERDICTS = 12, 7
DIFFERENCES = 10
QUOTED_THEMES, QUOTES_A_THEME = 6, 2
_GENERAL = {c for _, codes in resources.rows("semstat/general-fields.tsv") for c in codes.split()}


def everything(findings: Findings) -> dict[str, Any]:
    corpus, scope = findings.corpus, findings.scope
    themes = _themes(findings)
    scheme = defaultdict(list)
    for row in findings.scheme:
        scheme[row["attribute"]].append(row)
    return {
        "title": corpus.project.root.name,
        "size": status.size_of(corpus, scope),
        "scope": scope.describe(),
        "overview": status.overview(corpus),
        "people": findings.profiles["sem"].people,
        "scheme": scheme,
        "themes": themes,
        "categories": _categories(findings),
        "subjects": _subjects(findings),
        "differences": [_difference(findings, name) for name in findings.splits],
        "styles": _styles(findings),
        "marked": list(findings.gate.listing(quotes.listing(corpus, scope=scope))),
        "quotes": {row["name"]: _quotes(findings, row["item"]) for row in themes[:QUOTED_THEMES]},
        "methods": _methods(findings),
    }


def _themes(findings: Findings) -> list[Row]:
    """The commonest fields that are used more than in the norm or, failing those, of all."""
    profile = findings.profiles["sem"]
    rows = [row for row in profile.listing("count") if not _is_general(row["item"])]
    over = [row for row in rows if row["significant"] and row["use"] == "over"]
    others = [row for row in rows if row not in over and row["use"] != "under"]
    chosen = sorted([*over, *others][:THEMES], key=lambda row: -row["count"])
    return [row | {"words": _words_in(findings, row["item"])} for row in chosen]


def _is_general(item: str) -> bool:
    return not _GENERAL.isdisjoint(tagset.lineage(notation.code_of(item)))


def _words_in(findings: Findings, item: str) -> str:
    spec = ProfileSpec(("term",), within=(("sem", item),))
    listing = Profile(findings.corpus, findings.scope, spec).listing("count")
    return ", ".join(findings.gate.text(row["item"]) for row in listing.page(0, THEME_WORDS))


def _categories(findings: Findings) -> list[Row]:
    """Top-level categories, each with its negated uses."""
    if "category" not in findings.profiles:
        return []
    rows = {row["item"]: row for row in findings.profiles["category"].listing("count")}
    return [
        row | {"negated": row["negated"] + rows.get(NOT + item, {}).get("count", 0)}
        for item, row in rows.items()
        if "/" not in item and not item.startswith(NOT)
    ]


def _subjects(findings: Findings) -> list[tuple[str, list[tuple[str, int]]]]:
    """The nouns most often described, each with what was most often said of it."""
    said: dict[str, list[tuple[str, int]]] = defaultdict(list)
    is_grammar = fields.grammar_test(("word",)) or bool
    for row in findings.profiles["link"].listing("count"):
        noun, colon, verdict = row["item"].rpartition(notation.SAID_OF)
        if colon and noun and not is_grammar(noun):
            said[noun].append((verdict, row["count"]))
    ranked = sorted(said.items(), key=lambda own: (-sum(count for _, count in own[1]), own[0]))
    return [(noun, verdicts[:VERDICTS]) for noun, verdicts in ranked[:SUBJECTS]]


def _difference(findings: Findings, attribute: str) -> dict[str, Any]:
    by_field = findings.comparisons[attribute, "sem"]
    words = _significant(findings.comparisons[attribute, "word"])
    return {
        "attribute": attribute,
        "groups": by_field.groups,
        "rows": _significant(by_field),
        "words": {
            group.name: ", ".join(
                findings.gate.text(row["item"]) for row in words if row["highest"] == group.name
            )
            for group in by_field.groups
        },
        "labels": findings.gate.groups(group.name for group in by_field.groups),
        "notes": findings.gate.notes(_notes(by_field.listing()), attribute),
    }


def _significant(comparison: Comparison) -> list[Row]:
    limit = DIFFERENCES * (1 if comparison.spec.by == ("sem",) else 3)
    is_grammar = fields.grammar_test(comparison.spec.by) or bool
    marked = takewhile(lambda row: row["significant"], comparison.listing())
    return list(islice((row for row in marked if not is_grammar(row["item"])), limit))


def _notes(listing: Listing) -> list[str]:
    """A table's notes, less its sizes and the key to marks on a screen."""
    return without(listing.notes, NoteKind.SIZES, NoteKind.KEY)


def _styles(findings: Findings) -> dict[str, Any]:
    """Each attribute's verdict, and a table with a row a feature set and a column an attribute."""
    rows: dict[str, dict[str, Row]] = defaultdict(dict)
    for attribute, style in findings.styles.items():
        for row in style.listing():
            if row["accuracy"] is not None:
                rows[row["features"]][attribute] = row
    return {
        "verdicts": {
            name: "".join(findings.gate.notes([own.verdict()], name))
            for name, own in findings.styles.items()
        },
        "rows": rows,
    }


def _quotes(findings: Findings, item: str) -> list[Row]:
    found = quotes.examples(findings.corpus, findings.profiles["sem"].hits(item), QUOTES_A_THEME)
    return list(findings.gate.listing(found))


def _methods(findings: Findings) -> dict[str, Any]:
    corpus = findings.corpus
    checked: Listing | None = quality.listing(corpus)
    outcomes = [row["outcome"] for row in status.file_listing(corpus.manifest)]
    return {
        "version": version("acamrit-tui"),
        "recipe": corpus.manifest.recipe[:12],
        "settings": corpus.settings,
        "lexicons": len(corpus.settings.lexicon_files(corpus.project)),
        "norm": findings.gate.notes(_notes(findings.profiles["sem"].listing())),
        "outcomes": {kind: outcomes.count(kind) for kind in ("refused", "skipped", "warning")},
        "corrections": history.summary(corpus),
        "quality": checked,
        "masking": findings.gate.account(),
    }
