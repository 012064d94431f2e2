"""Measures the F1 of where each question was asked, with a study's guide and with none.

    python -m tools.measure.questions [NAME=PROJECT]...

With no argument it measures the invented studies. The others in studies/ have only their labels
there, so each needs a project of its transcripts. For PriMock57 that is a file a consultation, as
d1c03.txt, with the two TextGrids' intervals merged by start and the doctor as interviewer.
"""

from __future__ import annotations

import sys
import tempfile
from pathlib import Path

from tools.measure.questions.labelled import INVENTED, Score, invented, labelled, score


def main(arguments: list[str]) -> None:
    print("study\tplaces\tprecision\trecall\tF1\tF1 with no guide")
    with tempfile.TemporaryDirectory() as scratch:
        studies = {name: invented(name, Path(scratch) / name) for name in INVENTED}
        for name, _, folder in (argument.partition("=") for argument in arguments):
            studies[name] = labelled(name, Path(folder))
        scores = {name: [score(own), score(own, guided=False)] for name, own in studies.items()}
    scores["all"] = [Score(*map(sum, zip(*own))) for own in zip(*scores.values())]
    for name, (guided, unguided) in scores.items():
        figures = guided.precision, guided.recall, guided.f1, unguided.f1
        print(name, guided.wanted, *(f"{100 * figure:.0f}" for figure in figures), sep="\t")


if __name__ == "__main__":
    main(sys.argv[1:])
