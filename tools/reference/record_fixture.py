"""Records three updates of the reference BiRTE, for the parity test to repeat without PyTorch."""

import argparse
import json
from dataclasses import asdict
from pathlib import Path

import torch
from safetensors.torch import save_file
from transformers import AutoTokenizer, BertModel, PreTrainedTokenizerBase

from batch import Lesson, Pair, Route, Span, collate
from birte import PAPER, RELEASED, BiRTE, Profile
from tiny_bert import randomise, write_tiny_bert

RATE = 0.01
RELATIONS = ["born_in", "lives_in", "located_in"]

# A text, its triples, and the subject and object that are drawn from it.
SENTENCES = [
    (
        "Marra Velen was born in Torford , and lives in Torford and Osia .",
        [
            ("Marra Velen", "born_in", "Torford"),
            ("Marra Velen", "lives_in", "Torford"),
            ("Marra Velen", "lives_in", "Osia"),
        ],
        ("Marra Velen", "Torford"),
    ),
    ("Bremouth lies in Kelia .", [("Bremouth", "located_in", "Kelia")], ("Bremouth", "Kelia")),
    (
        "Linley Ashon , born in Velford in 1972 , leads the Toran Works in Velford , a city of Oseria .",
        [
            ("Linley Ashon", "born_in", "Velford"),
            ("Toran Works", "located_in", "Velford"),
            ("Velford", "located_in", "Oseria"),
        ],
        ("Toran Works", "Velford"),
    ),
]
NEGATIVE = 1
"""Where there are negative samples, this sentence's object is drawn as a subject, and its pair is reversed."""


def make_lesson(tokenizer: PreTrainedTokenizerBase, index: int, negatives: bool) -> Lesson:
    text, triples, drawn = SENTENCES[index]
    encoding = tokenizer(text)

    def span(entity: str) -> Span:
        start = text.index(entity)
        return encoding.char_to_token(start), encoding.char_to_token(start + len(entity) - 1)

    gold = [(span(s), RELATIONS.index(r), span(o)) for s, r, o in triples]
    subject, ground_object = map(span, drawn)
    object_ = ground_object
    if negatives and index == NEGATIVE:
        subject, object_ = object_, subject
    return Lesson(
        ids=encoding["input_ids"],
        subjects=sorted({s for s, _, _ in gold}),
        objects=sorted({o for _, _, o in gold}),
        s2o=[Route(subject, sorted({o for s, _, o in gold if s == subject}))],
        o2s=[Route(ground_object, sorted({s for s, _, o in gold if o == ground_object}))],
        pairs=[Pair(subject, object_, [r for s, r, o in gold if (s, o) == (subject, object_)])],
    )


def record(checkpoint: Path, stem: Path, profile: Profile, negatives: bool) -> None:
    tokenizer = AutoTokenizer.from_pretrained(checkpoint)
    lessons = [make_lesson(tokenizer, index, negatives) for index in range(len(SENTENCES))]
    batch = collate(lessons, len(RELATIONS), torch.device("cpu"))
    encoder = BertModel.from_pretrained(checkpoint, attn_implementation="eager")

    torch.manual_seed(2)
    model = BiRTE(torch.nn.Identity(), (encoder.config.hidden_size,) * 2, len(RELATIONS), profile, dropout=0.0)
    randomise(model, 0.12)
    tensors = {f"initial/{name}": weight.clone() for name, weight in model.state_dict().items()}
    model.encoder = encoder

    optimiser = torch.optim.AdamW(model.parameter_groups(RATE), eps=1e-7, weight_decay=0.0)
    history = []
    for step in range(3):
        optimiser.zero_grad()
        losses = model(batch)
        history.append({name: loss.item() for name, loss in losses.items()})
        sum(losses.values()).backward()
        # The pooler takes no part under the paper's profile.
        trained = {name: weight for name, weight in model.named_parameters() if weight.grad is not None}
        if step == 0:
            tensors |= {f"gradient/{name}": weight.grad.clone() for name, weight in trained.items()}
        norm = torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0).item()
        assert norm > 1, "Clipping must act at every step, or the fixture would not test it."
        print(f"{stem.name}, step {step + 1}: loss {sum(history[-1].values()):.4f}, gradient norm {norm:.4f}")
        optimiser.step()
    tensors |= {f"final/{name}": weight.detach() for name, weight in trained.items()}

    sentences = [{"text": text, **asdict(lesson)} for (text, _, _), lesson in zip(SENTENCES, lessons)]
    fixture = {"relations": RELATIONS, "learningRate": RATE, "sentences": sentences, "losses": history}
    stem.parent.mkdir(parents=True, exist_ok=True)
    stem.with_suffix(".json").write_text(json.dumps(fixture) + "\n")
    save_file({name: tensor.contiguous() for name, tensor in tensors.items()}, stem.with_suffix(".safetensors"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path(__file__).parents[2] / "packages/training/src/fixtures")
    out = parser.parse_args().out
    torch.set_num_threads(1)
    write_tiny_bert(out / "tiny-bert")
    record(out / "tiny-bert", out / "parity/paper", PAPER, negatives=True)
    record(out / "tiny-bert", out / "parity/released", RELEASED, negatives=False)


if __name__ == "__main__":
    main()
