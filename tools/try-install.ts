// Installs birte as a stranger would, in an empty folder whose path has a space, and uses the command and
// the typed library there. Run it with `node tools/try-install.ts [tarball] [git]`; the default is both.
// The git install takes the last commit.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { packageRoot, pickName } from '@birte/platform';
import { scratchRoot } from './scratch-project.ts';

const TEXT = 'Zeissa Foods is based in New Mena.';
const EPOCHS = 10;
const PROGRAM = `
import { type Extraction, loadExtractor, readDataset, score, train } from 'birte';

const run = await train({ dataset: 'sample', epochs: ${EPOCHS} });
const extractor = await loadExtractor(run.modelDir);
const gold = (await readDataset('sample')).splits.test;
const predicted: Extraction[] = await extractor.extract(gold.map(({ text }) => text));
const [answer] = await extractor.extract([${JSON.stringify(TEXT)}]);
console.log(JSON.stringify({ run, answer, scores: await score({ predicted, gold }) }));
// @ts-expect-error The types are there: one text is not an array of them.
void (() => extractor.extract('text'));
`;

/** Without the settings of the npm that started this script, or of the caller's own project. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_config_local_prefix|BIRTE_HOME|REDIS_URL)$/.test(name),
  ),
);

function run(cwd: string, [file, ...args]: string[], input = ''): string {
  console.error(`$ ${[file, ...args].join(' ')}`);
  return execFileSync(file, args, { cwd, env, input, encoding: 'utf8', stdio: ['pipe', 'pipe', 'inherit'] });
}

const sources = {
  tarball(root: string): string {
    const name = run(packageRoot, ['npm', 'pack', '--silent', '--pack-destination', root]);
    return join(root, name.trim());
  },
  git(): string {
    const commit = run(packageRoot, ['git', 'rev-parse', 'HEAD']).trim();
    return `git+${pathToFileURL(packageRoot).href}#${commit}`;
  },
};

function tryInstall(folder: string, source: string, flagsOfInstall: string[]): void {
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }\n');
  run(folder, ['npm', 'install', '--no-audit', '--no-fund', '--loglevel=error', ...flagsOfInstall, source]);
  const modules = join(folder, 'node_modules');
  assert(!existsSync(join(modules, 'birte', 'tools')), 'The package carries the builder.');
  assert(
    !existsSync(join(modules, '@tensorflow', 'tfjs-node-gpu')),
    "tfjs-node-gpu's own downloader could have run.",
  );
  // The binding is built from these where the cache does not have it.
  assert(existsSync(join(modules, 'birte', 'packages', 'tensorflow', 'runtime', 'package-lock.json')));

  const birte = (...args: string[]): string[] => ['npx', '--no', '--', 'birte', ...args];
  const flags = ['--variant=BIO', '--dataset=sample', '--seeds=1', `--epochs=${EPOCHS}`, '--json'];
  const { rows } = JSON.parse(run(folder, birte('ablation', ...flags))) as { rows: { n: number }[] };
  assert.deepEqual(
    rows.map(({ n }) => n),
    [1, 1],
  );
  assert.match(run(folder, birte('data', 'list')), /WebNLG/);
  run(folder, birte('report', '--out', 'report'));
  assert(existsSync(join(folder, 'report', 'index.html')), 'The report has no page.');

  writeFileSync(join(folder, 'program.ts'), PROGRAM);
  const tsc = join(packageRoot, 'node_modules', '@typescript', 'native', 'bin', 'tsc');
  run(folder, [process.execPath, tsc, '--strict', '--module', 'nodenext', 'program.ts']);
  const { run: trained, answer, scores } = JSON.parse(run(folder, [process.execPath, 'program.js']));
  assert(scores.f1 > 0, 'The model learnt nothing.');
  assert.deepEqual(scores, trained.test);
  assert.deepEqual(JSON.parse(run(folder, birte('extract', '--model', trained.runId), TEXT)), answer);

  // An export needs nothing but Node: no other program, and no cache.
  run(folder, birte('export', '--model', trained.runId, '--out', 'my export', '--int8'));
  const bare = { PATH: '', HOME: join(folder, 'home'), BIRTE_CACHE: join(folder, 'cache') };
  const args = [join(modules, 'birte', 'bin', 'birte.js'), 'extract', '--model', 'my export'];
  const output = execFileSync(process.execPath, args, {
    cwd: folder,
    env: bare,
    input: `${TEXT} ${TEXT}`,
    encoding: 'utf8',
  });
  assert.equal(JSON.parse(output).triples.length, 2 * answer.triples.length);
  assert(
    answer.triples.length > 0 && !existsSync(bare.BIRTE_CACHE),
    'The export found nothing, or fetched something.',
  );
  assert(existsSync(join(modules, 'birte', 'dist', 'web', 'worker.js')), 'The package lacks birte/web.');
}

const names = Object.keys(sources) as (keyof typeof sources)[];
const wanted = process.argv.slice(2).map((given) => pickName('install', given, names));
const root = scratchRoot();
for (const name of wanted.length > 0 ? wanted : names) {
  tryInstall(join(root, `from ${name}`), sources[name](root), name === 'tarball' ? ['--ignore-scripts'] : []);
  console.log(
    `${name}: the command, the typed library and an export work, on Node ${process.versions.node}.`,
  );
}
