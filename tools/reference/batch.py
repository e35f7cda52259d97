"""What one visit to a sentence teaches, and those lessons as padded tensors."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

Span = tuple[int, int]
"""The first and last token of an entity, inclusive, counting [CLS] as 0."""

Located = tuple[int, Span]
"""A sentence's place in its batch, and a span of that sentence."""


@dataclass
class Route:
    """A ground entity and its partners. A negative sample has none."""

    ground: Span
    partners: list[Span]


@dataclass
class Pair:
    subject: Span
    object: Span
    relations: list[int]


@dataclass
class Lesson:
    ids: list[int]
    subjects: list[Span]
    objects: list[Span]
    s2o: list[Route]
    o2s: list[Route]
    pairs: list[Pair]


class Tokens(NamedTuple):
    ids: Tensor  # [sentences, length]
    mask: Tensor  # [sentences, length], true on real tokens


class Entities(NamedTuple):
    sentence: Tensor  # [entities]
    positions: Tensor  # [entities, widest], the last token repeated to fill a row


class Pairs(NamedTuple):
    subjects: Entities  # distinct
    objects: Entities  # distinct
    subject_of: Tensor  # [pairs]
    object_of: Tensor  # [pairs]


class Direction(NamedTuple):
    ground_tags: Tensor  # [sentences, length, 2]
    grounds: Entities
    partner_tags: Tensor  # [entities, length, 2]


class Batch(NamedTuple):
    tokens: Tokens
    s2o: Direction
    o2s: Direction
    pairs: Pairs
    relation_tags: Tensor  # [pairs, relations]


def pad_tokens(sentences: Sequence[list[int]], device: torch.device) -> Tokens:
    lengths = np.array([len(ids) for ids in sentences])
    mask = np.arange(lengths.max()) < lengths[:, None]
    ids = np.zeros(mask.shape, np.int64)
    ids[mask] = np.concatenate(sentences)
    return Tokens(torch.as_tensor(ids, device=device), torch.as_tensor(mask, device=device))


def index_entities(entities: Sequence[Located], device: torch.device) -> Entities:
    sentence, first, last = np.array([(row, *span) for row, span in entities]).T.copy()
    positions = np.minimum(first[:, None] + np.arange((last - first).max() + 1), last[:, None])
    return Entities(torch.as_tensor(sentence, device=device), torch.as_tensor(positions, device=device))


def index_pairs(pairs: Sequence[tuple[int, Span, Span]], device: torch.device) -> Pairs:
    subjects: dict[Located, int] = {}
    objects: dict[Located, int] = {}
    subject_of = [subjects.setdefault((row, span), len(subjects)) for row, span, _ in pairs]
    object_of = [objects.setdefault((row, span), len(objects)) for row, _, span in pairs]
    return Pairs(
        index_entities(list(subjects), device),
        index_entities(list(objects), device),
        torch.tensor(subject_of, device=device),
        torch.tensor(object_of, device=device),
    )


def boundary_tags(rows: Sequence[list[Span]], length: int, device: torch.device) -> Tensor:
    tags = np.zeros((len(rows), length, 2), np.float32)
    for row, spans in enumerate(rows):
        for first, last in spans:
            tags[row, first, 0] = tags[row, last, 1] = 1
    return torch.as_tensor(tags, device=device)


def collate(lessons: Sequence[Lesson], relations: int, device: torch.device) -> Batch:
    tokens = pad_tokens([lesson.ids for lesson in lessons], device)
    length = tokens.ids.shape[1]

    def direction(gold: list[list[Span]], routes: list[list[Route]]) -> Direction:
        flat = [(row, route) for row, own in enumerate(routes) for route in own]
        return Direction(
            boundary_tags(gold, length, device),
            index_entities([(row, route.ground) for row, route in flat], device),
            boundary_tags([route.partners for _, route in flat], length, device),
        )

    pairs = [(row, pair) for row, lesson in enumerate(lessons) for pair in lesson.pairs]
    relation_tags = np.zeros((len(pairs), relations), np.float32)
    for index, (_, pair) in enumerate(pairs):
        for relation in pair.relations:
            relation_tags[index, relation] = 1
    return Batch(
        tokens,
        direction([lesson.subjects for lesson in lessons], [lesson.s2o for lesson in lessons]),
        direction([lesson.objects for lesson in lessons], [lesson.o2s for lesson in lessons]),
        index_pairs([(row, pair.subject, pair.object) for row, pair in pairs], device),
        torch.as_tensor(relation_tags, device=device),
    )
