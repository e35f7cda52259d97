// What `birte status` and `birte runs` know. The page's script fetches it again, and swaps each section that changed.
import { scoresOf } from '@birte/metrics';
import type { WorkerState } from '@birte/queue';
import { type Markup, markup } from '@birte/report';
import { type RunProgress, runStatuses, type RunSummary } from '@birte/results';
import { describeDuration, describeOverrides, describeTimeLeft, type ProjectStatus } from '@birte/runs';
import { countOf } from './site.ts';

const MOST_LISTED = 100;

const percent = (score: number): string => (100 * score).toFixed(1);

function figure(label: string, value: string): Markup {
  return markup`<span class="figure"><b>${value}</b><small>${label}</small></span>`;
}

function runMarkup({
  runId,
  model,
  variant,
  dataset,
  seed,
  profile,
  encoder,
  overrides,
}: RunSummary): Markup {
  const settings = [`profile ${profile}`, encoder, describeOverrides(overrides)].filter(Boolean).join(', ');
  return markup`<span class="run"><b>${model} ${variant}, ${dataset}, seed ${seed}</b><small><a href="/queue/runs/${runId}" aria-label="Log of ${runId}">${runId}</a> ${settings}</small></span>`;
}

function progressMarkup({ epoch, epochs, step, steps, loss, devF1, secondsLeft }: RunProgress): Markup {
  // JSON turns a loss that is not a number into null.
  return markup`<span class="figures">${[
    figure('epoch', `${epoch}/${epochs}`),
    figure('loss', loss?.toFixed(4) ?? '–'),
    figure('dev F1', devF1 === null ? '–' : percent(devF1)),
    figure('left', describeDuration(secondsLeft)),
  ]}</span><progress value="${step}" max="${steps}" aria-label="Steps done"></progress>`;
}

function slotLines(workers: WorkerState[], runs: RunSummary[]): Markup[] {
  return workers.flatMap(({ host, pid, slots }) =>
    slots.map(({ device, runId, progress }) => {
      const run = runs.find((one) => one.runId === runId);
      return markup`<small class="slot">${device} on ${host} (pid ${pid})</small>${run ? runMarkup(run) : (runId ?? 'Idle')}${
        runId &&
        (progress
          ? progressMarkup(progress)
          : markup`<span>Starting</span><progress aria-label="Starting"></progress>`)
      }`;
    }),
  );
}

function listMarkup(id: string, title: string, lines: Markup[], advice: Markup | false = false): Markup {
  const more = lines.length - MOST_LISTED;
  return markup`<section id="${id}">${
    lines.length > 0 &&
    markup`<h2>${title} <small>${lines.length}</small></h2>${advice && markup`<p class="hint">${advice}</p>`}<ul class="runs">${lines
      .slice(0, MOST_LISTED)
      .map((line) => markup`<li>${line}</li>`)}</ul>${
      more > 0 && markup`<p class="hint">And ${more} more. <code>birte runs</code> lists them all.</p>`
    }`
  }</section>`;
}

function summaryMarkup({ counts, workers, timeLeft, lost }: ProjectStatus, isComplete: boolean): Markup {
  const present = runStatuses.filter((status) => counts[status] > 0);
  const lines = [
    present.length === 0 && markup`No run yet. <code>birte sweep</code> queues some.`,
    isComplete &&
      workers.length === 0 &&
      counts.queued > 0 &&
      markup`No worker is attached. Start one with <code>birte worker</code>.`,
    timeLeft && describeTimeLeft(timeLeft),
    lost.length > 0 &&
      markup`This Redis lacks ${countOf(lost.length, 'queued run')}. Check REDIS_URL; if Redis lost them, <code>birte retry</code> queues them again.`,
  ];
  return markup`<section id="summary"><p>${present.map(
    (status) => markup`<span class="pill ${status}">${counts[status]} ${status}</span> `,
  )}</p>${lines.map((line) => line && markup`<p>${line}</p>`)}</section>`;
}

function resultMarkup({ test, seconds }: RunSummary): Markup | null {
  if (!test) return null;
  const { precision, recall, f1 } = scoresOf(test);
  return markup`<span class="figures">${[
    figure('test F1', percent(f1)),
    figure('precision', percent(precision)),
    figure('recall', percent(recall)),
    figure('took', describeDuration(seconds ?? 0)),
  ]}</span>`;
}

function reasonMarkup({ status, error }: RunSummary): Markup {
  return markup`<span class="reason"><span class="pill ${status}">${status}</span> ${error}</span>`;
}

/** `runs` are oldest first. `isComplete` is false where Redis could not be asked. */
export function queueMarkup(status: ProjectStatus, runs: RunSummary[], isComplete: boolean): Markup {
  const byStatus = Object.groupBy(runs, (run) => run.status);
  const inSlots = new Set(status.workers.flatMap(({ slots }) => slots.map(({ runId }) => runId)));
  const unslotted = (some: RunSummary[] = []): RunSummary[] =>
    some.filter(({ runId }) => !inSlots.has(runId));
  const latest = (some: RunSummary[] = [], detail: (run: RunSummary) => Markup | null): Markup[] =>
    some.toReversed().map((run) => markup`${runMarkup(run)}${detail(run)}`);
  return markup`${[
    summaryMarkup(status, isComplete),
    listMarkup('slots', 'Slots', slotLines(status.workers, runs)),
    listMarkup(
      'elsewhere',
      'Training elsewhere',
      unslotted(byStatus.running).map(runMarkup),
      markup`No attached worker reports on these. Their logs have their progress.`,
    ),
    listMarkup(
      'failed',
      'Failed',
      latest(status.failed, reasonMarkup),
      markup`<code>birte retry</code> queues failed runs again.`,
    ),
    listMarkup('waiting', 'Waiting', unslotted(byStatus.queued).map(runMarkup)),
    listMarkup('finished', 'Finished', latest(byStatus.done, resultMarkup)),
    listMarkup('cancelled', 'Cancelled', latest(byStatus.cancelled, reasonMarkup)),
  ]}`;
}

export function logMarkup(run: RunSummary, log: string): Markup {
  return markup`<section id="run"><ul class="runs"><li>${runMarkup(run)}${resultMarkup(run) ?? reasonMarkup(run)}</li></ul></section>
<section id="log">${log ? markup`<pre>${log}</pre>` : markup`<p class="hint">It has no log here.</p>`}</section>`;
}
