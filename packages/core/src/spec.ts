// A run's settings: the shared ones, and those of every model. A spec has them all, so that it reads the same for any model.
import { type RunSpec, sections, type Settings, sharedSchema, valueAt } from '@birte/config';
import { UserError } from '@birte/platform';
import { z } from 'zod';
import { encoderFamilies } from './encoders/index.ts';
import { modelNames, models } from './models/index.ts';

function withEveryModel(section: 'network' | 'train'): z.ZodObject {
  const own = Object.values(models).map(({ settings }) => settings?.[section]);
  return z.strictObject(Object.assign({}, sharedSchema.shape[section].unwrap().shape, ...own));
}

const sectionSchemas: Record<string, z.ZodObject> = {
  encoder: sharedSchema.shape.encoder
    .unwrap()
    .extend({ kind: z.enum(Object.keys(encoderFamilies)).default('bert') }),
  network: withEveryModel('network'),
  train: withEveryModel('train'),
};

export const specSchema = sharedSchema.extend({
  model: z.enum(modelNames),
  ...Object.fromEntries(sections.map((name) => [name, sectionSchemas[name].prefault({})])),
}) as unknown as typeof sharedSchema;

export function schemaAt(key: string): z.ZodDefault<z.ZodType> {
  const [section, name] = key.split('.');
  return sectionSchemas[section].shape[name];
}

/** Every key that an override can name. */
export const settingKeys: string[] = sections.flatMap((section) =>
  Object.keys(sectionSchemas[section].shape).map((key) => `${section}.${key}`),
);

const defaults: Settings = Object.fromEntries(sections.map((name) => [name, sectionSchemas[name].parse({})]));

/**
 * The keys in which two specs differ, but for `train.xla`, which changes only how a step is run. One stored before
 * a setting existed has that setting's default.
 */
export function differingKeys(one: Settings, other: Settings = defaults): string[] {
  const read = (settings: Settings, key: string): string =>
    JSON.stringify(valueAt(settings, key)) ?? JSON.stringify(valueAt(defaults, key));
  return settingKeys.filter((key) => key !== 'train.xla' && read(one, key) !== read(other, key));
}

function ownKeys(model: string): string[] {
  return Object.entries(models[model].settings ?? {}).flatMap(([section, shape]) =>
    Object.keys(shape).map((name) => `${section}.${name}`),
  );
}

/** Refuses settings that cannot go together, and any of the `changed` keys that nothing would read. */
export function checkSpec(spec: RunSpec, changed: string[]): void {
  const [model, family] = [models[spec.model], encoderFamilies[spec.encoder.kind]];
  const { routes } = spec.network;
  const fault = [
    [new Set(routes).size < routes.length, 'network.routes names a route twice.'] as const,
    ...family.faults(spec.encoder),
    ...model.faults(spec),
  ].find(([holds]) => holds);
  if (fault) throw new UserError(fault[1]);

  for (const key of changed) {
    const owners = modelNames.filter((name) => ownKeys(name).includes(key));
    if (owners.length > 0 && !owners.includes(spec.model))
      throw new UserError(
        `${key} is a setting of ${owners.join(' and ')} alone. Leave it out for ${spec.model}.`,
      );
    if (model.ignores?.includes(key))
      throw new UserError(`${key} has no effect on ${spec.model}. Leave it out.`);
    if (family.ignores(spec.encoder).includes(key))
      throw new UserError(
        `${key} has no effect on the encoder ${encoderLabel(spec)}. Leave it out, or choose another with --encoder.`,
      );
  }
}

/** The `--encoder` value that a spec answers to: `bilstm`, `random`, or the checkpoint's name. */
export function encoderLabel({ encoder }: RunSpec): string {
  if (encoder.pretrained && encoder.name !== null) return encoder.name;
  return encoder.kind === 'bert' ? 'random' : encoder.kind;
}
