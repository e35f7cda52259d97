"""The tuned peer computes what the plain one does, and both decode alike. Run with `python -m unittest`."""

import unittest
from pathlib import Path

import torch
from torch.testing import assert_close

from batch import collate
from bench_extract import load_weights
from bilstm import BiLstm
from birte import BiRTE
from corpus import align, teach_all
from extract import extract
from peer import Peer
from record_fixture import RELATIONS, SENTENCES

TINY_BERT = str(Path(__file__).parents[2] / "packages/training/src/fixtures/tiny-bert")
CPU = torch.device("cpu")
PLAIN, TUNED = (Peer(tuned, bf16=False, compile=None, device=CPU) for tuned in (False, True))
TEXTS = [text for text, _, _ in SENTENCES]
TRIPLES = [triples for _, triples, _ in SENTENCES]


class PeersTest(unittest.TestCase):
    def setUp(self) -> None:
        torch.manual_seed(1)
        self.models: dict[Peer, BiRTE] = {}
        for peer in (PLAIN, TUNED):
            bert, self.tokenizer = peer.load_bert(TINY_BERT, 100)
            self.models[peer] = peer.birte(bert, (bert.config.hidden_size,) * 2, len(RELATIONS)).eval()
        lessons = [teach_all(sentence) for sentence in align(TEXTS, TRIPLES, self.tokenizer, RELATIONS).values()]
        self.batch = collate(lessons, len(RELATIONS), CPU)

    def train(self, peer: Peer, steps: int) -> list[float]:
        model = self.models[peer]
        optimiser = peer.optimiser(model.parameter_groups(0.02))
        losses = []
        for _ in range(steps):
            loss = sum(model(self.batch).values())
            peer.update(optimiser, loss, clip=True)
            losses.append(loss.item())
        return losses

    def test_updates_agree(self) -> None:
        load_weights(self.models[TUNED], self.models[PLAIN].state_dict())
        assert_close(self.train(TUNED, 8), self.train(PLAIN, 8), rtol=1e-4, atol=0)

    def test_both_extract_what_one_has_learnt(self) -> None:
        self.train(PLAIN, 200)
        load_weights(self.models[TUNED], self.models[PLAIN].state_dict())
        gold = [{(s, RELATIONS.index(r), o) for s, r, o in triples} for triples in TRIPLES]
        for peer, model in self.models.items():
            self.assertEqual(extract(model, self.tokenizer, TEXTS, peer, 2).triples, gold)

    def test_padding_does_not_reach_the_bilstm(self) -> None:
        encoder = BiLstm(self.tokenizer.get_vocab_size(), 8, 8, 0.0).eval()
        ids, mask = self.batch.tokens
        alone = ids[1:2, mask[1]]
        expected = encoder(alone, torch.ones_like(alone, dtype=torch.bool)).last_hidden_state[0]
        assert_close(encoder(ids, mask).last_hidden_state[1, mask[1]], expected)
