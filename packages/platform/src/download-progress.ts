const REPORT_MS = 250;

export interface DownloadProgress {
  label: string;
  /** In bytes. */
  received: number;
  total: number | null;
  hasEnded?: boolean;
}

type DownloadListener = (progress: DownloadProgress) => void;
let listener: DownloadListener | undefined;

/** For a process whose parent has the screen. Others show their downloads on stderr. */
export function reportDownloadsTo(given: DownloadListener): void {
  listener = given;
}

/** Reports on a timer, so that waiting for another process, or verifying, is a sign of life too. */
export async function withDownloadProgress(
  measure: () => DownloadProgress,
  work: () => Promise<void>,
): Promise<void> {
  const bars = listener ? undefined : new (await import('./progress-bars.ts')).ProgressBars();
  const report: DownloadListener = listener ?? ((progress) => bars?.showDownload(progress));
  report(measure());
  const timer = setInterval(() => report(measure()), REPORT_MS);
  try {
    await work();
  } finally {
    clearInterval(timer);
    report({ ...measure(), hasEnded: true });
    bars?.close();
  }
}
