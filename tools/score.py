"""Scores `acamrit-tui tag` against reference annotation; prints one JSON object of percentages.

    python -m tools.score treebank FILE.conllu[.gz]...   word class, noun phrases, links, pronouns
    python -m tools.score tags FILE.tsv[.gz]...          any of the columns c7, c5, sem

The tagger gets the reference tokens (--pretokenized), one file a document.
"""

from __future__ import annotations

import argparse
import csv
import io
import json
import re
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Sequence, Set
from dataclasses import dataclass
from pathlib import Path

from tools import reference, treebank
from tools.reference import Link
from tools.treebank import Document, Word, read_text

Row = dict[str, str]  # a token's cells, by the name of their column
PROGRAM = shlex.join([sys.executable, "-m", "acamrit_tui"])
LINK_KINDS = ("adjective", "degree", "negation")
DITTO_ALLOWANCE = 0.04  # Penn has no multiword units: this share of tokens may go unscored as such


@dataclass
class Matches:
    """Counts of the things that the reference wants, that the tagger gives, and that are both."""

    wanted: int = 0
    given: int = 0
    right: int = 0

    def add(self, wanted: Set[object], given: Set[object]) -> None:
        self.wanted += len(wanted)
        self.given += len(given)
        self.right += len(wanted & given)

    @property
    def f1(self) -> float:
        return percent(2 * self.right, self.wanted + self.given)


def percent(part: float, whole: float) -> float:
    return round(100 * part / whole, 1) if whole else 0.0


def run_tagger(command: str, documents: Sequence[Sequence[Sequence[str]]]) -> list[list[Row]]:
    """The rows of each document, which is given as sentences of tokens."""
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{number:05}.txt") for number in range(len(documents))]
        for path, sentences in zip(paths, documents):
            path.write_text("".join(" ".join(own) + "\n" for own in sentences), encoding="utf-8")
        argv = [*shlex.split(command), "--pretokenized", "--format", "tsv", *map(str, paths)]
        output = subprocess.run(argv, check=True, stdout=subprocess.PIPE).stdout.decode()
    rows = csv.DictReader(io.StringIO(output), delimiter="\t", quoting=csv.QUOTE_NONE)
    tagged = []
    for sentences in documents:
        words = [word for sentence in sentences for word in sentence]
        tagged.append([row for _, row in zip(words, rows)])
        if [row["word"] for row in tagged[-1]] != words:
            raise SystemExit(f"the tagger changed the tokens of the text starting {words[:8]}")
    return tagged


def class_is_right(word: Word, row: Row) -> bool:
    wanted = reference.word_class(word.penn, reference.PENN_CLASSES)
    if "c7" in row:
        given = reference.word_class(row["c7"], reference.C7_CLASSES)
    else:
        given = reference.word_class(row["penn"], reference.PENN_CLASSES)
    return (
        given == wanted
        or (wanted == "name" and given in {"noun", "plural", "adjective"})
        or (wanted == "plural" and row.get("c7") == "NN")  # people, staff: C7 gives no number
        or (wanted in {"-ing", "participle"} and word.relation == "amod" and given == "adjective")
    )


def _is_comparable(word: Word) -> bool:
    is_mark = word.upos in {"PUNCT", "SYM", "X"}
    return not is_mark and word.form.lower() not in reference.UNCOMPARABLE


def _is_ditto(row: Row) -> bool:
    return bool(re.search(r"\d\d$", row.get("c7", "")))


def _class_accuracy(words: list[Word], rows: list[Row]) -> float:
    """Words in multiword units are not scored, but any past the allowance count as errors."""
    single = [(word, row) for word, row in zip(words, rows) if not _is_ditto(row)]
    verdicts = [class_is_right(word, row) for word, row in single if _is_comparable(word)]
    excess = max(0, len(words) - len(single) - DITTO_ALLOWANCE * len(words))
    return percent(sum(verdicts), len(verdicts) + excess)


def tagged_phrases(rows: list[Row]) -> set[tuple[int, int]]:
    """The numbers of the first and last words of each noun phrase."""
    marks = "".join(row["np"] or "O" for row in rows)
    return {(match.start() + 1, match.end()) for match in re.finditer("BI*", marks)}


def tagged_links(rows: list[Row]) -> set[Link]:
    """Those that start from a word for which the reference defines links."""
    return {
        Link(row["link"], number, int(row["head"]))
        for number, row in enumerate(rows, 1)
        if _link_is_scored(row["link"], row["word"].lower())
    }


def _link_is_scored(kind: str, word: str) -> bool:
    return (
        (kind == "negation" and word in reference.NEGATORS)
        or (kind == "degree" and word in reference.DEGREE)
        or (kind == "adjective" and word not in reference.UNCOMPARABLE)
    )


def _count_links(words: list[Word], rows: list[Row], matches: dict[str, Matches]) -> None:
    idle = reference.idle_negators(words)
    wanted = {link for link in reference.links(words) if link.word not in idle}
    given = {link for link in tagged_links(rows) if link.word not in idle}
    matches["link"].add(wanted, given)
    for kind in LINK_KINDS:
        matches[kind].add(
            {link for link in wanted if link.kind == kind},
            {link for link in given if link.kind == kind},
        )


def _count_pronouns(words: list[Word], rows: list[Row], matches: Matches) -> None:
    """A pronoun is resolvable if a noun or name earlier in the text mentions its entity."""
    entities = reference.entities(words)
    if not any(entities):
        return
    named: set[str] = set()
    for word, own, row in zip(words, entities, rows):
        if word.form.lower() in reference.PRONOUNS:
            matches.wanted += bool(own & named)
            if row["antecedent"]:
                antecedent = int(row["antecedent"]) - 1
                matches.given += 1
                if words[antecedent].upos in reference.NOUNS and own & entities[antecedent] & named:
                    matches.right += 1
        elif word.upos in reference.NOUNS:
            named |= own


def treebank_figures(documents: Sequence[Document], tagged: list[list[Row]]) -> dict[str, float]:
    matches = {name: Matches() for name in ("np", "link", *LINK_KINDS)}
    pronouns = Matches()
    for document, rows in zip(documents, tagged):
        words = treebank.words_of(document)
        phrases = {(own[0].number, own[-1].number) for own in reference.phrases(words)}
        matches["np"].add(phrases, tagged_phrases(rows))
        _count_links(words, rows, matches)
        _count_pronouns(words, rows, pronouns)
    all_words = treebank.words_of(*documents)
    return {
        "tokens": len(all_words),
        "class": _class_accuracy(all_words, [row for rows in tagged for row in rows]),
        **{f"{name}_f1": own.f1 for name, own in matches.items()},
        "pronoun_precision": percent(pronouns.right, pronouns.given),
        "pronoun_recall": percent(pronouns.right, pronouns.wanted),
    }


def score_treebank(command: str, paths: list[Path]) -> dict[str, float]:
    documents = [document for path in paths for document in treebank.read(path)]
    return treebank_figures(documents, run_tagger(command, treebank.forms_of(documents)))


def fields(tag: str) -> list[str]:
    """The semantic fields of a tag, without polarity or markers: F4/S2mf gives F4, S2."""
    return re.findall(r"[A-Z]\d+(?:\.\d+)*", tag)


def _pole(tag: str) -> set[str]:
    return set(tag.split("/")[0]) & {"+", "-"}


def _tag_verdicts(wanted: Row, given: Row) -> dict[str, bool]:
    """A verdict for each measure that applies to one word."""
    verdicts = {}
    if wanted.get("c7") and "c7" in given:
        verdicts["c7"] = given["c7"] == wanted["c7"]
    if wanted.get("c5") and "c5" in given:  # a portmanteau counts by its first tag
        verdicts["c5"] = given["c5"].split("-")[0] in wanted["c5"].split("-")
    if wanted_fields := fields(wanted.get("sem", "")):
        given_fields = fields(given["sem"])
        verdicts["sem"] = given_fields == wanted_fields
        verdicts["sem_first_field"] = given_fields[:1] == wanted_fields[:1]
        if verdicts["sem_first_field"] and _pole(wanted["sem"]):
            verdicts["sem_polarity"] = _pole(given["sem"]) == _pole(wanted["sem"])
        verdicts["sem_unknown"] = given["sem"] == "Z99"
    return verdicts


def read_table(path: Path) -> list[list[Row]]:
    """The sentences of a file that has a header, a token a line, and blank lines between them."""
    header, body = read_text(path).split("\n", 1)
    blocks = [block.strip("\n").split("\n") for block in body.split("\n\n") if block.strip()]
    columns = header.split("\t")
    return [[dict(zip(columns, line.split("\t"))) for line in block] for block in blocks]


def score_tags(command: str, paths: list[Path]) -> dict[str, float]:
    documents = [read_table(path) for path in paths]
    forms = [[[row["word"] for row in sentence] for sentence in own] for own in documents]
    scored: Counter[str] = Counter()
    right: Counter[str] = Counter()
    for document, rows in zip(documents, run_tagger(command, forms)):
        for wanted, given in zip((row for sentence in document for row in sentence), rows):
            if any(map(str.isalnum, wanted["word"])):
                for name, verdict in _tag_verdicts(wanted, given).items():
                    scored[name] += 1
                    right[name] += verdict
    figures = {name: percent(right[name], count) for name, count in scored.items()}
    return {"words": max(scored.values(), default=0), **figures}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("kind", choices=["treebank", "tags"])
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--command", default=f"{PROGRAM} tag", help="default: acamrit-tui tag")
    arguments = parser.parse_args()
    score = score_treebank if arguments.kind == "treebank" else score_tags
    print(json.dumps(score(arguments.command, arguments.files)))


if __name__ == "__main__":
    main()
