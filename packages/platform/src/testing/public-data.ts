import { join } from 'node:path';

/** A path in the folder of public test data. Without that folder, the test is skipped with the reason. */
export function publicData(context, ...path) {
  const folder = process.env.BIRTE_TEST_DATA;
  context.skip(!folder, 'needs BIRTE_TEST_DATA, a folder with benchmarks/, formats/ and predictions/');
  return join(folder, ...path);
}
