"""Fine-tunes roberta-base to find names, and has it label text and describe words.

It needs only PyTorch and transformers, so that it can run on another machine that has a GPU:

    python -m tools.train.names.teacher LESSON.json.xz RESULTS [--model FOLDER] [--teachers N]
"""

from __future__ import annotations

import argparse
import json
import lzma
import random
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from transformers import AutoModelForTokenClassification, AutoTokenizer

MODEL = "FacebookAI/roberta-base"
KINDS = 5  # no name, person, place, organisation, other
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
LEVELS = 15  # a probability is stored as a whole number up to this
_MOST_PIECES = 160
# Frames that say little of the word in them, so that the teacher goes by what it knows of it.
_NAME_FRAMES = (("What", "about", None, "?"), ("I", "really", "like", None, "."))
_WORD_FRAME = ("and", None, ",")
_NAME_LAYER, _WORD_LAYER, _DIMENSIONS = 8, 4, 32

Sentence = list[str]
Example = tuple[Sentence, list[int]]  # for each token, a bit for each kind that it may be


class Reader:
    """A pretrained network with a label for each token."""

    def __init__(self, name: str, **options: Any) -> None:
        self.pieces = AutoTokenizer.from_pretrained(name, add_prefix_space=True)
        self.net = AutoModelForTokenClassification.from_pretrained(name, **options).to(DEVICE)

    def run(self, sentences: Sequence[Sentence], layer: int = 0) -> tuple[Tensor, Tensor]:
        """For each token, the scores of its first piece, and that piece's state in one layer."""
        batch = self.pieces(
            list(sentences),
            is_split_into_words=True,
            padding=True,
            truncation=True,
            max_length=_MOST_PIECES,
        )
        inputs = {name: torch.tensor(rows, device=DEVICE) for name, rows in batch.items()}
        width, firsts = inputs["input_ids"].shape[1], []
        for row, sentence in enumerate(sentences):
            first = {token: at for at, token in reversed(list(enumerate(batch.word_ids(row))))}
            firsts += [row * width + first.get(token, 0) for token in range(len(sentence))]
        with torch.autocast(DEVICE, torch.bfloat16, enabled=DEVICE == "cuda"):
            output = self.net(**inputs, output_hidden_states=True)
        rows = torch.tensor(firsts, device=DEVICE)
        scores, states = output.logits, output.hidden_states[layer]
        return scores.flatten(0, 1)[rows].float(), states.flatten(0, 1)[rows].float()

    def probabilities(self, sentences: Sequence[Sentence]) -> NDArray[np.float32]:
        """A row for each token of the sentences, end to end."""
        found: list[Any] = [None] * len(sentences)
        self.net.eval()
        with torch.inference_mode():
            for numbers in _batches(sentences, 12000 if DEVICE == "cuda" else 600):
                own = [sentences[number] for number in numbers]
                rows = self.run(own)[0].softmax(1).cpu().numpy()
                for number, part in zip(numbers, np.split(rows, np.cumsum([*map(len, own)]))):
                    found[number] = part
        return np.concatenate(found)


def _batches(sentences: Sequence[Sentence], tokens: int) -> Iterator[list[int]]:
    """The numbers of sentences of like length, in batches of about so many tokens."""
    batch: list[int] = []
    for number in sorted(range(len(sentences)), key=lambda number: len(sentences[number])):
        if batch and (len(batch) + 1) * (len(sentences[number]) + 2) > tokens:
            yield batch
            batch = []
        batch.append(number)
    yield batch


def _as_a_recogniser_writes(example: Example, chance: random.Random) -> Example:
    """Now and then in lower case, and then often with no punctuation."""
    if chance.random() > 0.25:
        return example
    bare = chance.random() < 0.5
    kept = [pair for pair in zip(*example) if not bare or any(map(str.isalnum, pair[0]))]
    return ([form.lower() for form, _ in kept], [bits for _, bits in kept]) if kept else example


def train(model: str, examples: list[Example], seed: int, passes: int, seconds: float) -> Reader:
    """A teacher, after so many passes or seconds. It learns to choose any kind that is allowed."""
    torch.manual_seed(seed)
    chance, teacher = random.Random(seed), Reader(model, num_labels=KINDS)
    copies = [_as_a_recogniser_writes(one, chance) for _ in range(passes) for one in examples]
    chance.shuffle(copies)
    batches = list(_batches([forms for forms, _ in copies], 1500))
    chance.shuffle(batches)
    optimiser = torch.optim.AdamW(teacher.net.parameters(), weight_decay=0.01, fused=True)
    teacher.net.train()
    start, kinds = time.monotonic(), torch.arange(KINDS, device=DEVICE)
    for step, numbers in enumerate(batches):
        done = max(step / len(batches), (time.monotonic() - start) / seconds)
        if done >= 1:
            break
        optimiser.param_groups[0]["lr"] = 5e-5 * min((done + 0.001) / 0.08, 1 - done)
        scores, _ = teacher.run([copies[number][0] for number in numbers])
        bits = torch.tensor([bit for number in numbers for bit in copies[number][1]], device=DEVICE)
        allowed = scores.log_softmax(1).masked_fill((bits[:, None] >> kinds) & 1 == 0, -1e4)
        optimiser.zero_grad()
        (-allowed.logsumexp(1).mean()).backward()
        torch.nn.utils.clip_grad_norm_(teacher.net.parameters(), 1.0)
        optimiser.step()
    print(f"teacher {seed}: {step + 1} of {len(batches)} steps, {time.monotonic() - start:.0f} s")
    return teacher


def _in_frame(
    teacher: Reader, words: list[str], frame: Sequence[str | None], layer: int
) -> tuple[Tensor, Tensor]:
    """Each word's probabilities and state, when it stands in the gap of a frame."""
    parts, own = [], slice(frame.index(None), None, len(frame))
    teacher.net.eval()
    with torch.inference_mode():
        for start in range(0, len(words), 1024):
            sentences = [[form or word for form in frame] for word in words[start : start + 1024]]
            scores, states = teacher.run(sentences, layer)
            parts.append((scores[own].softmax(1).cpu(), states[own].cpu()))
    return torch.cat([part[0] for part in parts]), torch.cat([part[1] for part in parts])


def _reduced(states: Tensor) -> Tensor:
    """The principal components, each of unit variance."""
    states = (states - states.mean(0)) / states.std(0)
    components = states @ torch.linalg.eigh(states.T @ states)[1][:, -_DIMENSIONS:]
    return components / components.std(0)


def describe(teacher: Reader, words: list[str]) -> NDArray[np.int8]:
    """What the teacher makes of each word out of context, as a name and in lower case."""
    names = [word.capitalize() for word in words]
    (first, name_states), (second, more_states) = (
        _in_frame(teacher, names, frame, _NAME_LAYER) for frame in _NAME_FRAMES
    )
    lower = _in_frame(teacher, words, [form and form.lower() for form in _NAME_FRAMES[0]], 0)[0]
    word_states = _in_frame(teacher, words, _WORD_FRAME, _WORD_LAYER)[1]
    kinds = torch.cat([(first + second) / 2, lower], 1) * LEVELS
    states = torch.cat([_reduced(name_states + more_states), _reduced(word_states)], 1) * 4
    return np.asarray(torch.cat([kinds, states], 1).round().clamp(-LEVELS, LEVELS), np.int8)


def teach(lesson: dict[str, Any], results: Path, model: str, teachers: int, seconds: float) -> None:
    """Write `words.npz`, and the mean of the teachers' labels for each text, as NAME.npz."""
    sums: dict[str, Any] = dict.fromkeys(lesson["texts"], 0)
    for seed in range(teachers):
        teacher = train(model, lesson["examples"], seed, 3, seconds)
        for name, sentences in lesson["texts"].items():
            sums[name] = sums[name] + teacher.probabilities(sentences)
            levels = np.rint(sums[name] * LEVELS / (seed + 1)).astype(np.uint8)
            np.savez_compressed(results / f"{name}.npz", levels.T.copy())
        if seed == 0:
            np.savez_compressed(results / "words.npz", describe(teacher, lesson["words"]))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lesson", type=Path)
    parser.add_argument("results", type=Path)
    parser.add_argument("--model", default=MODEL)
    parser.add_argument("--teachers", type=int, default=1)
    parser.add_argument("--seconds", type=float, default=float("inf"), help="to train each")
    given = parser.parse_args()
    content = json.loads(lzma.decompress(given.lesson.read_bytes()))
    teach(content, given.results, given.model, given.teachers, given.seconds)
