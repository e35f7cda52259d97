// Reads a BERT-family checkpoint: its shape, and its weights under BERT's names.
import type { Weight } from '@birte/graph';
import { refusal } from '../../text/tokenizer-file.ts';
import type { Checkpoint } from '../family.ts';
import type { BertShape } from './network.ts';

const MODEL_TYPES = ['bert', 'distilbert', 'roberta', 'xlm-roberta', 'camembert', 'electra'];

export async function readBertShape(checkpoint: Checkpoint): Promise<BertShape> {
  const config = (await checkpoint.json<Record<string, number>>('config.json')) ?? {};
  const type = String(config.model_type ?? 'bert');
  const refuse = (reason: string): never => {
    throw refusal(checkpoint, reason);
  };
  if (!MODEL_TYPES.includes(type))
    refuse(`its model_type is ${type}, and not one of ${MODEL_TYPES.join(', ')}`);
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
export async function pretrainedWeights(
  checkpoint: Checkpoint,
): Promise<(weight: Weight) => Float32Array | undefined> {
  const file = await checkpoint.weights();
  const stored = new Map(
    file.names.map((old) => [RENAMINGS.reduce((renamed, [from, to]) => renamed.replace(from, to), old), old]),
  );
  return ({ nameInGroup: name, shape }) =>
    name.startsWith('pooler.') && !stored.has(name) ? undefined : file.read(stored.get(name) ?? name, shape);
}
