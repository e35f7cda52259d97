// Every model and variant gives the same triples on TensorFlow, on ONNX Runtime in Node, and in Chromium.
import { join } from 'node:path';
import { exportModel } from '@birte/onnx';
import { useChromium } from '@birte/report/testing/chromium';
import { loadModel } from '@birte/serving/load-model';
import { loadTensorFlow } from '@birte/tensorflow';
import { table, untrainedModel } from '@birte/training/testing/every-model';
import { beforeAll, describe, expect, it } from 'vitest';
import { nearly } from './testing/own-project.ts';
import { useWebSite } from './testing/web-site.ts';

const site = useWebSite();
const newPage = useChromium();
const texts = [
  'Marra Velen was born in Torford.',
  'Ada lives in Osia. Dr. Zed lies in Kelia, İ 🎉',
  'It',
  '',
];

async function extractWith(folder) {
  const extractor = await loadModel({ folder, options: {} });
  return extractor.extract(texts).finally(extractor.dispose);
}

beforeAll(() => loadTensorFlow({ smallOps: true }));

describe.each(table)('the fp32 export of %s %s under %s on %s', (...row) => {
  const name = row.join('-');
  let expected;
  beforeAll(async () => {
    const modelDir = await untrainedModel(row, join(site.folder, `run-${name}`));
    const records = await extractWith(modelDir);
    expect(records.flatMap(({ triples }) => triples).length).toBeGreaterThan(0);
    expected = nearly(records, 3);
    await exportModel(modelDir, join(site.folder, name));
  });

  it('gives its training folder’s triples in Node', async () => {
    expect(await extractWith(join(site.folder, name))).toEqual(expected);
  });

  it('gives them in Chromium', async (context) => {
    const { page, faults } = await newPage(context);
    await page.goto(`${site.url}bare.html`);
    const extract = async ([url, all]) => (await globalThis.birte.loadExtractor(url)).extract(all);
    expect([await page.evaluate(extract, [name, texts]), faults]).toEqual([expected, []]);
  });
});
