"""A word-level BiLSTM encoder that starts untrained, with its vocabulary."""

from typing import NamedTuple

import torch
from tokenizers import Tokenizer, models, pre_tokenizers, processors, trainers
from torch import Tensor, nn

SPECIAL = ["[PAD]", "[UNK]", "[CLS]", "[SEP]"]
LAYERS = 2
WORD_DROPOUT = 0.03


class Encoded(NamedTuple):
    last_hidden_state: Tensor


def word_tokenizer(texts: list[str]) -> Tokenizer:
    tokenizer = Tokenizer(models.WordLevel(unk_token="[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    trainer = trainers.WordLevelTrainer(vocab_size=10**7, special_tokens=SPECIAL, show_progress=False)
    tokenizer.train_from_iterator(texts, trainer)
    tokenizer.post_processor = processors.BertProcessing(*((t, SPECIAL.index(t)) for t in ("[SEP]", "[CLS]")))
    return tokenizer


class BiLstm(nn.Module):
    """Each direction is its own LSTM, as packed sequences would miss the CPU's fused kernel."""

    def __init__(self, vocabulary: int, embedding: int, width: int, dropout: float) -> None:
        super().__init__()
        inputs = [embedding] + [width] * (LAYERS - 1)
        self.words = nn.Embedding(vocabulary, embedding)
        self.rightward = nn.ModuleList(nn.LSTM(size, width // 2, batch_first=True) for size in inputs)
        self.leftward = nn.ModuleList(nn.LSTM(size, width // 2, batch_first=True) for size in inputs)
        self.dropout = nn.Dropout(dropout)

    def forward(self, ids: Tensor, mask: Tensor) -> Encoded:
        if self.training:
            hidden = (torch.rand(ids.shape, device=ids.device) < WORD_DROPOUT) & (ids >= len(SPECIAL))
            ids = ids.masked_fill(hidden, SPECIAL.index("[UNK]"))
        # Reverses each sentence and leaves its padding behind it, where it cannot reach a real token.
        places = torch.arange(ids.numel(), device=ids.device).view_as(ids)
        mirrored = torch.where(mask, 2 * places[:, :1] + mask.sum(1, keepdim=True) - 1 - places, places).flatten()

        def mirror(states: Tensor) -> Tensor:
            return states.flatten(0, 1).index_select(0, mirrored).view_as(states)

        states = self.words(ids)
        for rightward, leftward in zip(self.rightward, self.leftward):
            states = self.dropout(states)
            states = torch.cat([rightward(states)[0], mirror(leftward(mirror(states))[0])], 2)
        return Encoded(states)
