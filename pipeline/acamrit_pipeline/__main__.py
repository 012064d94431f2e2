"""The background process: `python -m acamrit_pipeline PROJECT` brings its store up to date."""

import os
import sys

from acamrit_pipeline import tune_process
from acamrit_pipeline.errors import AcamritError


def main(folder: str) -> None:
    tune_process()
    os.nice(10)  # the app's keys come first
    from acamrit_pipeline import sausage
    from acamrit_pipeline.project.folder import Project

    try:
        sausage.update(sausage.usable(Project.at(folder)))
    except AcamritError as error:
        sys.exit(" ".join(str(error).split())[:2000])


if __name__ == "__main__":
    main(sys.argv[1])
