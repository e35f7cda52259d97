import { expect, test } from 'vitest';
import { runWithOwnMounts } from '../testing/own-mounts.ts';
import { newProject } from '../testing/project.ts';

const SCRIPT = `
  mount -t tmpfs -o size=64m tmpfs "$BIRTE_HOME" || exit
  birte train --epochs=1 "$@" && birte runs export > before.jsonl
  birte train --epochs=1 "$@" --set=encoder.width=1024 2> too-large.txt; echo "status $?" >> too-large.txt
  cat /dev/zero > "$BIRTE_HOME/filler"
  birte train --epochs=2 "$@" 2> refused.txt
  birte prune --all > pruned.txt
  birte runs export > after.jsonl
`;

test('a full disk is named as such, can be pruned, and loses no result', (context) => {
  const project = newProject();
  const read = runWithOwnMounts(context, project, SCRIPT, project.tiny);
  expect(read('too-large.txt')).toMatch(/needs about \d+ MB of disk.*status 2/s);
  expect(read('refused.txt')).toMatch(/^error: The disk is full[^\n]*\n$/);
  expect(read('pruned.txt')).toContain('from 1 run.');
  expect(read('before.jsonl')).toContain('"birteRun"');
  expect(read('after.jsonl')).toBe(read('before.jsonl'));
});
