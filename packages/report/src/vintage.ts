// How a stored run differs from what the same request would train today.
import { resolveSpec, variantNames } from '@birte/ablations';
import { profileNames, RESULTS_VERSION, sections, valueAt } from '@birte/config';
import { differingKeys, encoderLabel, modelNames, settingKeys } from '@birte/core';
import { UserError } from '@birte/platform';
import type { StoredRun } from '@birte/results';
import { sortBy } from './grouping.ts';

export function isKnownProfile(profile: string): boolean {
  return profileNames.some((name) => name === profile);
}

function unknownNames({ spec: { model, variant, profile }, variantSettings }: StoredRun): string[] {
  return [
    modelNames.includes(model)
      ? !variantSettings && !variantNames(model).includes(variant) && `variant ${variant}`
      : `model ${model}`,
    !isKnownProfile(profile) && `profile ${profile}`,
  ].flatMap((name) => (name ? `unknown ${name}` : []));
}

function changedSettings({ spec, overrides, variantSettings }: StoredRun): string[] {
  const { model, variant, profile, dataset } = spec;
  // One override can move another setting, as `train.epochs` does `train.minSteps`, so all are applied again.
  const known = Object.fromEntries(Object.entries(overrides).filter(([key]) => settingKeys.includes(key)));
  // An override can hide which encoder was asked for, so the nearest one counts.
  const candidates = [encoderLabel(spec), 'bert', 'bilstm', 'random'].flatMap((encoder) => {
    try {
      return [
        differingKeys(
          spec,
          resolveSpec({ model, variant, variantSettings, profile, encoder, overrides: known }, dataset).spec,
        ),
      ];
    } catch (error) {
      if (error instanceof UserError) return [];
      throw error;
    }
  });
  if (candidates.length === 0) return ['overrides that this version refuses'];
  const unknown = sections
    .flatMap((section) => Object.keys(spec[section]).map((name) => `${section}.${name}`))
    .filter((key) => !settingKeys.includes(key));
  return [
    ...sortBy(candidates, (keys) => [keys.length])[0].filter((key) => !Object.hasOwn(overrides, key)),
    ...unknown,
  ].map((key) => `${key} was ${JSON.stringify(valueAt(spec, key)) ?? 'unset'}`);
}

/** Empty for a run of today's code and profile. */
export function vintageOf(run: StoredRun): string {
  const version = run.resultsVersion === RESULTS_VERSION ? [] : [`results version ${run.resultsVersion}`];
  const unknown = unknownNames(run);
  return [...version, ...(unknown.length > 0 ? unknown : changedSettings(run))].join(', ');
}
