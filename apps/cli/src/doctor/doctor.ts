import {
  driverFault,
  ensureTensorFlow,
  findTensorFlow,
  hasCudaBuild,
  listGpus,
  NO_CUDA_BUILD,
  tools,
  toolVersion,
} from '@birte/tensorflow/setup';
import { cacheFolder, homeFolder, messageOf, notice } from '@birte/platform';
import { ensureRedis, findRedis } from '@birte/queue';
import { printResult } from '../output.ts';
import type { Finding } from './finding.ts';
import { tryGpu } from './gpu-trial.ts';

export interface DoctorOptions {
  install?: boolean;
  gpu?: boolean;
  json?: boolean;
}

const LATER = 'not fetched yet. The first command that needs it does that, or "birte doctor --install"';

async function attempt(name: string, check: () => Promise<string>): Promise<Finding> {
  try {
    return { name, status: 'ok', detail: await check() };
  } catch (error) {
    return { name, status: 'missing', detail: messageOf(error) };
  }
}

async function checkTensorFlow(): Promise<Finding[]> {
  const { library, ready } = findTensorFlow();
  if (ready) {
    const loaded = await attempt('TensorFlow', async () => {
      const { versions, deviceName, precision } = await (await import('@birte/tensorflow')).loadTensorFlow();
      return `${versions.tensorflow} (${library.build} build) on ${deviceName}, with ${precision} products`;
    });
    return [loaded];
  }
  const needs = Object.values(tools).map((tool): Finding => {
    const version = toolVersion(tool);
    return {
      name: tool.name,
      status: version ? 'ok' : 'missing',
      detail: version ?? `to get it: ${tool.fix}`,
    };
  });
  return [...needs, { name: 'TensorFlow', status: 'note', detail: `${library.build} build ${LATER}` }];
}

function checkSqlite(): Promise<Finding> {
  return attempt('SQLite', async () => {
    try {
      const { default: Database } = await import('better-sqlite3');
      return String(new Database(':memory:').prepare('select sqlite_version()').pluck().get());
    } catch (error) {
      throw new Error('better-sqlite3 is not built for this Node. To build it: npm rebuild better-sqlite3', {
        cause: error,
      });
    }
  });
}

function checkRedis(): Finding {
  if (process.env.REDIS_URL)
    return { name: 'Redis', status: 'ok', detail: 'the server at REDIS_URL ("birte status" tries it)' };
  const program = findRedis();
  return { name: 'Redis', status: program ? 'ok' : 'note', detail: program?.file ?? LATER };
}

function checkGpus(): Finding {
  if (!hasCudaBuild()) return { name: 'GPU', status: 'note', detail: NO_CUDA_BUILD };
  const fault = driverFault();
  if (fault) return { name: 'GPU', status: 'missing', detail: fault };
  const names = listGpus().map(({ name }) => name);
  const detail =
    names.length > 0
      ? `${names.join(', ')} ("birte doctor --gpu" proves it)`
      : 'nvidia-smi lists none, so training uses the CPU';
  return { name: 'GPU', status: names.length > 0 ? 'ok' : 'note', detail };
}

export async function doctor(options: DoctorOptions): Promise<void> {
  if (options.install || options.gpu) await ensureTensorFlow();
  if (options.install) {
    // Only sweeps need Redis, so its absence is reported below and stops nothing.
    await ensureRedis().catch((error: unknown) => notice(messageOf(error)));
  }
  const findings: Finding[] = [
    { name: 'Node', status: 'ok', detail: process.version },
    ...(options.gpu ? [] : await checkTensorFlow()),
    await checkSqlite(),
    checkRedis(),
    checkGpus(),
    { name: 'Folders', status: 'ok', detail: `results in ${homeFolder()}, downloads in ${cacheFolder()}` },
    ...(options.gpu ? await tryGpu() : []),
  ];
  printResult(options, findings, () =>
    findings.map(({ status, name, detail }) => `${status.padEnd(8)} ${name}: ${detail}`).join('\n'),
  );
  if (findings.some(({ status }) => status === 'missing')) process.exitCode = 1;
}
