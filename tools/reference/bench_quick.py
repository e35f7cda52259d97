"""A whole quick run: a BiLSTM BiRTE from the benchmark's files to its test score."""

import copy
import math
import sys
from argparse import Namespace
from typing import Any

import torch

from batch import collate
from bilstm import BiLstm, word_tokenizer
from birte import Profile
from corpus import Triple, align, read_relations, read_split, teach_all
from extract import extract
from hardware import timed
from peer import Peer

SCORING_BATCH = 64


def bench_quick(peer: Peer, args: Namespace) -> dict[str, Any]:
    relations = read_relations(args.data)
    train, dev, test = (read_split(args.data / f"{split}.json") for split in ("train", "dev", "test"))
    size = args.batch or 32
    tokenizer = word_tokenizer(train[0])
    tokenizer.enable_truncation(args.max_tokens)
    lessons = [teach_all(sentence) for sentence in align(*train, tokenizer, relations).values()]
    lengths = [len(lesson.ids) for lesson in lessons]

    encoder = BiLstm(tokenizer.get_vocab_size(), args.embedding, args.width, args.dropout)
    model = peer.birte(encoder, (args.width, args.projection), len(relations), Profile(average_by_token=True))
    model.start_biases()
    optimiser = peer.optimiser(model.parameter_groups(args.rate))
    steps = args.epochs * math.ceil(len(lessons) / size)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: 1 - step / steps)

    def train_epoch() -> None:
        model.train()
        for members in peer.batches(lengths, size):
            with peer.autocast():
                losses = model(collate([lessons[index] for index in members], len(relations), peer.device))
            losses["relation"] = losses["relation"] * args.relation_weight
            peer.update(optimiser, sum(losses.values()), clip=True)
            schedule.step()

    def score(texts: list[str], triples: list[list[Triple]]) -> dict[str, float]:
        with peer.autocast():
            extracted = extract(model.eval(), tokenizer, texts, peer, SCORING_BATCH).triples
        predicted = {(index, s, relations[r], o) for index, own in enumerate(extracted) for s, r, o in own}
        gold = {(index, *triple) for index, own in enumerate(triples) for triple in own}
        correct = len(predicted & gold)
        f1 = 2 * correct / (len(predicted) + len(gold))
        return {"correct": correct, "predicted": len(predicted), "gold": len(gold), "f1": f1}

    seconds, dev_f1, best = [], [], {}
    for epoch in range(args.epochs):
        seconds.append(timed(train_epoch, peer.device))
        dev_f1.append(score(*dev)["f1"])
        print(f"Epoch {epoch + 1}: {seconds[-1]:.1f} s, dev F1 {100 * dev_f1[-1]:.1f}", file=sys.stderr)
        if dev_f1[-1] == max(dev_f1):
            best = copy.deepcopy(model.state_dict())
    model.load_state_dict(best)
    return {
        "seconds": seconds,
        "sentences": [len(lessons)] * args.epochs,
        "tokens": [sum(lengths)] * args.epochs,
        "devF1": dev_f1,
        "test": score(*test),
    }
