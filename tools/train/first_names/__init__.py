"""Lists first names by sex, for GENESIS."""

from tools.train import Step

STEP = Step(reads=("census",), writes=("genesis/first-names.tsv",), optional=True)
