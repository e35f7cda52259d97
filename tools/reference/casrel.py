"""CasRel (Wei et al., ACL 2020): its training losses, for the benchmark."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from batch import Entities, Lesson, Tokens, boundary_tags, index_entities, pad_tokens
from birte import new_linear, pool


class CascadeBatch(NamedTuple):
    tokens: Tokens
    subject_tags: Tensor  # [sentences, length, 2]
    subjects: Entities  # one a sentence
    object_tags: Tensor  # [sentences, length, 2 * relations]: the starts, then the ends


def collate_cascade(lessons: Sequence[Lesson], relations: int, device: torch.device) -> CascadeBatch:
    tokens = pad_tokens([lesson.ids for lesson in lessons], device)
    length = tokens.ids.shape[1]
    object_tags = np.zeros((len(lessons), length, 2 * relations), np.float32)
    for row, lesson in enumerate(lessons):
        for pair in lesson.pairs:
            first, last = pair.object
            for relation in pair.relations:
                object_tags[row, first, relation] = object_tags[row, last, relations + relation] = 1
    return CascadeBatch(
        tokens,
        boundary_tags([lesson.subjects for lesson in lessons], length, device),
        index_entities([(row, lesson.s2o[0].ground) for row, lesson in enumerate(lessons)], device),
        torch.as_tensor(object_tags, device=device),
    )


class CasRel(nn.Module):
    def __init__(self, encoder: nn.Module, width: int, relations: int) -> None:
        super().__init__()
        self.encoder = encoder
        self.subject = new_linear(width, 2)
        self.object = new_linear(width, 2 * relations)

    def forward(self, batch: CascadeBatch) -> dict[str, Tensor]:
        ids, mask = batch.tokens
        states = self.encoder(ids, mask).last_hidden_state

        def loss(logits: Tensor, tags: Tensor) -> Tensor:
            terms = F.binary_cross_entropy_with_logits(logits.float(), tags, reduction="none")
            return (terms.sum(2) * mask).sum() / mask.sum()

        conditioned = states + pool(states, batch.subjects, ends=True)[:, None]
        return {
            "subject": loss(self.subject(states), batch.subject_tags),
            "object": loss(self.object(conditioned), batch.object_tags),
        }
