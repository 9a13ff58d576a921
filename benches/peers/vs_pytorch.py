"""An epoch of each of the paper's networks, beside PyTorch on the same cores.

Both sides train the same layers with Adam on batches of 64 random rows, and neither is timed while
it starts or reads. PyTorch gets its fused Adam, and the better of one thread and all.
Then it loads our weights, and must give our probabilities.
"""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.torch import load_file
from torch import Tensor, nn

from .common import Comparison, build, fastest, output

STEPS, CHANNELS, UNITS = 24, 4, 256
SEQUENCE = STEPS * CHANNELS


class Network:
    """The dense network or the LSTM, in PyTorch's own layers."""

    def __init__(self, kind: str, classes: int) -> None:
        self.lstm = nn.LSTM(CHANNELS, UNITS, batch_first=True) if kind == "lstm" else None
        widths = [UNITS + 2, classes] if self.lstm else [3, 120, 60, classes]
        self.dense = [nn.Linear(*shape) for shape in pairwise(widths)]

    def scores(self, values: Tensor, *, training: bool) -> Tensor:
        if self.lstm:
            _, (last, _) = self.lstm(values[:, :SEQUENCE].reshape(-1, STEPS, CHANNELS))
            values = torch.cat([torch.dropout(last[0].relu(), 0.2, training), values[:, SEQUENCE:]], dim=1)
        for layer in self.dense[:-1]:
            values = layer(values).relu()
        scores: Tensor = self.dense[-1](values)
        return scores

    def train(self, inputs: Tensor, labels: Tensor, epochs: int) -> None:
        layers = nn.ModuleList([self.lstm, *self.dense] if self.lstm else self.dense)
        adam = torch.optim.Adam(layers.parameters(), lr=0.001, fused=True)
        for _ in range(epochs):
            for rows in torch.split(torch.randperm(len(labels)), 64):
                adam.zero_grad()
                loss = nn.functional.cross_entropy(self.scores(inputs[rows], training=True), labels[rows])
                torch.autograd.backward(loss)
                adam.step()

    def load(self, path: Path) -> None:
        """Takes on the weights of a network that fitprint saved."""
        tensors = load_file(path)
        for at, layer in enumerate(self.dense):
            layer.load_state_dict({"weight": tensors[f"dense{at}.kernel"].T, "bias": tensors[f"dense{at}.bias"]})
        if self.lstm:
            kernel, bias = tensors["lstm.kernel"].T, tensors["lstm.bias"]
            kernels = {"weight_hh_l0": kernel[:, :UNITS], "weight_ih_l0": kernel[:, UNITS:]}
            self.lstm.load_state_dict({**kernels, "bias_ih_l0": bias, "bias_hh_l0": 0 * bias})


def standard(rows: int, columns: int, random: np.random.Generator) -> NDArray[np.float64]:
    """Random columns that our own scaling leaves as they are."""
    values = random.normal(size=(rows, columns))
    return np.asarray((values - values.mean(axis=0)) / values.std(axis=0, ddof=1))


def race(kind: str, values: NDArray[np.float64], labels: NDArray[np.intp], epochs: int, scratch: Path) -> Comparison:
    rows, saved = scratch / "rows.json", scratch / "network.safetensors"
    rows.write_text(json.dumps([values.ravel().tolist(), labels.tolist()]))
    program = build("fitprint-benches", example="train_network")
    runs = [json.loads(output(program, kind, str(epochs), rows, saved)) for _ in range(3)]

    inputs, classes = torch.tensor(values, dtype=torch.float32), torch.tensor(labels)
    network = Network(kind, int(labels.max()) + 1)
    timings = []
    for threads in {1, len(os.sched_getaffinity(0))}:
        torch.set_num_threads(threads)
        timings.append(fastest(lambda: network.train(inputs, classes, epochs))[0])

    network.load(saved)
    theirs = network.scores(inputs, training=False).softmax(dim=1).detach().numpy()
    gap = float(np.abs(theirs.ravel() - runs[0]["probabilities"]).max())
    right = float((theirs.argmax(axis=1) == labels).mean())
    return Comparison(
        job=f"An epoch of the {kind} network, {len(labels):,} rows",
        peer=f"PyTorch {torch.__version__}",
        our_seconds=min(run["seconds"] for run in runs) / epochs,
        peer_seconds=min(timings) / epochs,
        agrees=gap < 1e-4 and right > 2 / 3,
        evidence=f"our weights get {right:.0%} of the rows right there, with probabilities within {gap:.0e}",
    )


def compare(scratch: Path) -> Iterator[Comparison]:
    random = np.random.default_rng(0)
    totals = standard(4_096, 3, random)
    yield race("dense", totals, (totals[:, 0] * totals[:, 1] > 0).astype(np.intp), 10, scratch)

    hours = standard(1_600 * STEPS, CHANNELS, random).reshape(-1, SEQUENCE)
    days = np.hstack([hours, standard(1_600, 2, random)])
    yield race("lstm", days, hours.reshape(-1, STEPS, CHANNELS).sum(axis=1).argmax(axis=1), 3, scratch)
