import { openResults } from '@birte/results';
import { madeUpPlan, madeUpResult } from '@birte/results/testing/made-up-runs';
import { expect, test } from 'vitest';
import { runWithOwnMounts } from '../testing/own-mounts.ts';
import { newProject } from '../testing/project.ts';

const MOUNT = 'mount --bind -o ro "$BIRTE_HOME" "$BIRTE_HOME" || exit';

test('a read-only home can be listed, exported, reported and extracted with, and says why it takes no more', async (context) => {
  const project = newProject();
  const { runId } = await project.json('train', '--epochs=1', ...project.tiny);
  const { stdout: exported } = await project.run('runs', 'export');
  project.read((store) => {
    store.startRun(madeUpPlan({ seed: 1 }));
    store.queueRuns([madeUpPlan({ seed: 2 })]);
  });
  const script = `${MOUNT}
    birte runs > runs.txt
    birte runs export > export.jsonl
    birte report --out report --json > report.json
    echo 'Ila Venn lives in Dorn .' | birte extract --model ${runId} > extracted.jsonl
    { birte runs import export.jsonl; birte runs delete ${runId}; birte train "$@"; birte worker; } 2> refused.txt`;
  const read = runWithOwnMounts(context, project, script, project.tiny);
  expect(read('runs.txt').match(/done|running|queued/g)).toEqual(['done', 'running', 'queued']);
  expect(read('export.jsonl')).toBe(exported);
  expect(read('report.json')).toContain('index.html');
  expect(JSON.parse(read('extracted.jsonl')).text).toBe('Ila Venn lives in Dorn .');
  expect(read('refused.txt').match(/^error: .* is read-only\./gm)).toHaveLength(4);
});

test('a read-only home shows what its owner has just written, and still has open', (context) => {
  const project = newProject();
  using store = openResults(project.home);
  store.record({ plan: madeUpPlan(), log: '', status: 'done', result: madeUpResult() });
  const read = runWithOwnMounts(context, project, `${MOUNT}; birte status --json > status.json`);
  expect(JSON.parse(read('status.json')).counts.done).toBe(1);
});
