// Settings by dotted key, such as `train.batchSize`.
import type { Overrides } from './run-plan.ts';
import type { Settings } from './spec.ts';

export function valueAt(settings: Settings, key: string): unknown {
  const [section, name] = key.split('.');
  return (settings as Record<string, Overrides>)[section][name];
}

export function settingAt(key: string, value: unknown): Settings {
  const [section, name] = key.split('.');
  return { [section]: { [name]: value } };
}
