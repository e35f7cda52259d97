"""Benchmark files as token spans, and the lessons that are drawn from them."""

import json
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from tokenizers import Encoding, Tokenizer

from batch import Lesson, Pair, Route, Span

Triple = tuple[str, str, str]


@dataclass
class Sentence:
    ids: list[int]
    pairs: dict[tuple[Span, Span], list[int]]
    """The relations of each gold subject and object."""

    def entities(self) -> list[Span]:
        return sorted({span for pair in self.pairs for span in pair})

    def lesson(self, subjects: list[Span], objects: list[Span], pairs: list[tuple[Span, Span]]) -> Lesson:
        """Teaches the given ground entities and pairs. Those that are not gold are negative samples."""
        return Lesson(
            self.ids,
            subjects=[s for s, _ in self.pairs],
            objects=[o for _, o in self.pairs],
            s2o=[Route(ground, [o for s, o in self.pairs if s == ground]) for ground in subjects],
            o2s=[Route(ground, [s for s, o in self.pairs if o == ground]) for ground in objects],
            pairs=[Pair(*pair, self.pairs.get(pair, [])) for pair in pairs],
        )


def read_split(file: Path) -> tuple[list[str], list[list[Triple]]]:
    records = json.loads(file.read_bytes())
    return [record["text"] for record in records], [list(map(tuple, record["triple_list"])) for record in records]


def read_relations(folder: Path) -> list[str]:
    return list(json.loads((folder / "rel2id.json").read_bytes())[0].values())


def find_all(text: str, entity: str) -> Iterator[int]:
    at = text.find(entity) if entity else -1
    while at >= 0:
        yield at
        at = text.find(entity, at + 1)


def locate(text: str, encoding: Encoding, entity: str) -> Span | None:
    """The first mention as whole words, or failing that the first of any kind."""
    mentions = list(find_all(text, entity))
    whole = (at for at in mentions if not re.search(r"\w", text[at - 1 : at] + text[at + len(entity) :][:1]))
    for start in (*whole, *mentions):
        first, last = encoding.char_to_token(start), encoding.char_to_token(start + len(entity) - 1)
        if first is not None and last is not None:
            return first, last
    return None


def align(
    texts: list[str], triples: list[list[Triple]], tokenizer: Tokenizer, relations: list[str]
) -> dict[int, Sentence]:
    """Sentences by their place in the file, less those in which no triple can be found."""
    sentences = {}
    for index, (text, own, encoding) in enumerate(zip(texts, triples, tokenizer.encode_batch(texts))):
        spans = {entity: locate(text, encoding, entity) for entity in {e for s, _, o in own for e in (s, o)}}
        pairs: dict[tuple[Span, Span], list[int]] = {}
        for subject, relation, object_ in own:
            if (s := spans[subject]) and (o := spans[object_]):
                pairs.setdefault((s, o), []).append(relations.index(relation))
        if pairs:
            sentences[index] = Sentence(encoding.ids, pairs)
    return sentences


def draw_one(sentence: Sentence) -> Lesson:
    """The paper's supervision: a subject, an object and a pair, each drawn from all entities half of the time."""
    entities = sentence.entities()

    def draw() -> tuple[Span, Span]:
        if random.random() < 0.5:
            return random.choice(list(sentence.pairs))
        return random.choice(entities), random.choice(entities)

    return sentence.lesson([draw()[0]], [draw()[1]], [draw()])


def draw_subject(sentence: Sentence) -> Lesson:
    """CasRel's supervision: one gold subject with all of its objects."""
    subject = random.choice(sorted({s for s, _ in sentence.pairs}))
    return sentence.lesson([subject], [], [pair for pair in sentence.pairs if pair[0] == subject])


def teach_all(sentence: Sentence) -> Lesson:
    """Every entity in both roles, and every ordered pair."""
    entities = sentence.entities()
    return sentence.lesson(entities, entities, [(s, o) for s in entities for o in entities])
