"""Times training steps of BiRTE, its `best` profile or CasRel on BERT."""

from argparse import Namespace
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from torch import Tensor

from batch import collate
from best import Best, collate_pairs, draw_pairs
from casrel import CasRel, collate_cascade
from corpus import Sentence, align, draw_one, draw_subject, read_relations, read_split
from hardware import timed
from peer import Peer

OTHERS = {"casrel-train": (CasRel, draw_subject, collate_cascade), "best-train": (Best, draw_pairs, collate_pairs)}


def choose(sentences: dict[int, Sentence], steps: int, size: int) -> list[int]:
    """Evenly spaced batches of the file sorted by length: both peers get these same sentences."""
    if len(sentences) < steps * size:
        raise SystemExit(f"{steps} steps need {steps * size} sentences, and --data has {len(sentences)} usable.")
    order = sorted(sentences, key=lambda index: len(sentences[index].ids))
    starts = [(2 * step + 1) * (len(order) // size) // (2 * steps) * size for step in range(steps)]
    return [index for start in starts for index in order[start : start + size]]


class Training(NamedTuple):
    step: Callable[[list[Sentence]], None]
    batches: list[list[Sentence]]
    indices: list[int]
    losses: list[Tensor]


def prepare_training(peer: Peer, args: Namespace, pretrained: bool = True) -> Training:
    file = args.data / "train.json" if args.data.is_dir() else args.data
    relations = read_relations(file.parent)
    size = args.batch or 6
    bert, tokenizer = peer.load_bert(args.encoder, args.max_tokens, pretrained)
    sentences = align(*read_split(file), tokenizer, relations)
    indices = choose(sentences, args.steps, size)
    chosen = [sentences[index] for index in indices]
    batches = [[chosen[at] for at in members] for members in peer.batches([len(s.ids) for s in chosen], size)]

    hidden = bert.config.hidden_size
    if args.work == "birte-train":
        model, draw, assemble = peer.birte(bert, (hidden, hidden), len(relations)), draw_one, collate
        optimiser = peer.optimiser(model.parameter_groups(1.5e-4))
    else:
        network, draw, assemble = OTHERS[args.work]
        model = network(bert, hidden, len(relations)).to(peer.device)
        optimiser = peer.optimiser([{"params": model.parameters(), "lr": 1e-5}])
    model.train()
    losses = []

    def step(members: list[Sentence]) -> None:
        batch = assemble([draw(sentence) for sentence in members], len(relations), peer.device)
        with peer.autocast():
            loss = sum(model(batch).values())
        peer.update(optimiser, loss, clip=args.work != "casrel-train")
        losses.append(loss.detach())

    return Training(step, batches, indices, losses)


def bench_train(peer: Peer, args: Namespace) -> dict[str, Any]:
    step, batches, indices, losses = prepare_training(peer, args)
    # The longest batches warm up, so that memory has grown to its full size before the timing.
    longest = sorted(batches, key=lambda members: -max(len(sentence.ids) for sentence in members))
    warmup = [timed(partial(step, longest[at % len(longest)]), peer.device) for at in range(args.warmup)]
    seconds = [timed(partial(step, members), peer.device) for members in batches]
    lengths = [[len(sentence.ids) for sentence in members] for members in batches]
    return {
        "seconds": seconds,
        "warmupSeconds": warmup,
        "sentences": [len(own) for own in lengths],
        "tokens": [sum(own) for own in lengths],
        "paddedTokens": [len(own) * max(own) for own in lengths],
        "losses": [loss.item() for loss in losses[args.warmup :]],
        "indices": indices,
    }
