"""The work of birte's `best` profile: one tagger for all entities, and a low-rank scorer of every pair."""

import random
from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from batch import Entities, Pairs, Span, Tokens, boundary_tags, index_entities, index_pairs, pad_tokens
from birte import pool, tagger_loss
from corpus import Sentence

WIDTH, RANK = 256, 512
STRAY_SPANS, MOST_NEGATIVE_PAIRS = 3, 128


class Sample(NamedTuple):
    sentence: Sentence
    pairs: list[tuple[Span, Span]]


class BestBatch(NamedTuple):
    tokens: Tokens
    tags: Tensor  # [sentences, length, 2]
    pairs: Pairs
    stretches: Entities  # distinct
    stretch_of: Tensor  # [pairs]
    relation_tags: Tensor  # [pairs, relations]


def draw_pairs(sentence: Sentence) -> Sample:
    """Every ordered pair of the entities and of a few spans that are none."""
    last = len(sentence.ids) - 2
    starts = [random.randint(1, last) for _ in range(STRAY_SPANS)]
    spans = sorted({*sentence.entities(), *((start, min(last, start + random.randrange(5))) for start in starts)})
    negatives = [(s, o) for s in spans for o in spans if (s, o) not in sentence.pairs]
    return Sample(sentence, [*sentence.pairs, *random.sample(negatives, min(len(negatives), MOST_NEGATIVE_PAIRS))])


def between(subject: Span, object_: Span) -> Span:
    first, last = min(subject[1], object_[1]) + 1, max(subject[0], object_[0]) - 1
    return (first, last) if first <= last else (0, 0)


def collate_pairs(samples: Sequence[Sample], relations: int, device: torch.device) -> BestBatch:
    tokens = pad_tokens([sentence.ids for sentence, _ in samples], device)
    pairs = [(row, *pair) for row, sample in enumerate(samples) for pair in sample.pairs]
    stretches: dict[tuple[int, Span], int] = {}
    stretch_of = [stretches.setdefault((row, between(s, o)), len(stretches)) for row, s, o in pairs]
    gold = [(at, r) for at, (row, s, o) in enumerate(pairs) for r in samples[row].sentence.pairs.get((s, o), [])]
    relation_tags = torch.zeros(len(pairs), relations)
    relation_tags[tuple(torch.tensor(gold).T)] = 1
    return BestBatch(
        tokens,
        boundary_tags([sentence.entities() for sentence, _ in samples], tokens.ids.shape[1], device),
        index_pairs(pairs, device),
        index_entities(list(stretches), device),
        torch.tensor(stretch_of, device=device),
        relation_tags.to(device),
    )


class Best(nn.Module):
    def __init__(self, encoder: nn.Module, hidden: int, relations: int):
        super().__init__()
        self.encoder, self.dropout = encoder, nn.Dropout(0.05)
        self.projection = nn.ModuleList(nn.Linear(hidden, WIDTH) for _ in ("entity", "relation"))
        self.tagger = nn.Linear(WIDTH, 2)
        self.subject, self.object = (nn.Linear(3 * WIDTH, RANK) for _ in range(2))
        self.context, self.relations = nn.Linear(WIDTH, RANK), nn.Linear(RANK, relations)

    def forward(self, batch: BestBatch) -> dict[str, Tensor]:
        encoded = self.encoder(batch.tokens.ids, batch.tokens.mask).last_hidden_state
        entity, relation = (self.dropout(layer(encoded)) for layer in self.projection)

        def factors(layer: nn.Linear, spans: Entities) -> Tensor:
            pieces = relation[spans.sentence[:, None], spans.positions]
            return layer(torch.cat([pieces.amax(1), pieces[:, 0], pieces[:, -1]], 1)) + 1

        pairs = batch.pairs
        subjects, objects = factors(self.subject, pairs.subjects), factors(self.object, pairs.objects)
        contexts = self.context(pool(relation, batch.stretches, ends=False))
        mixed = 0.35 * subjects[pairs.subject_of] * objects[pairs.object_of] + 0.5 * contexts[batch.stretch_of]
        logits = self.relations(self.dropout(mixed)).float() - 5
        terms = F.binary_cross_entropy_with_logits(logits, batch.relation_tags, reduction="sum")
        return {
            "entities": tagger_loss(self.tagger(entity) - 2.5, batch.tags, batch.tokens.mask, by_token=True),
            "relation": 0.7 * terms / len(logits),
        }
