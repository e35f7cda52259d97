"""A random BERT checkpoint that is small enough to commit."""

import string
from pathlib import Path

import torch
from torch import nn
from transformers import BertConfig, BertModel, BertTokenizer

SPECIAL = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
PIECES = (
    "the of in is was and a an by for on at to born lives works leads founded city river lies "
    "The Mar Vel Tor Bre Os Ash Lin Kel Works ##ra ##en ##in ##er ##on ##an ##ia ##ford ##mouth ##ed ##ing ##ley"
).split()


def randomise(model: nn.Module, deviation: float) -> None:
    """Leaves no bias at zero and no layer-norm weight at one, where leaving it out would go unseen."""
    for name, weight in model.named_parameters():
        nn.init.normal_(weight, mean=1.0 if name.endswith("LayerNorm.weight") else 0.0, std=deviation)


def write_tiny_bert(folder: Path) -> None:
    characters = string.ascii_letters + string.digits
    entries = dict.fromkeys([*SPECIAL, *string.punctuation, *characters, *(f"##{c}" for c in characters), *PIECES])
    vocabulary = {entry: index for index, entry in enumerate(entries)}
    config = BertConfig(
        vocab_size=len(vocabulary),
        hidden_size=16,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=32,
        max_position_embeddings=128,
        hidden_dropout_prob=0.0,
        attention_probs_dropout_prob=0.0,
    )
    torch.manual_seed(1)
    model = BertModel(config)
    randomise(model, 0.25)
    model.save_pretrained(folder)
    BertTokenizer(vocab=vocabulary, do_lower_case=False, model_max_length=128).save_pretrained(folder)
