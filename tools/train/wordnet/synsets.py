"""A USAS tag for every WordNet synset. `python -m tools.train.wordnet.synsets` prints the map."""

import sys
from functools import cache

from tools.train.wordnet.evidence import written_evidence
from tools.train.wordnet.inherit import Choice, Inheritance
from tools.train.wordnet.tables import HERE, read_folder


@cache
def synset_choices() -> dict[str, Choice]:
    """Each synset's tag, with the route by which it came."""
    labels = {name: Choice(tag, "label") for name, tag in read_folder(HERE / "labels")}
    evidence = written_evidence(Inheritance(labels).resolve())
    return Inheritance(evidence | labels).resolve()


def synset_tags() -> dict[str, str]:
    """The tag of each synset, by NLTK's name for it: `dog.n.01` gives `L2mfn`.

    An instance has the tag of its kind, so Einstein is a scientist here and not yet a name.
    """
    return {name: choice.tag for name, choice in synset_choices().items()}


if __name__ == "__main__":
    sys.stdout.writelines(f"{name}\t{tag}\n" for name, tag in sorted(synset_tags().items()))
