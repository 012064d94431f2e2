"""A floor under each tagger's accuracy, on two invented interviews.

They are model-written and model-labelled, without sight of the taggers' output. Train nothing on
them. `sem` is a word's first field; `link` is a kind, and how many words away the head is;
`stands_for` is a pronoun's noun, or - for none.
"""

from pathlib import Path

import pytest

from tools import reference, score

SAMPLE = [score.read_table(path) for path in sorted(Path(__file__).parent.glob("*.tsv"))]
LABELLED = [row for document in SAMPLE for sentence in document for row in sentence]


@pytest.fixture(scope="module")
def tagged():
    """The rows of `acamrit-tui tag`, with links and antecedents written as the sample has them."""
    forms = [[[row["word"] for row in sentence] for sentence in own] for own in SAMPLE]
    documents = score.run_tagger(f"{score.PROGRAM} tag", forms)
    for rows in documents:
        for number, row in enumerate(rows, 1):
            if row["link"]:
                row["link"] += f" {int(row['head']) - number:+}"
            if row["antecedent"]:
                row["stands_for"] = rows[int(row["antecedent"]) - 1]["word"]
    return [row for rows in documents for row in rows]


def share_agreeing(rows, value_of):
    pairs = [(own, row) for own, row in zip(LABELLED, rows) if own["sem"]]  # less punctuation
    return score.percent(sum(value_of(own) == value_of(row) for own, row in pairs), len(pairs))


def f1(rows, items_of):
    matches = score.Matches()
    matches.add(items_of(LABELLED), items_of(rows))
    return matches.f1


def filled(rows, column):
    return {(n, row[column]) for n, row in enumerate(rows) if row.get(column, "") not in ("", "-")}


def word_class(rows):
    return share_agreeing(rows, lambda row: reference.word_class(row["c7"], reference.C7_CLASSES))


def c7(rows):
    return share_agreeing(rows, lambda row: row["c7"])


def lemma(rows):
    return share_agreeing(rows, lambda row: row["lemma"])


def noun_phrases(rows):
    return f1(rows, score.tagged_phrases)


def semantic_field(rows):
    return share_agreeing(rows, lambda row: score.fields(row["sem"])[:1])


def links(rows):
    return f1(rows, lambda own: filled(own, "link"))


def pronouns(rows):
    return f1(rows, lambda own: filled(own, "stands_for"))


# Each measure's floor, in percent, and a plausible fault that it must catch.
FLOORS = {
    word_class: (96, lambda row: {"c7": row["c7"].replace("VVD", "VVN")}),
    c7: (95, lambda row: {"c7": row["c7"].replace("VVI", "VV0").replace("RG", "RR")}),
    lemma: (97, lambda row: {"lemma": row["word"]} if row["c7"] == "NN2" else {}),
    noun_phrases: (95, lambda row: {"np": "B"} if row["c7"] == "JJ" else {}),
    semantic_field: (93, lambda row: {"sem": "Z99"} if row["c7"] == "JJ" else {}),
    links: (91, lambda row: {"link": ""} if row["link"].startswith("degree") else {}),
    pronouns: (85, lambda row: {"stands_for": ""} if row["c7"] in ("PPHS2", "PPHO2") else {}),
}


@pytest.mark.parametrize("measure", FLOORS)
def test_a_tagger_is_above_its_floor(measure, tagged):
    floor, _ = FLOORS[measure]
    assert measure(tagged) >= floor


@pytest.mark.parametrize("measure", FLOORS)
def test_one_kind_of_error_falls_through_the_floor(measure, tagged):
    floor, fault = FLOORS[measure]
    assert measure([row | fault(row) for row in tagged]) < floor
