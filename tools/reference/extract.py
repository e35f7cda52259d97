"""Decoding: scores above 0.5, each start with its nearest end, and the union of both directions' pairs."""

from bisect import bisect_left
from dataclasses import dataclass

import torch
from tokenizers import Tokenizer
from torch import Tensor

from batch import Span, index_entities, index_pairs, pad_tokens
from birte import BiRTE
from peer import Peer


@dataclass
class Extraction:
    triples: list[set[tuple[str, int, str]]]
    """For each text: subject, relation index, object."""

    tokens: int = 0
    entities: int = 0
    """Found by the first stages, and so run through a partner tagger."""

    pairs: int = 0


def decode_spans(logits: Tensor, lengths: list[int]) -> list[list[Span]]:
    starts: list[list[int]] = [[] for _ in lengths]
    ends: list[list[int]] = [[] for _ in lengths]
    for row, token, is_end in (logits > 0).nonzero().tolist():
        if 0 < token < lengths[row] - 1:
            (ends if is_end else starts)[row].append(token)
    return [
        [(first, lasts[at]) for first in firsts if (at := bisect_left(lasts, first)) < len(lasts)]
        for firsts, lasts in zip(starts, ends)
    ]


def extract_batch(
    model: BiRTE, sentences: list[list[int]], device: torch.device, totals: Extraction
) -> list[tuple[int, Span, Span, int]]:
    """Each triple's sentence, subject, object and relation."""
    lengths = [len(ids) for ids in sentences]
    features = model.encode(pad_tokens(sentences, device))
    found: set[tuple[int, Span, Span]] = set()
    for direction in ("s2o", "o2s"):
        spans = decode_spans(model.ground_logits(features, direction), lengths)
        grounds = [(row, span) for row, own in enumerate(spans) for span in own]
        if not grounds:
            continue
        totals.entities += len(grounds)
        logits = model.partner_logits(features, direction, index_entities(grounds, device))
        for (row, ground), partners in zip(grounds, decode_spans(logits, [lengths[row] for row, _ in grounds])):
            found.update((row, ground, other) if direction == "s2o" else (row, other, ground) for other in partners)
    totals.tokens += sum(lengths)
    totals.pairs += len(found)
    if not found:
        return []
    pairs = list(found)
    logits = model.relation_logits(features, index_pairs(pairs, device))
    return [(*pairs[pair], relation) for pair, relation in (logits > 0).nonzero().tolist()]


@torch.inference_mode()
def extract(model: BiRTE, tokenizer: Tokenizer, texts: list[str], peer: Peer, batch_size: int) -> Extraction:
    encodings = tokenizer.encode_batch(texts)
    result = Extraction([set() for _ in texts])

    def quote(index: int, span: Span) -> str:
        encoding = encodings[index]
        return texts[index][encoding.token_to_chars(span[0])[0] : encoding.token_to_chars(span[1])[1]]

    for members in peer.batches([len(encoding) for encoding in encodings], batch_size if peer.tuned else 1):
        sentences = [encodings[index].ids for index in members]
        for row, subject, object_, relation in extract_batch(model, sentences, peer.device, result):
            index = members[row]
            result.triples[index].add((quote(index, subject), relation, quote(index, object_)))
    return result
