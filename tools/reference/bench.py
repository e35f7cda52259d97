"""Runs one piece of work in PyTorch and prints its timings as one JSON object."""

import argparse
import json
import os
import random
import resource
import sys
from pathlib import Path

import torch

from bench_extract import bench_extract
from bench_quick import bench_quick
from bench_train import bench_train
from hardware import describe, has_bf16, pick_device
from peer import Peer, tune_allocator

WORKS = {
    "birte-train": bench_train,
    "casrel-train": bench_train,
    "best-train": bench_train,
    "birte-extract": bench_extract,
    "quick-run": bench_quick,
}


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    add = parser.add_argument
    add("--peer", choices=["plain", "tuned"], required=True)
    add("--work", choices=list(WORKS), required=True)
    add("--data", type=Path, required=True, help="a benchmark's folder or one split; for extraction, a text a line")
    add("--threads", type=int, default=torch.get_num_threads(), help="CPU threads")
    add("--precision", choices=["auto", "bf16", "fp32"], default="auto", help="auto: bf16 if tuned and supported")
    add("--batch", type=int, help="sentences a step; unless given, 6 to train BERT and otherwise 32")
    add("--max-tokens", type=int, default=100, help="longer sentences are cut")
    add("--seed", type=int, default=1, help="of new weights, batches, draws and dropout")

    add = parser.add_argument_group("BERT").add_argument
    add("--encoder", default="google-bert/bert-base-cased", help="a Hugging Face name or a folder")
    add("--steps", type=int, default=10, help="timed training steps")
    add("--warmup", type=int, default=3, help="steps or batches before the timing")
    add("--compile", nargs="?", const="layers", choices=["layers", "graphs"], help="torch.compile, in one of two ways")
    add("--weights", type=Path, help="a safetensors file of trained weights, for extraction")
    add("--triples", type=Path, help="where extraction writes its triples, as JSON")
    add("--relations", type=int, default=171, help="for extraction without --weights")

    add = parser.add_argument_group("quick-run").add_argument
    add("--width", type=int, default=128, help="of both directions together")
    add("--projection", type=int, default=64, help="width of Eq. 1's features")
    add("--embedding", type=int, default=96, help="width of word vectors")
    add("--dropout", type=float, default=0.2, help="on the input of each LSTM layer")
    add("--epochs", type=int, default=15, help="the best on dev is scored on test")
    add("--rate", type=float, default=5e-2, help="the base rate of Eq. 9: shared modules get a fifth")
    add("--relation-weight", type=float, default=30, help="of the relation loss")

    args = parser.parse_args()
    if args.compile and args.work == "quick-run":
        parser.error("--compile applies to BERT's layers, and quick-run has none.")
    return args


def main() -> None:
    args = parse()
    tuned = args.peer == "tuned"
    if tuned:
        tune_allocator()
    os.environ["RAYON_NUM_THREADS"] = str(args.threads)  # the tokenizer's
    torch.set_num_threads(args.threads)
    random.seed(args.seed)
    torch.manual_seed(args.seed)
    device = pick_device()
    bf16 = args.precision == "bf16" or (args.precision == "auto" and tuned and has_bf16(device))

    figures = WORKS[args.work](Peer(tuned, bf16, args.compile, device), args)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    setting = {"peer": args.peer, "work": args.work, "precision": "bf16" if bf16 else "fp32", "compile": args.compile}
    memory = {
        "peakRssBytes": peak,
        "peakGpuBytes": torch.cuda.max_memory_allocated() if device.type == "cuda" else None,
    }
    print(json.dumps(setting | describe(device) | memory | figures))


if __name__ == "__main__":
    main()
