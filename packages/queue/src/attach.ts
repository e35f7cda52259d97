import { setTimeout } from 'node:timers/promises';
import { notice, UserError } from '@birte/platform';
import { connect, type Connection } from './connection.ts';
import { knownProject, ownProject, PROJECTS_KEY } from './project.ts';
import { RunQueue } from './run-queue.ts';

async function onlyBusyProject(connection: Connection): Promise<string | null> {
  const busy: string[] = [];
  for (const project of await connection.redis.smembers(PROJECTS_KEY)) {
    const queue = new RunQueue(connection, project);
    if ((await queue.liveRuns()).size > 0) busy.push(project);
    await queue.release();
  }
  if (busy.length > 1)
    throw new UserError(
      `Several projects have runs on this Redis. Set BIRTE_PROJECT to one of: ${busy.sort().join(', ')}.`,
    );
  return busy[0] ?? null;
}

/**
 * The queue that a worker serves: its own project's or, on a host that has only REDIS_URL, that of
 * the one project with runs waiting. Null if there is none by the time that `stopWaiting` is true.
 */
export async function attachToQueue(home: string, stopWaiting: () => boolean): Promise<RunQueue | null> {
  let project = knownProject(home);
  const connection = await connect(home, { patient: true });
  try {
    project ??= await (connection.isPrivate ? ownProject(home) : onlyBusyProject(connection));
    if (!project && !stopWaiting()) notice('Waiting for a project to queue runs on this Redis.');
    while (!project && !stopWaiting())
      project = await setTimeout(500).then(() => onlyBusyProject(connection));
    return project ? new RunQueue(connection, project) : null;
  } finally {
    if (!project) await connection.close();
  }
}
