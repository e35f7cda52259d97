"""Times BiRTE on BERT from raw text to triples."""

import json
from argparse import Namespace
from typing import Any

import torch
from safetensors.torch import load_file

from birte import BiRTE
from extract import extract
from hardware import timed
from peer import Peer


def load_weights(model: BiRTE, weights: dict[str, torch.Tensor]) -> None:
    """Takes every head, and the whole encoder or none of it. The pooler is unused under the paper's profile."""
    weights = {name: weight for name, weight in weights.items() if not name.startswith("encoder.pooler.")}
    if not any(name.startswith("encoder.") for name in weights):
        weights |= model.encoder.state_dict(prefix="encoder.")
    model.load_state_dict(weights | {"biaffine": model.biaffine})
    model.relation_matrices().detach().copy_(weights["biaffine"])


def bench_extract(peer: Peer, args: Namespace) -> dict[str, Any]:
    texts = [line for line in args.data.read_text(encoding="utf-8-sig").split("\n") if line.strip()]
    size = args.batch or 32
    bert, tokenizer = peer.load_bert(args.encoder, args.max_tokens)
    if args.weights:
        weights = load_file(args.weights)
        width, hidden = weights["projection.subject.weight"].shape
        model = peer.birte(bert, (hidden, width), len(weights["biaffine"]))
        load_weights(model, weights)
        del weights
    else:
        model = peer.birte(bert, (bert.config.hidden_size,) * 2, args.relations)
        model.start_biases()
    # Nothing is updated, so the weights are cast once and autocast has nothing to do.
    model.to(torch.bfloat16 if peer.bf16 else torch.float32).eval()

    first = texts[: args.warmup * (size if peer.tuned else 1)]
    warmup = timed(lambda: extract(model, tokenizer, first, peer, size), peer.device)
    results = []
    seconds = timed(lambda: results.append(extract(model, tokenizer, texts, peer, size)), peer.device)
    (result,) = results
    if args.triples:
        args.triples.write_text(json.dumps([sorted(triples) for triples in result.triples]), encoding="utf-8")
    return {
        "seconds": [seconds],
        "warmupSeconds": [warmup],
        "sentences": [len(texts)],
        "tokens": [result.tokens],
        "sentencesPerSecond": len(texts) / seconds,
        "entities": result.entities,
        "pairs": result.pairs,
        "triples": sum(map(len, result.triples)),
    }
