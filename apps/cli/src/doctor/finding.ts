/** One line of the doctor's report. */
export interface Finding {
  name: string;
  /** `missing` stops training. `note` is something that set-up will fetch, or that only some commands need. */
  status: 'ok' | 'note' | 'missing';
  detail: string;
}
