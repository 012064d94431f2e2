"""Fine-tunes a pretrained encoder, which labels unlabelled text for the small networks to learn."""

from tools.data import SPEECH, TREEBANKS
from tools.train import Step

STEP = Step(
    reads=(*TREEBANKS, *SPEECH, "masc_tagged", "semcor", "wordnet"),
    writes=(),  # its text and labels go to DATA/teacher
    after=("wordnet",),
)
