"""Everything in which the two peers differ."""

import ctypes
import os
import random
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn

from birte import PAPER, BiRTE, Profile
from tuned_birte import TunedBiRTE

M_TRIM_THRESHOLD, M_MMAP_MAX = -1, -4


def tune_allocator() -> None:
    """Keeps freed memory and asks for huge pages. Otherwise each step faults in its gradients anew."""
    os.environ.setdefault("THP_MEM_ALLOC_ENABLE", "1")
    libc = ctypes.CDLL(None)
    if hasattr(libc, "mallopt"):
        libc.mallopt(M_MMAP_MAX, 0)
        libc.mallopt(M_TRIM_THRESHOLD, -1)


@dataclass(frozen=True)
class Peer:
    tuned: bool
    bf16: bool
    compile: str | None
    """`layers` compiles each of BERT's layers, and `graphs` all of BERT, with CUDA graphs."""
    device: torch.device

    def autocast(self) -> torch.autocast:
        return torch.autocast(self.device.type, torch.bfloat16, enabled=self.bf16)

    def load_bert(self, name: str, max_tokens: int, pretrained: bool = True) -> tuple[nn.Module, Tokenizer]:
        # Imported here, so that a quick run does not pay seconds for a library that it never uses.
        from transformers import AutoTokenizer, BertConfig, BertModel

        attention = "sdpa" if self.tuned else "eager"
        if pretrained:
            bert = BertModel.from_pretrained(name, attn_implementation=attention, add_pooling_layer=False)
        else:
            bert = BertModel(BertConfig.from_pretrained(name, attn_implementation=attention), add_pooling_layer=False)
        if self.compile == "graphs":
            bert.compile(dynamic=True, mode="reduce-overhead")
        elif self.compile:
            for layer in bert.encoder.layer:
                layer.compile(dynamic=True)
        tokenizer = AutoTokenizer.from_pretrained(name).backend_tokenizer
        tokenizer.no_padding()
        tokenizer.enable_truncation(max_tokens)
        return bert, tokenizer

    def birte(self, encoder: nn.Module, widths: tuple[int, int], relations: int, profile: Profile = PAPER) -> BiRTE:
        return (TunedBiRTE if self.tuned else BiRTE)(encoder, widths, relations, profile, dropout=0.1).to(self.device)

    def batches(self, lengths: list[int], size: int) -> list[list[int]]:
        """Indices in batches, in random order. The tuned peer's batches hold sentences of like length."""
        order = random.sample(range(len(lengths)), len(lengths))
        if self.tuned:
            order.sort(key=lengths.__getitem__)
        batches = [order[start : start + size] for start in range(0, len(order), size)]
        return random.sample(batches, len(batches))

    def optimiser(self, groups: Iterable[dict[str, Any]]) -> torch.optim.AdamW:
        return torch.optim.AdamW(groups, eps=1e-7, weight_decay=0.0, fused=True if self.tuned else None)

    def update(self, optimiser: torch.optim.AdamW, loss: Tensor, clip: bool) -> None:
        loss.backward()
        weights = [weight for group in optimiser.param_groups for weight in group["params"]]
        if clip and self.tuned:
            # The fused kernel divides by grad_scale as it reads each gradient, which saves a pass.
            optimiser.grad_scale = nn.utils.get_total_norm([weight.grad for weight in weights]).clamp(min=1.0)
        elif clip:
            nn.utils.clip_grad_norm_(weights, 1.0)
        optimiser.step()
        optimiser.zero_grad()
