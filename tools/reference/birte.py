"""BiRTE (Ren et al., WSDM 2022), Eq. 1-9. It shares no code with the TypeScript model that it checks."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from batch import Batch, Entities, Pairs, Tokens

SHARED_BY = 5
"""k in Eq. 9, with f the identity and delta 0."""

DEVIATION = 0.02
"""Of new weights."""


@dataclass(frozen=True)
class Profile:
    """The defaults are the paper's."""

    pool_ends: bool = False
    add_pooler: bool = False
    sequential_exchange: bool = False
    projections_shared: bool = True
    average_by_token: bool = False


PAPER = Profile()
RELEASED = Profile(
    pool_ends=True, add_pooler=True, sequential_exchange=True, projections_shared=False, average_by_token=True
)


class Features(NamedTuple):
    subject: Tensor  # [sentences, length, width]
    object: Tensor
    relation: Tensor
    pooler: Tensor | None  # [sentences, 1, width]

    def roles(self, direction: str) -> tuple[Tensor, Tensor]:
        """The ground entities' features, then their partners'."""
        return (self.subject, self.object) if direction == "s2o" else (self.object, self.subject)


def new_linear(inputs: int, outputs: int) -> nn.Linear:
    layer = nn.Linear(inputs, outputs)
    nn.init.normal_(layer.weight, std=DEVIATION)
    nn.init.zeros_(layer.bias)
    return layer


def pool(states: Tensor, entities: Entities, ends: bool) -> Tensor:
    """The max over each span, or the mean of its first and last token: [entities, width]."""
    pieces = states[entities.sentence[:, None], entities.positions]
    return (pieces[:, 0] + pieces[:, -1]) / 2 if ends else pieces.amax(1)


def with_one(vectors: Tensor) -> Tensor:
    return F.pad(vectors, (0, 1), value=1.0)


def tagger_loss(logits: Tensor, tags: Tensor, mask: Tensor, by_token: bool) -> Tensor:
    """Eq. 5, where l counts a sentence's special tokens and no padding."""
    terms = F.binary_cross_entropy_with_logits(logits.float(), tags, reduction="none").mean(2) * mask
    return terms.sum() / mask.sum() if by_token else (terms.sum(1) / mask.sum(1)).mean()


class BiRTE(nn.Module):
    """`encoder` is called as a transformers BertModel is."""

    def __init__(self, encoder: nn.Module, widths: tuple[int, int], relations: int, profile: Profile, dropout: float):
        super().__init__()
        self.profile = profile
        self.encoder = encoder
        self.dropout = nn.Dropout(dropout)
        hidden, width = widths  # of the encoder, and of the projections
        self.projection = nn.ModuleDict({role: new_linear(hidden, width) for role in ("subject", "object", "relation")})
        self.s2o = nn.ModuleDict({stage: new_linear(width, 2) for stage in ("ground", "partner")})
        self.o2s = nn.ModuleDict({stage: new_linear(width, 2) for stage in ("ground", "partner")})
        self.biaffine = nn.Parameter(torch.empty(relations, width + 1, width + 1).normal_(std=DEVIATION))

    def encode(self, tokens: Tokens) -> Features:
        """Eq. 1 and 2."""
        encoded = self.encoder(tokens.ids, tokens.mask)
        h_s, h_o, h_r = (self.dropout(layer(encoded.last_hidden_state)) for layer in self.projection.values())
        subject = h_s + h_o[:, :1]
        object_ = h_o + (subject if self.profile.sequential_exchange else h_s)[:, :1]
        return Features(subject, object_, h_r, encoded.pooler_output[:, None] if self.profile.add_pooler else None)

    def ground_logits(self, features: Features, direction: str) -> Tensor:
        """Eq. 3: [sentences, length, 2]."""
        states, _ = features.roles(direction)
        if features.pooler is not None:
            states = states + features.pooler
        return getattr(self, direction)["ground"](states)

    def partner_logits(self, features: Features, direction: str, grounds: Entities) -> Tensor:
        """Eq. 4: [entities, length, 2]."""
        own, other = features.roles(direction)
        states = other.index_select(0, grounds.sentence) * pool(own, grounds, self.profile.pool_ends)[:, None]
        if features.pooler is not None:
            states = states + features.pooler[grounds.sentence]
        return getattr(self, direction)["partner"](states)

    def relation_logits(self, features: Features, pairs: Pairs) -> Tensor:
        """Eq. 6: [pairs, relations]."""
        subjects = with_one(pool(features.relation, pairs.subjects, self.profile.pool_ends))
        objects = with_one(pool(features.relation, pairs.objects, self.profile.pool_ends))
        return self.score_pairs(subjects, objects, pairs)

    def score_pairs(self, subjects: Tensor, objects: Tensor, pairs: Pairs) -> Tensor:
        # With the objects first, einsum reads the weights in place. With the subjects first it copies them.
        return torch.einsum("pj,rij,pi->pr", objects[pairs.object_of], self.biaffine, subjects[pairs.subject_of])

    def forward(self, batch: Batch) -> dict[str, Tensor]:
        """The five terms of Eq. 8."""
        features = self.encode(batch.tokens)
        mask, by_token = batch.tokens.mask, self.profile.average_by_token
        losses = {}
        for name, (ground_tags, grounds, partner_tags) in (("s2o", batch.s2o), ("o2s", batch.o2s)):
            losses[f"{name}.ground"] = tagger_loss(self.ground_logits(features, name), ground_tags, mask, by_token)
            partners = self.partner_logits(features, name, grounds)
            losses[f"{name}.partner"] = tagger_loss(partners, partner_tags, mask[grounds.sentence], by_token)
        relations = self.relation_logits(features, batch.pairs)
        losses["relation"] = F.binary_cross_entropy_with_logits(relations.float(), batch.relation_tags)  # Eq. 7
        return losses

    def relation_matrices(self) -> Tensor:
        """The biaffine weights as [relations, subject, object], however they are stored."""
        return self.biaffine

    def start_biases(self) -> None:
        """Makes an untrained model expect few entities and relations, as the quick profile does."""
        for tagger in (*self.s2o.values(), *self.o2s.values()):
            nn.init.constant_(tagger.bias, -2.5)
        nn.init.constant_(self.relation_matrices()[:, -1, -1], -5.0)

    def parameter_groups(self, rate: float) -> list[dict[str, Any]]:
        """Eq. 9."""
        shared = ("encoder.", "projection.") if self.profile.projections_shared else ("encoder.",)
        named = list(self.named_parameters())
        return [
            {"params": [weight for name, weight in named if name.startswith(shared)], "lr": rate / SHARED_BY},
            {"params": [weight for name, weight in named if not name.startswith(shared)], "lr": rate},
        ]
