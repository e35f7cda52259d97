"""Writes Hugging Face's token ids and hidden states, to compare our tokenizer and encoder with.

OUT/ids.json maps each file, as `folder/name`, to its sentences: [{"text", "ids"}].
OUT/states.json lists eight of those sentences, from the shortest to the longest that the model can read.
OUT/states.safetensors holds their fp32 last hidden states, [tokens, width], under "0" to "7".
"""

import argparse
import json
from pathlib import Path

import torch
from safetensors.torch import save_file
from transformers import AutoModel, AutoTokenizer

SAMPLES = 8


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("model", help="a Hugging Face name or a folder")
    parser.add_argument("out", type=Path)
    parser.add_argument("files", type=Path, nargs="+", help="splits of a benchmark, such as webnlg/test.json")
    args = parser.parse_args()

    tokenizer = AutoTokenizer.from_pretrained(args.model)
    files = {}
    for file in args.files:
        texts = [record["text"] for record in json.loads(file.read_bytes())]
        sentences = zip(texts, tokenizer(texts)["input_ids"])
        files[f"{file.resolve().parent.name}/{file.name}"] = [{"text": text, "ids": ids} for text, ids in sentences]

    readable = [one for own in files.values() for one in own if len(one["ids"]) <= tokenizer.model_max_length]
    readable.sort(key=lambda one: len(one["ids"]))
    chosen = [readable[index * (len(readable) - 1) // (SAMPLES - 1)] for index in range(SAMPLES)]
    model = AutoModel.from_pretrained(args.model, dtype=torch.float32, attn_implementation="eager")
    with torch.inference_mode():
        states = [model(torch.tensor([one["ids"]])).last_hidden_state[0] for one in chosen]

    args.out.mkdir(parents=True, exist_ok=True)
    (args.out / "ids.json").write_text(json.dumps(files))
    (args.out / "states.json").write_text(json.dumps(chosen))
    save_file({str(index): state for index, state in enumerate(states)}, args.out / "states.safetensors")


if __name__ == "__main__":
    main()
