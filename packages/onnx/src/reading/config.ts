import type { ModelConfig } from '@birte/core';
import { parseManifest } from '@birte/extraction/portable';

/** All of an export but its graphs and weights. `read` gives a file that has passed its checksum. */
export function configOf(place: string, read: (name: string) => Uint8Array): ModelConfig {
  const json = (name: string): unknown => JSON.parse(new TextDecoder().decode(read(name)));
  return parseManifest(`The model.json of ${place}`, json('model.json'), () => json('tokenizer.json'));
}
