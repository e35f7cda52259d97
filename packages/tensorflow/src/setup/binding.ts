// @tensorflow/tfjs-node-gpu, with its addon compiled against the chosen TensorFlow.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { cp, mkdir } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { buildOnce, cacheFolder, notice, packageRoot, UserError } from '@birte/platform';
import { chooseLibrary, fetchLibrary, type Library, LIBRARY_FILES } from './library.ts';
import { requireTool, runTool, tools } from './tools.ts';

const manifests = join(packageRoot, 'packages', 'tensorflow', 'runtime');
const PACKAGE = join('node_modules', '@tensorflow', 'tfjs-node-gpu');

export interface Installation {
  library: Library;
  /** The folder of @tensorflow/tfjs-node-gpu. */
  binding: string;
  ready: boolean;
}

/** Where TensorFlow and its binding are, or will be. Installs nothing. */
export function findTensorFlow(): Installation {
  const library = chooseLibrary();
  const key = createHash('sha1').update(library.folder);
  for (const file of ['package-lock.json', 'quiet.cc']) key.update(readFileSync(join(manifests, file)));
  const binding = join(cacheFolder(), `tfjs-${key.digest('hex').slice(0, 10)}`, PACKAGE);
  return { library, binding, ready: existsSync(binding) && existsSync(library.folder) };
}

async function compileAddon(binding: string, library: string): Promise<void> {
  const { include_dir: nodeHeaders } = createRequire(import.meta.url)('node-api-headers') as {
    include_dir: string;
  };
  // The package looks for its addon in this folder. Node-API keeps it valid on every Node version.
  const output = join(binding, 'lib', 'napi-v8');
  await mkdir(output, { recursive: true });
  const link = (name: string, sources: string[], libraries: string[]): Promise<void> =>
    runTool(
      tools.compiler,
      [
        ...['-std=c++26', '-O2', '-shared', '-fPIC', '-DNODE_GYP_MODULE_NAME=tfjs_binding', '-o', name],
        ...['-I', nodeHeaders, '-I', join(library, 'include'), ...sources],
        ...[library, '$ORIGIN'].flatMap((folder) => ['-Xlinker', '-rpath', '-Xlinker', folder]),
        ...['-L', library, '-L', '.', '-Wl,--no-as-needed', ...libraries.map((file) => `-l:${file}`)],
      ],
      output,
    );
  await link('quiet.so', [join(manifests, 'quiet.cc')], []);
  const sources = ['tfjs_backend.cc', 'tfjs_binding.cc'].map((file) => join(binding, 'binding', file));
  // Libraries are initialised from the last to the first.
  await link('tfjs_binding.node', sources, [...LIBRARY_FILES, 'quiet.so']);
}

/** Fetches and builds whatever is missing. Safe to interrupt, and to run twice at once. */
export async function ensureTensorFlow(): Promise<Installation> {
  const installation = findTensorFlow();
  if (installation.ready) return installation;
  if (process.platform !== 'linux')
    throw new UserError('Training and extraction need Linux. On Windows, use WSL 2.');
  requireTool(tools.compiler);
  await fetchLibrary(installation.library);
  await buildOnce(installation.binding.slice(0, -PACKAGE.length - 1), async (draft) => {
    requireTool(tools.npm);
    notice('Building the tfjs-node-gpu binding (once).');
    await cp(manifests, draft, { recursive: true });
    await runTool(tools.npm, ['ci', '--prefix', draft, '--ignore-scripts', '--no-audit', '--no-fund'], draft);
    await compileAddon(join(draft, PACKAGE), installation.library.folder);
  });
  return { ...installation, ready: true };
}
