"""Checks birte's compiled step against the results of the processor that wrote it, and times it beside PyTorch.

It shows that the step is right and how fast XLA runs it. It does not go through TensorFlow or its CUDA set-up.
"""

import argparse
import os
import random
import statistics
import time
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")

import numpy as np
import torch

from bench_train import prepare_training
from compiled_step import CompiledStep
from hardware import describe, has_bf16, pick_device, timed
from peer import Peer

TOLERANCE = 0.03
"""Devices round bf16 products differently."""

PEERS = {"eager": None, "compiled": "layers", "graphed": "graphs"}

Round = Callable[[], float]
"""Takes a step on every batch, without waiting between them, and gives the seconds of a step."""


def check(step: CompiledStep) -> float:
    """The largest relative gap in a loss or in the gradient's norm."""
    gaps = []
    for batch in step.steps:
        if "figures" in batch:
            step.run(batch)
            gaps.append(np.abs(step.figures() / batch["figures"] - 1))
    gap = float(np.max(gaps))
    if not gap <= TOLERANCE:
        raise SystemExit(f"The results differ from the processor's by {gap:.1%}:\n{np.array(gaps)}")
    return gap


def our_round(step: CompiledStep) -> Round:
    def run() -> float:
        start = time.perf_counter()
        for batch in step.steps:
            step.run(batch)
        if not np.isfinite(step.figures()).all():
            raise SystemExit("The compiled step diverged.")
        return (time.perf_counter() - start) / len(step.steps)

    return run


def peer_round(folder: Path, batch: int, steps: int, compile: str | None) -> Round:
    device = pick_device()
    peer = Peer(True, has_bf16(device), compile, device)
    work = Namespace(work="birte-train", data=folder, encoder=folder, batch=batch, steps=steps, max_tokens=100)
    training = prepare_training(peer, work, pretrained=False)
    return lambda: timed(lambda: [training.step(members) for members in training.batches], device) / steps


def bench(folder: Path, peers: list[str], rounds: int) -> None:
    start = time.perf_counter()
    step = CompiledStep(folder)
    print(f"{folder}: {len(step.programs)} programs compiled in {time.perf_counter() - start:.0f} s")
    tokens, rows = (statistics.mean(batch[key] for batch in step.steps) for key in ("tokens", "rows"))
    print(f"Batch {step.batch}: {tokens:.0f} tokens in {rows:.0f} rows. Results within {check(step):.2%}.", flush=True)

    # The peer leaves out a sentence in which it finds no triple, so it may have too few for the last batch.
    sides = {"birte": our_round(step)}
    sides |= {name: peer_round(folder, step.batch, len(step.steps) - 1, PEERS[name]) for name in peers}
    for run in [*sides.values()] * 3:
        run()
    seconds = [{name: run() for name, run in sides.items()} for _ in range(rounds)]
    for name in sides:
        ratios = [each[name] / each["birte"] for each in seconds]
        mean = 1000 * statistics.mean(each[name] for each in seconds)
        against = f", {statistics.mean(ratios):.2f}x ({min(ratios):.2f}-{max(ratios):.2f})" if name in peers else ""
        print(f"  {name}: {mean:.2f} ms a step{against}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+", help="what tools/bench/xla/main.ts wrote")
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--peers", nargs="*", choices=list(PEERS), default=["eager", "compiled"])
    args = parser.parse_args()
    random.seed(1)
    torch.manual_seed(1)
    print(describe(pick_device()))
    for folder in args.folders:
        bench(folder, args.peers, args.rounds)


if __name__ == "__main__":
    main()
