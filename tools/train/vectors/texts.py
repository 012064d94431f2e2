"""The sentences and phrases that the vectors are fitted on."""

from __future__ import annotations

import random
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree

from acamrit_pipeline.disk import resources
from acamrit_pipeline.stages.tokeniser import tokenise
from acamrit_pipeline.text.tables import SENTENCE
from tools.data import SPEECH, Data, nltk_folder

Words = list[str]
ANSWERS = Path(__file__).parent / "answers"
_WORDS_OF_A_CORPUS = 300_000  # so that the long series of meetings do not drown the rest
_SHORTEST, _LONGEST = 3, 60
_IN_BRACKETS = re.compile(r"\{[^}]*\}|\[[^]]*\]|_\S+")


@dataclass
class Texts:
    """Sentences by where they come from, each as its words in lower case."""

    spoken: list[Words]  # in their order
    written: list[Words]
    definitions: list[Words]
    trades: list[list[Words]]  # our own survey answers and queries, by trade
    entries: list[Words]  # the words, compounds and idioms of SEMTAG's own lexicons

    @property
    def answers(self) -> list[Words]:
        return [answer for trade in self.trades for answer in trade]

    @classmethod
    def of(cls, data: Data) -> Texts:
        treebanks = [" ".join(w.form for w in s.words) for d in data.documents() for s in d]
        spoken = [s for name in SPEECH for s in _some(_sentences(data.transcripts(name).values()))]
        written = [*treebanks, *_masc(), *_some_lines(_semcor())]
        return cls(spoken, _distinct(words_of(written)), words_of(_wordnet()), trades(), _entries())


def words_of(lines: Sequence[str]) -> list[Words]:
    tokens, lengths, _ = tokenise(lines)
    words = iter(tokens.word.tolist())
    return [[next(words) for _ in range(length)] for length in lengths.tolist() if length]


def trades() -> list[list[Words]]:
    """The answers in answers/, where a line that starts with # names the next trade."""
    text = "".join(path.read_text(encoding="utf-8") for path in sorted(ANSWERS.glob("*.txt")))
    blocks = re.split(r"^#.*", text, flags=re.MULTILINE)
    return [words_of(block.split("\n")) for block in blocks if block.strip()]


def _sentences(transcripts: Iterable[list[str]]) -> list[list[Words]]:
    """Each transcript's sentences."""
    found = []
    for turns in transcripts:
        tokens = tokenise(turns).tokens
        words, starts = tokens.word.tolist(), tokens.starts(SENTENCE).tolist()
        found.append(_distinct([words[a:b] for a, b in pairwise([*starts, len(words)])]))
    return found


def _distinct(sentences: list[Words]) -> list[Words]:
    kept = dict.fromkeys(tuple(s[:_LONGEST]) for s in sentences if len(s) >= _SHORTEST)
    return list(map(list, kept))


def _some(transcripts: list[list[Words]]) -> list[Words]:
    """The sentences of some whole transcripts, drawn at random."""
    random.Random(0).shuffle(transcripts)
    kept, size = [], 0
    for sentences in transcripts:
        if size < _WORDS_OF_A_CORPUS:
            kept += sentences
            size += sum(map(len, sentences))
    return kept


def _some_lines(lines: list[str]) -> list[str]:
    share = _WORDS_OF_A_CORPUS / sum(line.count(" ") + 1 for line in lines)
    return lines[:: max(1, round(1 / share))]


def _masc() -> list[str]:
    paths = sorted(nltk_folder("masc_tagged").glob("*/*.txt"))
    text = "\n".join(path.read_text(encoding="utf-8", errors="ignore") for path in paths)
    return [" ".join(t.rpartition("_")[0] for t in line.split()) for line in text.split("\n")]


def _semcor() -> list[str]:
    paths = sorted(nltk_folder("semcor").glob("brown*/tagfiles/*.xml"))
    sentences = (s for path in paths for s in ElementTree.parse(path).iter("s"))
    return [" ".join(word.text or "" for word in s).replace("_", " ") for s in sentences]


def _wordnet() -> list[str]:
    """WordNet's examples, and the definitions of the senses that SemCor uses."""
    from nltk.corpus import wordnet

    lines = []
    for synset in wordnet.all_synsets():
        lines += synset.examples()
        if any(lemma.count() for lemma in synset.lemmas()):
            lines.append(synset.definition())
    return lines


def _entries() -> list[Words]:
    folders = [resources.LEXICONS / "semtag" / name for name in ("words", "idioms")]
    names = [str(path) for folder in folders for path in sorted(folder.glob("*.tsv"))]
    entries = {_IN_BRACKETS.sub("", row[0]) for name in names for row in resources.rows(name)}
    return words_of(sorted(entry for entry in entries if re.fullmatch(r"[\w' &-]+", entry)))
