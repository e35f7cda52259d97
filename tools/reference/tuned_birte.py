"""BiRTE with the same results, and its two costly heads rearranged for speed."""

from torch import Tensor, nn

from batch import Entities, Pairs
from birte import BiRTE, Features, Profile, pool


class TunedBiRTE(BiRTE):
    def __init__(self, encoder: nn.Module, widths: tuple[int, int], relations: int, profile: Profile, dropout: float):
        if profile.add_pooler:
            raise ValueError("The tuned partner tagger has no place for the pooler vector: use BiRTE.")
        super().__init__(encoder, widths, relations, profile, dropout)
        self.biaffine = nn.Parameter(
            self.biaffine.detach().transpose(0, 1).contiguous()
        )  # [subject, relations, object]

    def relation_matrices(self) -> Tensor:
        return self.biaffine.transpose(0, 1)

    def partner_logits(self, features: Features, direction: str, grounds: Entities) -> Tensor:
        """Eq. 4 as (W * v) h, which never stores the product of every token with every entity."""
        own, other = features.roles(direction)
        tagger = getattr(self, direction)["partner"]
        weights = pool(own, grounds, self.profile.pool_ends)[:, None] * tagger.weight  # [entities, 2, width]
        return other.index_select(0, grounds.sentence) @ weights.mT + tagger.bias

    def score_pairs(self, subjects: Tensor, objects: Tensor, pairs: Pairs) -> Tensor:
        """Eq. 6, with each distinct subject going through the weights once, in one matrix product."""
        width, relations, _ = self.biaffine.shape
        projected = subjects @ self.biaffine.view(width, -1)
        scores = (projected.view(-1, width) @ objects.T).view(len(subjects), relations, len(objects))
        return scores[pairs.subject_of, :, pairs.object_of]
