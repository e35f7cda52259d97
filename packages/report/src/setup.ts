import { resolveSpec } from '@birte/ablations';
import type { ResolvedSpec, RunSpec } from '@birte/config';
import { encoderLabel } from '@birte/core';
import { type ModelRow, rowName, rowRequest } from '@birte/experiments';
import { isKnownProfile } from './vintage.ts';

/** What a user can choose besides the model, variant, profile and dataset. Each choice gets its own rows. */
export interface Setup {
  key: string;
  /** The encoder as the tables name it. */
  encoder: string;
  /** Such as `train.epochs=2`; empty without overrides. */
  overrides: string;
}

/** A model and variant under a setup: one measured row. */
export interface Slot {
  model: string;
  variant: string;
  setup: Setup;
}

const paperBert = encoderLabel(resolveSpec({ profile: 'paper' }, '').spec);
const paperBilstm = resolveSpec({ profile: 'paper', encoder: 'bilstm' }, '').spec.encoder;

/** Only an encoder like the paper's gets the name that the paper's rows have. */
function encoderName(spec: RunSpec): string {
  const label = encoderLabel(spec);
  const { glove, kind, width, name } = spec.encoder;
  if (label === 'random' && kind !== 'bert') return kind;
  if (label === 'random') return name === null ? 'small random BERT' : 'random BERT';
  if (label !== 'bilstm') return label === paperBert ? 'BERT' : label;
  if (glove !== null) return 'BiLSTM+GloVe';
  return width < paperBilstm.width ? 'small BiLSTM' : 'BiLSTM';
}

export function slotOf({ spec, overrides }: ResolvedSpec): Slot {
  const changes = Object.entries(overrides)
    .map(([key, value]) => `${key}=${Array.isArray(value) ? value.join('+') : String(value)}`)
    .sort()
    .join(', ');
  const setup = {
    key: JSON.stringify([encoderLabel(spec), spec.encoder.kind, changes]),
    encoder: encoderName(spec),
    overrides: changes,
  };
  return { model: spec.model, variant: spec.variant, setup };
}

/** Where a row's runs are: under the given setup, or with none, as the profile trains that row. */
export function rowSlot(row: ModelRow, profile: string, setup: Setup | null): Slot {
  if (setup) return { model: row.model, variant: row.variant, setup };
  // A profile that this version lacks is taken to have the paper's encoders.
  return slotOf(resolveSpec(rowRequest(row, isKnownProfile(profile) ? profile : 'paper'), ''));
}

export function slotKey({ model, variant, setup }: Slot): string {
  return `${model} ${variant} ${setup.key}`;
}

/** A row's Model label. A figure always carries its overrides. */
export function slotName(slot: Slot): string {
  return `${rowName(slot)}${slot.setup.overrides && ` [${slot.setup.overrides}]`}`;
}

export function slotTitle(slot: Slot): string {
  return `${rowName(slot)} (${setupTitle(slot.setup)})`;
}

export function setupTitle({ encoder, overrides }: Setup): string {
  return overrides ? `${encoder}, ${overrides}` : encoder;
}
