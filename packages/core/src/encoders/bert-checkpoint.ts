// Reads a BERT-family checkpoint: its shape, its tokenizer, and its weights under BERT's names.
import { readFile } from 'node:fs/promises';
import { messageOf, UserError } from '@birte/platform';
import { checkpointFile } from '@birte/pretrained';
import { Safetensors, type Tensor, type Weight } from '@birte/tensor';
import { type TokenizerFile, tokenizerFileFrom } from '../text/word-pieces.ts';
import type { BertShape } from './bert.ts';

export interface Checkpoint {
  name: string;
  revision: string;
}

const FAMILY = ['bert', 'distilbert', 'roberta', 'xlm-roberta', 'camembert', 'electra'];

async function readJson<Content>({ name, revision }: Checkpoint, file: string): Promise<Content | undefined> {
  const path = await checkpointFile(name, revision, file);
  try {
    return path === null ? undefined : JSON.parse(new TextDecoder().decode(await readFile(path)));
  } catch (error) {
    throw new UserError(`${path} is not JSON: ${messageOf(error)}.`);
  }
}

export async function readBertShape(checkpoint: Checkpoint): Promise<BertShape> {
  const config = (await readJson<Record<string, number>>(checkpoint, 'config.json')) ?? {};
  const type = String(config.model_type ?? 'bert');
  const refuse = (reason: string): never => {
    throw new UserError(`${checkpoint.name} cannot be the encoder: ${reason}.`);
  };
  if (!FAMILY.includes(type)) refuse(`its model_type is ${type}, and not one of ${FAMILY.join(', ')}`);
  const activation = String(config.hidden_act ?? config.activation ?? 'gelu');
  if (activation !== 'gelu') refuse(`its activation is ${activation}, and not gelu`);
  if (String(config.position_embedding_type ?? 'absolute') !== 'absolute')
    refuse('its positions are not absolute');
  const shape = {
    vocabulary: config.vocab_size,
    width: config.hidden_size ?? config.dim,
    layers: config.num_hidden_layers ?? config.n_layers,
    heads: config.num_attention_heads ?? config.n_heads,
    intermediate: config.intermediate_size ?? config.hidden_dim,
    positions: config.max_position_embeddings,
    firstPosition: /roberta|camembert/.test(type) ? (config.pad_token_id ?? 1) + 1 : 0,
    tokenTypes: type === 'distilbert' ? 0 : (config.type_vocab_size ?? 2),
    epsilon: config.layer_norm_eps ?? 1e-12,
  };
  const lacking = Object.entries(shape).find(([, value]) => typeof value !== 'number');
  if (lacking) refuse(`its config.json does not give the ${lacking[0]}`);
  if ((config.embedding_size ?? shape.width) !== shape.width)
    refuse('its embeddings are narrower than its layers');
  return shape;
}

export async function readTokenizerFile(checkpoint: Checkpoint): Promise<TokenizerFile> {
  const file = await readJson<TokenizerFile>(checkpoint, 'tokenizer.json');
  if (file) return file;
  const vocabulary = await checkpointFile(checkpoint.name, checkpoint.revision, 'vocab.txt');
  if (!vocabulary) throw new UserError(`${checkpoint.name} has neither tokenizer.json nor vocab.txt.`);
  const config = await readJson<{ do_lower_case?: boolean }>(checkpoint, 'tokenizer_config.json');
  return tokenizerFileFrom(await readFile(vocabulary, 'utf8'), config?.do_lower_case ?? true);
}

/** From the names in older and related checkpoints to today's BERT's. */
const RENAMINGS: [RegExp, string][] = [
  [/^(bert|distilbert|roberta|electra)\./, ''],
  [/\.gamma$/, '.weight'],
  [/\.beta$/, '.bias'],
  [/^transformer\./, 'encoder.'],
  [/\.q_lin\./, '.self.query.'],
  [/\.k_lin\./, '.self.key.'],
  [/\.v_lin\./, '.self.value.'],
  [/\.out_lin\./, '.output.dense.'],
  [/\.sa_layer_norm\./, '.attention.output.LayerNorm.'],
  [/\.ffn\.lin1\./, '.intermediate.dense.'],
  [/\.ffn\.lin2\./, '.output.dense.'],
  [/\.output_layer_norm\./, '.output.LayerNorm.'],
];

/** Gives a weight's pretrained value, or nothing for a pooler that the checkpoint lacks. */
export async function pretrainedWeights({
  name,
  revision,
}: Checkpoint): Promise<(weight: Weight) => Tensor | undefined> {
  const path = await checkpointFile(name, revision, 'model.safetensors');
  if (!path)
    throw new UserError(
      `${name} has no model.safetensors. Load it with transformers and call save_pretrained().`,
    );
  const file = new Safetensors(path);
  const stored = new Map(
    file.names.map((old) => [RENAMINGS.reduce((renamed, [from, to]) => renamed.replace(from, to), old), old]),
  );
  return (weight) =>
    weight.name.startsWith('pooler.') && !stored.has(weight.name)
      ? undefined
      : file.read(stored.get(weight.name) ?? weight.name, weight.shape);
}
