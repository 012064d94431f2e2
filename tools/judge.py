"""Scores what is made of passages against people's labels; prints one JSON object of percentages.

    python -m tools.judge MEASURE FILE

    search     `passages --like` with a code's name: mean average precision
    few        `suggest`, given a code's name and five examples: the same
    many       `suggest`, given 500 coded answers: F1 at a probability of a half, and the mean
               error of the codes' expected counts, relative to the true ones
    themes     `themes` against the codes: normalised mutual information
    tone       the sign of `tone`, where people saw one: accuracy, balanced
    opinions   `opinions --each`: F1 of subject and polarity together
    names      the `name` column of `tag`

A file is JSON lines, gzipped or not. Each answer becomes one respondent of a new project.
"""

from __future__ import annotations

import argparse
import csv
import html
import json
import math
import random
import re
import shlex
import subprocess
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple

from tools.score import PROGRAM, run_tagger
from tools.treebank import read_text

Record = dict[str, Any]  # a labelled answer, or a row that a command prints
Figures = dict[str, float]

LEAST_USES = 30  # of a code that is scored
FEW, MANY = 5, 500
PRONOUNS = {"", "it", "this", "that", "they", "them", "he", "she", "him", "her", "these", "those"}
NAME_KINDS = ("person", "place", "organisation")


class Decision(NamedTuple):
    """An analyst's word on whether an answer has a code."""

    answer: int
    code: str
    has_code: bool


class Opinion(NamedTuple):
    """A polarity, and the words of its subject, in one answer."""

    answer: int
    polarity: str
    subject: frozenset[str]


class Name(NamedTuple):
    """A run of tokens that is a name of some kind."""

    kind: str
    rows: Sequence[int]


class Study:
    """A project made of labelled answers, and the commands that are run on it."""

    def __init__(self, command: str, answers: list[Record], scratch: Path) -> None:
        self.command, self.answers, self.folder = shlex.split(command), answers, scratch / "study"
        self.folder.mkdir()
        text = "".join(_respondent(number, answer) for number, answer in enumerate(answers))
        (self.folder / "answers.txt").write_text(text, encoding="utf-8")
        uses = Counter(code for answer in answers for code in answer.get("codes", []))
        self.codes = sorted(code for code in uses if uses[code] >= LEAST_USES)

    def run(self, verb: str, *arguments: object) -> str:
        argv = [*self.command, verb, str(self.folder), *map(str, arguments)]
        return subprocess.run(argv, check=True, stdout=subprocess.PIPE).stdout.decode()

    def rows(self, verb: str, *arguments: object) -> list[Record]:
        """What a command prints. Each row gets `n`, the number of its answer."""
        rows = json.loads(self.run(verb, *arguments, "--limit", 0, "--format", "json"))
        return [row | {"n": int(row["person"].removeprefix("A"))} for row in rows]

    def holders(self, code: str) -> set[int]:
        """The answers to which people gave a code."""
        return {number for number, answer in enumerate(self.answers) if code in answer["codes"]}

    def suggestions(self, decisions: Iterable[Decision]) -> dict[str, dict[int, float]]:
        """For each code, each answer's highest probability once the decisions are recorded."""
        self._record(decisions)
        found: dict[str, dict[int, float]] = defaultdict(dict)
        for row in self.rows("suggest"):
            best = found[row["category"]]
            best[row["n"]] = max(row["probability"], best.get(row["n"], 0))
        return found

    def _record(self, decisions: Iterable[Decision]) -> None:
        passages = defaultdict(list)
        for row in self.rows("passages"):
            passages[row["n"]].append(row["passage"])
        path = self.folder.parent / "decisions.csv"
        with path.open("w", encoding="utf-8", newline="") as file:
            table = csv.writer(file)
            table.writerow(("passage", "category", "decision"))
            for answer, code, has_code in decisions:
                table.writerows(
                    (own, code, "yes" if has_code else "no") for own in passages[answer]
                )
        self.run("code", "--from", path)


def _respondent(number: int, answer: Record) -> str:
    lines = [f"<person id=A{number}>\n"]
    if answer.get("question"):
        lines.append(f"<q> {html.escape(answer['question'], quote=False)}\n")
    lines.append(f"<r> {html.escape(answer['text'], quote=False)}\n")
    return "".join(lines)


def average_precision(ranking: list[int], wanted: set[int]) -> float:
    """An answer that is ranked more than once keeps its first place."""
    places = [place for place, answer in enumerate(dict.fromkeys(ranking), 1) if answer in wanted]
    return sum(found / place for found, place in enumerate(places, 1)) / len(wanted)


def f1(right: int, given: int, found: int, wanted: int) -> Figures:
    """`right` of those given were wanted, and `found` of those wanted were given."""
    precision, recall = right / max(given, 1), found / wanted
    both = 2 * precision * recall / (precision + recall or 1)
    return {"precision": precision, "recall": recall, "f1": both}


def search(study: Study) -> Figures:
    precisions = []
    for code in study.codes:
        ranking = [row["n"] for row in study.rows("passages", "--like", code)]
        precisions.append(average_precision(ranking, study.holders(code)))
    return {"map": mean(precisions)}


def few(study: Study) -> Figures:
    draw = random.Random(1)
    shown = {code: set(draw.sample(sorted(study.holders(code)), FEW)) for code in study.codes}
    found = study.suggestions(
        Decision(answer, code, True) for code in shown for answer in sorted(shown[code])
    )
    precisions = []
    for code, examples in shown.items():
        likeliest_first = sorted(found[code], key=found[code].__getitem__, reverse=True)
        ranking = [answer for answer in likeliest_first if answer not in examples]
        precisions.append(average_precision(ranking, study.holders(code) - examples))
    return {"map": mean(precisions)}


def many(study: Study) -> Figures:
    shown = set(random.Random(1).sample(range(len(study.answers)), MANY))
    found = study.suggestions(
        Decision(answer, code, code in study.answers[answer]["codes"])
        for answer in sorted(shown)
        for code in study.codes
    )
    right = given = wanted = 0
    error = 0.0
    for code in study.codes:
        holders = study.holders(code) - shown
        chances = {answer: chance for answer, chance in found[code].items() if answer not in shown}
        likely = {answer for answer, chance in chances.items() if chance >= 0.5}
        right += len(likely & holders)
        given += len(likely)
        wanted += len(holders)
        error += abs(sum(chances.values()) - len(holders))
    return f1(right, given, right, wanted) | {"count_error": error / wanted}


def _entropy(values: Sequence[object]) -> float:
    shares = (count / len(values) for count in Counter(values).values())
    return -sum(share * math.log(share) for share in shares)


def themes(study: Study) -> Figures:
    """Only answers with one code are scored, each by the theme of its first row."""
    theme_of: dict[int, object] = {}
    for row in study.rows("themes", "--count", len(study.codes), "--each"):
        theme_of.setdefault(row["n"], row["theme"])
    pairs = [
        (answer["codes"][0], theme_of.get(number))
        for number, answer in enumerate(study.answers)
        if len(answer["codes"]) == 1 and answer["codes"][0] in study.codes
    ]
    apart = _entropy([code for code, _ in pairs]) + _entropy([theme for _, theme in pairs])
    return {"nmi": 2 * (apart - _entropy(pairs)) / apart}


def tone(study: Study) -> Figures:
    totals: dict[int, float] = defaultdict(float)
    for row in study.rows("passages"):
        totals[row["n"]] += row["tone"]

    def share_found(sign: int) -> float:
        numbers = [n for n, answer in enumerate(study.answers) if answer["tone"] == sign]
        return mean(totals[number] * sign > 0 for number in numbers)

    positive, negative = share_found(1), share_found(-1)
    return {"accuracy": (positive + negative) / 2, "positive": positive, "negative": negative}


def _subject_words(opinion: Record) -> list[str]:
    return [word.removesuffix("s") for word in re.findall(r"\w+", opinion["subject"].lower())]


def _is_scored(opinion: Record) -> bool:
    has_subject = (opinion["subject"] or "").lower() not in PRONOUNS
    return has_subject and opinion["polarity"] in ("positive", "negative")


def _opinions_met(these: set[Opinion], those: set[Opinion]) -> int:
    """How many of these share an answer, a polarity and a word of the subject with one of those."""
    words: dict[tuple[int, str], set[str]] = defaultdict(set)
    for other in those:
        words[other.answer, other.polarity] |= other.subject
    return sum(bool(own.subject & words[own.answer, own.polarity]) for own in these)


def opinions(study: Study) -> Figures:
    """Subjects match if they share a word, among our last four. Unnamed subjects are not scored."""
    wanted = {
        Opinion(number, opinion["polarity"], frozenset(_subject_words(opinion)))
        for number, answer in enumerate(study.answers)
        for opinion in filter(_is_scored, answer["opinions"])
    }
    given = {
        Opinion(row["n"], row["polarity"], frozenset(_subject_words(row)[-4:]))
        for row in filter(_is_scored, study.rows("opinions", "--each"))
    }
    return f1(_opinions_met(given, wanted), len(given), _opinions_met(wanted, given), len(wanted))


def _labelled_names(sentences: Iterable[Record]) -> tuple[list[str], list[Name]]:
    """The kind of name that each token is in, if any, and the names."""
    kinds: list[str] = []
    found = []
    for sentence in sentences:
        first = len(kinds)
        kinds += [""] * len(sentence["tokens"])
        for start, end, kind in sentence["names"]:
            kinds[first + start : first + end] = [kind] * (end - start)
            found.append(Name(kind, range(first + start, first + end)))
    return kinds, found


def _names_met(these: list[Name], kinds: list[str]) -> int:
    return sum(any(kinds[row] == name.kind for row in name.rows) for name in these)


def names(command: str, sentences: list[Record]) -> Figures:
    """F1 of names that overlap and agree in kind; and people whose last token is marked as one."""
    documents = defaultdict(list)
    for sentence in sentences:
        documents[sentence["document"]].append(sentence)
    forms = [[sentence["tokens"] for sentence in own] for own in documents.values()]
    ours = [row["name"] for rows in run_tagger(f"{command} tag", forms) for row in rows]
    theirs, wanted = _labelled_names(sentence for own in documents.values() for sentence in own)
    runs = groupby(range(len(ours)), key=lambda row: ours[row])
    given = [Name(kind, list(rows)) for kind, rows in runs if kind in NAME_KINDS]
    people = mean(ours[name.rows[-1]] == "person" for name in wanted if name.kind == "person")
    figures = f1(_names_met(given, theirs), len(given), _names_met(wanted, ours), len(wanted))
    return figures | {"people_found": people}


def main() -> None:
    measures = {own.__name__: own for own in (search, few, many, themes, tone, opinions)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("measure", choices=[*measures, "names"])
    parser.add_argument("file", type=Path)
    parser.add_argument("--command", default=PROGRAM, help="default: acamrit-tui")
    arguments = parser.parse_args()
    records = [json.loads(line) for line in read_text(arguments.file).split("\n") if line]
    if arguments.measure == "names":
        figures = names(arguments.command, records)
    else:
        with tempfile.TemporaryDirectory() as scratch:
            figures = measures[arguments.measure](Study(arguments.command, records, Path(scratch)))
    print(json.dumps({name: round(100 * value, 1) for name, value in figures.items()}))


if __name__ == "__main__":
    main()
