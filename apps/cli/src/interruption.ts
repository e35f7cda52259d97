/** Nx allows five seconds between SIGTERM and SIGKILL. */
const GRACE_MS = 4000;

/**
 * Turns Ctrl-C and SIGTERM into a signal, and ends the process if it has not wound up in time. A
 * second Ctrl-C does nothing more, because npm and Nx each pass the first one on.
 */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  const stop = (): void => {
    controller.abort();
    setTimeout(() => process.exit(1), GRACE_MS).unref();
  };
  process.on('SIGINT', stop).on('SIGTERM', stop);
  return controller.signal;
}
