"""Fine-tunes the teacher on a sheet, and labels that sheet. It uses a GPU if there is one."""

from __future__ import annotations

import time
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

import numpy as np
import torch
from torch import Tensor
from transformers import AutoModel, AutoTokenizer

from tools.train.teacher import sheet
from tools.train.teacher.network import SPECIAL_ANSWERS, Teacher
from tools.train.teacher.sheet import Sheet
from tools.train.teacher.windows import Batch, Windows

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
_WINDOWS_A_STEP, _WINDOWS_LABELLED_AT_ONCE = 12, 48
_ENCODER_RATE, _HEAD_RATE, _WARM_UP = 7e-5, 1e-3, 0.06
_USUAL_WIDTH = 768  # a narrower encoder learns at a higher rate
_SHARES = {  # of the windows that it learns from, in percent
    **{"ewt": 17, "gum-spoken": 13, "gum-written": 14, "eslspok": 2, "pronouns": 10},
    **{"senses": 7, "made-up": 1, "semcor": 18, "wordnet": 9},
    **{"ami": 2, "icsi": 2, "primock57": 1, "masc": 4},
}
_ONLY_LEARNT = ("senses", "pronouns", "wordnet", "made-up")
_KEPT = {"tag": 2, "sense": 3, "antecedent": 4}  # how many of its best answers
_LEAST_KEPT = 0.015


def _half_precision() -> torch.autocast:
    return torch.autocast(DEVICE, torch.bfloat16)


def fit(teacher: Teacher, windows: Windows, steps: int) -> None:
    """At rates that rise briefly and then fall to nothing."""
    random, started = np.random.default_rng(0), time.monotonic()
    rows, shares = list(map(windows.labelled_rows, _SHARES)), np.array(list(_SHARES.values()))
    heads = [own for name, own in teacher.named_parameters() if not name.startswith("encoder")]
    groups = [{"params": list(teacher.encoder.parameters())}, {"params": heads}]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    rates = _ENCODER_RATE * _USUAL_WIDTH / teacher.encoder.config.hidden_size, _HEAD_RATE
    teacher.train()
    for step in range(1, steps + 1):
        done = step / steps
        for group, rate in zip(optimiser.param_groups, rates):
            group["lr"] = rate * min(done / _WARM_UP, 1.005 - done)
        chosen = random.choice(len(rows), _WINDOWS_A_STEP, p=shares / shares.sum())
        batch = windows.batch([windows.sample(rows[n], random) for n in chosen], DEVICE)
        with _half_precision():
            losses = teacher.losses(batch)
        optimiser.zero_grad()
        torch.stack(list(losses.values())).sum().backward()
        torch.nn.utils.clip_grad_norm_(teacher.parameters(), 2)
        optimiser.step()
        if step % 200 == 1:
            shown = ", ".join(f"{name} {loss.item():.3f}" for name, loss in losses.items())
            print(f"step {step}, {time.monotonic() - started:.0f} s: {shown}", flush=True)
    teacher.eval()


def _best(name: str, log_chances: Tensor) -> Iterator[tuple[str, Tensor]]:
    top = log_chances.topk(_KEPT[name], dim=2)
    kept = top.values > np.log(_LEAST_KEPT)
    yield name, top.indices * kept
    yield f"{name}_cost", (-top.values / sheet.LOG_STEP).round().masked_fill(~kept, sheet.NOT_KEPT)


@torch.no_grad()
def _answers(teacher: Teacher, batch: Batch) -> Sheet:
    with _half_precision():
        words = teacher.words(batch)
        heads = teacher.heads(words, batch).argmax(2)
        answers = {
            "upos": teacher.upos(words).argmax(2),
            "relation": teacher.relations(words, heads).argmax(2),
            **dict(_best("tag", teacher.tag(words).float().log_softmax(2))),
            **dict(_best("sense", teacher.sense(words).float().log_softmax(2))),
            **dict(_best("antecedent", teacher.antecedents(words))),
        }
    places = torch.arange(words.shape[1], device=words.device)
    pointed = answers["antecedent"] - len(SPECIAL_ANSWERS)
    special = torch.tensor(SPECIAL_ANSWERS, device=words.device)[pointed.clamp(max=-1)]
    answers["antecedent"] = torch.where(pointed < 0, special, places[:, None] - pointed)
    answers["head"] = (heads - places).clamp(-127, 127)
    types = {"head": torch.int8, "antecedent": torch.int16}
    return {n: own.to(types.get(n, torch.uint8)).cpu().numpy() for n, own in answers.items()}


def label(teacher: Teacher, windows: Windows) -> Sheet:
    """Labels for the rows in `is_labelled`: senses for the open words, antecedents for pronouns.

    A column with several answers has a row for each rank, best first.
    """
    text, started = windows.text, time.monotonic()
    names = [name for name in sheet.as_strings(text["corpora"]) if name not in _ONLY_LEARNT]
    waiting = (own for name in names for own in windows.covering(windows.span_of(name)))
    is_labelled = np.zeros(len(text["corpus"]), np.bool_)
    wanted = {"sense": text["is_open"] > 0, "antecedent": text["is_pronoun"] > 0}
    parts = defaultdict(list)
    while some := list(islice(waiting, _WINDOWS_LABELLED_AT_ONCE)):
        answers = _answers(teacher, windows.batch([window for window, _ in some], DEVICE))
        for number, (window, first) in enumerate(some):
            places = np.flatnonzero(window.rows >= first)
            is_labelled[window.rows[places]] = True
            for name, column in answers.items():
                asked = wanted.get(name.removesuffix("_cost"), is_labelled)[window.rows[places]]
                parts[name].append(column[number, places[asked]])
    print(
        f"labelled {is_labelled.sum():,} tokens in {time.monotonic() - started:.0f} s", flush=True
    )
    return {"is_labelled": is_labelled} | {n: np.concatenate(p).T.copy() for n, p in parts.items()}


def teach(text: Sheet, encoder: str, steps: int) -> Sheet:
    torch.manual_seed(0)
    torch.backends.cuda.enable_cudnn_sdp(False)  # it compiles afresh for each shape of batch
    windows = Windows(text, AutoTokenizer.from_pretrained(encoder))
    pretrained = AutoModel.from_pretrained(encoder, add_pooling_layer=False, dtype=torch.float32)
    teacher = Teacher(pretrained, text).to(DEVICE)
    fit(teacher, windows, steps)
    return label(teacher, windows)
